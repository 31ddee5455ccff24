"""What the tools know about the layout of the C sources."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PUBLIC = ROOT / "include" / "raypick"

# Each may use only those before it.
CORE_FOLDERS = "common base exact camera region bvh kernel geometry scene selection query"
CORE_LAYERS = [f"src/{layer}" for layer in CORE_FOLDERS.split()]

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')


class Include(NamedTuple):
    line: int
    name: str
    path: Path | None  # None for a header from outside the project


def includes_of(source: Path) -> list[Include]:
    found = []
    for number, text in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(text):
            bracket, name = match.groups()
            folders = [source.parent] if bracket == '"' else []
            folders += [ROOT / "include", ROOT / "src", ROOT / "apps", ROOT / "tests", ROOT]
            paths = ((folder / name).resolve() for folder in folders)
            found.append(Include(number, name, next((p for p in paths if p.is_file()), None)))
    return found


def is_core_header(header: Path) -> bool:
    umbrella = PUBLIC / "raypick.h"
    return header == umbrella or any(header == each.path for each in includes_of(umbrella))
