"""Runs the C and shell snippets of the README and docs/, and checks their links.

docs/installing.md is followed by tools/checks/package, and each binding runs its own snippets.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from snippets import Snippet, snippets_of
from sources import PUBLIC, ROOT

BUILD = ROOT / "build"
RUN_ELSEWHERE = {"python", "js", "jsx", "ts", "html"}
NOT_CODE = {"text", "json"}

# What a page's shell lines run with. The other checks run the make targets and the installers
# in full, so here it is enough that they exist. A viewer must still be running after two seconds.
SHELL_PRELUDE = f"""
set -eo pipefail
make() {{ command make --dry-run -C '{ROOT}' "$@" >/dev/null; }}
"""
PROGRAM = f"""#!/bin/sh
[ "$1" = view ] || exec '{BUILD}/raypick' "$@"
xvfb-run -a -s '-screen 0 1280x1024x24 -noreset' timeout 2 '{BUILD}/raypick' "$@"
[ $? = 124 ]
"""


def failure_of(command: list[str], folder: Path) -> str:
    """The output of a command if it fails, else nothing."""
    environment = {
        **os.environ,
        "PATH": f"{folder}/build:{os.environ['PATH']}",
        "PKG_CONFIG_PATH": f"{folder.parent}/prefix/lib/pkgconfig",
        "LD_LIBRARY_PATH": f"{folder.parent}/prefix/lib",
    }
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    return f"exit {done.returncode}\n{done.stdout}{done.stderr}" if done.returncode else ""


def squeezed(code: str) -> str:
    return "".join(code.split())


def is_excerpt(code: str) -> bool:
    """A line of "..." in a comment stands for what is left out."""
    parts = [squeezed(part) for part in re.split(r"(?m)^\s*(?:/\* \.\.\. \*/|// \.\.\.)$", code)]
    sources = (path for name in ("examples", "tests") for path in (ROOT / name).rglob("*.[ch]"))
    texts = (squeezed(path.read_text(encoding="utf-8")) for path in sources)
    return any(all(part in text for part in parts) for text in texts)


def c_failure(code: str, folder: Path) -> str:
    if not re.search(r"\bint main\(", code) or "#include" not in code:
        return "" if is_excerpt(code) else "neither a program nor in examples/ or tests/"
    (folder / "snippet.c").write_text(code, encoding="utf-8")
    flags = "$(pkg-config --cflags --libs raypick_io raypick_interact raypick_pool) -lm"
    script = f"cc -std=c11 -Wall -Wextra -Wpedantic -Werror snippet.c {flags} && ./a.out"
    return failure_of(["sh", "-c", script], folder)


def snippet_failure(snippet: Snippet, folder: Path) -> str:
    if snippet.language == "c":
        return c_failure(snippet.code, folder)
    if snippet.language == "sh":
        return failure_of(["bash", "-c", SHELL_PRELUDE + snippet.code], folder)
    known = snippet.language in RUN_ELSEWHERE | NOT_CODE
    return "" if known else f"nothing runs a block of language '{snippet.language}'"


def snippet_faults(page: Path, folder: Path) -> Iterator[str]:
    """A page's snippets share a folder, so one may use the files that another wrote."""
    (folder / "build").mkdir(parents=True)
    (folder / "build" / "raypick").write_text(PROGRAM)
    (folder / "build" / "raypick").chmod(0o755)
    snippets = snippets_of(page)
    for snippet in snippets:
        if why := snippet_failure(snippet, folder):
            yield f"{snippet.line}: {why}"
    print(f"{page.name}: {sum(each.language in ('c', 'sh') for each in snippets)} snippets")


def link_faults(page: Path) -> Iterator[str]:
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        if not target.exists():
            yield f" the link to {path} leads nowhere"
        elif anchor and target.suffix == ".md":
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            if anchor not in (re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings):
                yield f" {target.name} has no heading #{anchor}"


def name_faults(page: Path) -> Iterator[str]:
    """No page names what the headers lack, and the reference names every function."""
    headers = "".join(path.read_text(encoding="utf-8") for path in PUBLIC.glob("*.h"))
    names = re.compile(r"\b(?:rp|RP)_\w*[^\W_]\b")
    named = set(names.findall(page.read_text(encoding="utf-8")))
    for name in sorted(named - set(names.findall(headers))):
        yield f" no header has {name}"
    if page.name == "c-api.md":
        for name in sorted(set(re.findall(r"(?m)^RP_API .*?\b(rp_\w+)\(", headers)) - named):
            yield f" {name} is missing"


def main() -> int:
    faults = []
    with tempfile.TemporaryDirectory() as scratch:
        install = ["cmake", "--install", str(BUILD), "--prefix", f"{scratch}/prefix"]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        for page in sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")]):
            found = [*link_faults(page), *name_faults(page)]
            if page.name != "installing.md":
                found += snippet_faults(page, Path(scratch) / page.stem)
            faults += [f"{page.relative_to(ROOT)}:{fault}" for fault in found]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
