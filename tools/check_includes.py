"""Checks that includes point only down the layers that docs/architecture.md describes."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from sources import CORE_LAYERS, ROOT, includes_of, is_core_header

# The core has no threads, clock or files, so it has no use for the other standard headers.
CORE_SYSTEM_HEADERS = re.compile(
    r"(assert|float|limits|math|stdalign|stdbool|stddef|stdint|stdlib|string"
    r"|\w*intrin|cpuid|arm_neon|wasm_simd128|sys/mman)\.h"
)
# Beyond the public headers and src/common.
ALSO_USES = {
    "src/io": ["src/text"],
    "apps/common": ["src/text"],
    "apps/viewer": ["apps/common", "src/text"],
    "apps/cli": ["apps/common", "apps/viewer"],
    "bench": ["tests/support"],
}


def part_of(path: Path) -> str:
    """Such as "src/bvh", "apps/cli" or "bench"."""
    parts = path.relative_to(ROOT).parts
    return "/".join(parts[:2]) if parts[0] in ("src", "apps", "bindings", "tests") else parts[0]


def may_include(source: Path, header: Path) -> bool:
    user, used = part_of(source), part_of(header)
    if user in CORE_LAYERS and used == "include":
        return is_core_header(header)
    if used in (user, "include"):
        return True
    if user == "include":
        return False
    if user in CORE_LAYERS and used in CORE_LAYERS:
        return CORE_LAYERS.index(used) < CORE_LAYERS.index(user)
    return used == "src/common" or used in ALSO_USES.get(user, [])


def faults(source: Path) -> Iterator[str]:
    for include in includes_of(source):
        where = f"{source.relative_to(ROOT)}:{include.line}"
        if include.path and not may_include(source, include.path):
            yield f"{where}: {part_of(source)} may not include {include.path.relative_to(ROOT)}"
        is_core = part_of(source) in CORE_LAYERS
        if is_core and not include.path and not CORE_SYSTEM_HEADERS.fullmatch(include.name):
            yield f"{where}: the core may not include {include.name}"


def main() -> int:
    found = [
        fault
        for folder in ("include", "src", "apps", "bench", "bindings", "examples")
        for source in sorted((ROOT / folder).rglob("*.*"))
        if source.suffix in (".c", ".h", ".inc") and "node_modules" not in source.parts
        for fault in faults(source)
    ]
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
