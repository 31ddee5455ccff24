# A front for CMake. Targets install what they lack on Debian and Ubuntu: see docs/installing.md.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

CONFIGURE = cmake --preset default --log-level=NOTICE $(CMAKE_FLAGS)
BUILD = cmake --build build --parallel $(JOBS) --target
CTEST = ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all run test test-all bench install package single-file lint format abi-record clean help
.NOTPARALLEL:

all: ## build the libraries and build/raypick
	@tools/need build
	@tools/need extras || echo "raypick: going on; the viewer or some formats may be left out"
	@tools/need-laszip || true
	@$(CONFIGURE)
	@$(BUILD) product

run: all ## open the viewer on the built-in car; with no display, pick and draw a PNG
	@tools/demo build/raypick

test: all ## run the quick tests
	@tools/need test
	@$(CONFIGURE)
	@$(BUILD) all
	$(CTEST) --label-exclude 'slow|display'

test-all: test ## also test windows on screen, packages, other platforms, bindings and the docs
	@tools/check slow conformance package single-file abi abi-guard portable aarch64 windows python browser docs

bench: all ## run the benchmark; ARGS="--quick --case pick" narrows it
	@tools/need-embree || tools/need bench
	@$(CONFIGURE)
	@$(BUILD) raypick-bench
	build/raypick-bench $(ARGS)

install: all ## install under PREFIX
	cmake --install build --prefix "$(PREFIX)"

package: all ## pack what would be installed as build/raypick-*.tar.gz
	cd build && cpack

single-file: ## write the core as raypick.c and raypick.h in build/single-file
	@tools/need checks
	python3 tools/amalgamate.py build/single-file

lint: ## check layout, style and types; FILES="src/io tests/io" narrows it
	@tools/checks/lint $(FILES)

format: ## format C and Python; takes FILES too
	@tools/format $(FILES)

abi-record: ## record the current ABI as the one to keep
	@tools/checks/abi --record

clean: ## remove all that was built
	rm -rf build node_modules bindings/js/dist bindings/js/src/generated

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 14
