# shellcheck shell=bash
# What the scripts in tools/ share. They run in the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

root=$PWD
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
PATH=$PATH:$root/build/ruff/bin

fail() {
    echo "error: $*" >&2
    exit 1
}

# Ends a check as neither passed nor failed.
skip() {
    echo "skipped: $*"
    exit 77
}

# files PATTERN [PATH...]: the project's files whose paths match, committed or not.
files() {
    git ls-files --cached --others --exclude-standard -- "${@:2}" | { grep -E "$1" || true; } |
        while read -r file; do [[ ! -f $file ]] || echo "$file"; done
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        printf '%s\nfailed: %s\n' "$output" "$*" >&2
        return 1
    }
}

# build PRESET [TARGET...]: `default` builds in build/, the others in build/checks/PRESET.
build() {
    local folder=build/checks/$1
    [[ $1 != default ]] || folder=build
    quietly cmake --preset "$1"
    shift
    quietly cmake --build "$folder" --parallel "$jobs" --target "${@:-all}"
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
    ctest --parallel "$jobs" --output-on-failure --no-tests=error --test-dir "$@"
}

# Debian has no ruff.
need_ruff() {
    command -v ruff >/dev/null && return
    command -v micromamba >/dev/null || fail "please install ruff, for example with: pipx install ruff"
    echo "raypick: installing ruff from conda-forge in build/ruff"
    quietly micromamba create --yes --prefix "$root/build/ruff" --channel conda-forge 'ruff=0.16'
}

# A new empty folder outside the checkout, in $scratch, removed when the script ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}

# copy_project FOLDER: the working tree, without what git ignores.
copy_project() {
    mkdir -p "$1"
    files . | tar -cf - -T - | tar -xf - -C "$1"
}

# snapshot_repository FOLDER: the same as a repository, so that uncommitted work is cloned too.
snapshot_repository() {
    copy_project "$1"
    git -C "$1" init --quiet --initial-branch main
    git -C "$1" add --all
    git -C "$1" -c user.name=raypick -c user.email=raypick@invalid -c commit.gpgsign=false \
        commit --quiet --message snapshot
}

# The kernel sets that this machine can run.
native_kernels() {
    case $(uname -m) in
    x86_64) echo scalar sse2 "$(grep -ow -m1 avx2 /proc/cpuinfo || true)" "$(grep -qw avx512dq /proc/cpuinfo && echo avx512)" ;;
    aarch64 | arm64) echo scalar neon ;;
    *) echo scalar ;;
    esac
}

# same_answers "KERNELS..." COMMAND...: a build of tests/package/fingerprint.c gives, with each of
# these kernels, the very bits that the default build's scalar ones give.
same_answers() {
    local kernels reference=build/checks/fingerprint
    if [[ -z ${has_reference:-} ]]; then
        build default raypick
        mkdir -p build/checks
        cc -O1 -Iinclude tests/package/fingerprint.c build/lib/libraypick.a -lm -o $reference
        $reference scalar >$reference.txt
        has_reference=yes
    fi
    for kernels in $1; do
        "${@:2}" "$kernels" | tr -d '\r' | diff $reference.txt - || fail "other answers: ${*:2} $kernels"
        echo "identical answers: ${*:2} $kernels"
    done
}

cases=$root/../shared/conformance

# conform "KERNELS..." PROGRAM [OPTION...]: the conformance suites, with each of these kernels.
conform() {
    local kernels status=0
    if [[ ! -x $cases/run ]]; then
        echo "conformance skipped: there is no $cases"
        return
    fi
    for kernels in $1; do
        printf 'conformance of %s, %s: ' "$2" "$kernels"
        RAYPICK_ISA=$kernels python3 "$cases/run" "${@:2}" || status=1
    done
    return $status
}

# conform_emulated "KERNELS..." EMULATOR PROGRAM: the same for a cross build. Of the optional
# libraries it has only Jansson and stb, so the cases that need others are left out.
conform_emulated() {
    local suite folder=${3%/*}/conformance
    local needs_more='\.(fbx|dae|3mf|3ds|laz)"|"name": *"[^"]*(draco|meshopt|webp|binary_compressed)'
    rm -rf "$folder"
    mkdir -p "$folder"
    printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$2" "$root/$3" >"$folder/raypick"
    chmod +x "$folder/raypick"
    ln -s "$cases/meshes" "$folder/meshes"
    for suite in "$cases"/*.jsonl; do
        [[ ! -f $suite ]] || sed -E "/$needs_more/Id" "$suite" >"$folder/${suite##*/}"
    done
    conform "$1" "$folder/raypick" --cases "$folder" --no-cap
}
