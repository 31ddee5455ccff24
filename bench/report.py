#!/usr/bin/env python3
"""Turns the JSON lines of `raypick-bench --json` into Markdown tables and an SVG chart."""

import argparse
import fileinput
import json
import math
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

HEADLINE_MODELS = ("1M", "100k-instances")
UNITS = {"us": "µs", "bytes": "B"}
WIDTH, LABEL_WIDTH, MARGIN, ROW_HEIGHT, TOP = 760, 150, 70, 22, 58


@dataclass(frozen=True)
class Result:
    case: str
    model: str
    ours: float
    peer: float
    unit: str
    ratio: float
    spread: tuple[float, float]
    against: str


def read_results(lines: Iterable[str]) -> list[Result]:
    """A later line for a case and model replaces an earlier one."""
    results: dict[tuple[str, str], Result] = {}
    for line in lines:
        if line.strip():
            row = json.loads(line)
            low, high = row.get("spread", (row["ratio"], row["ratio"]))
            results[row["case"], row["model"]] = Result(
                case=row["case"],
                model=row["model"],
                ours=row["ours"],
                peer=row["peer"],
                unit=UNITS.get(row["unit"], row["unit"]),
                ratio=row["ratio"],
                spread=(low, high),
                against=row.get("against", ""),
            )
    return list(results.values())


def number(value: float, digits: int = 3) -> str:
    """Rounded to significant digits, with no exponent."""
    if value == 0:
        return "0"
    decimals = digits - 1 - math.floor(math.log10(value))
    return f"{round(value, decimals):,.{max(decimals, 0)}f}"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(cells) + " |" for cells in lines)


def cell_of(result: Result | None) -> str:
    """Our figure, then the ratio."""
    if result is None:
        return ""
    return f"{number(result.ours)} {result.unit} (**{number(result.ratio, 2)}**)"


def headline_table(results: Sequence[Result]) -> str:
    return table(
        ["Case", "raypick", "Peer", "Ratio", "Quartiles", "The peer is"],
        (
            [
                f"`{result.case}`",
                f"{number(result.ours)} {result.unit}",
                f"{number(result.peer)} {result.unit}",
                f"**{number(result.ratio)}**",
                " to ".join(number(end, 2) for end in result.spread),
                result.against,
            ]
            for result in results
        ),
    )


def models_table(results: Sequence[Result]) -> str:
    """A row for each case and a column for each model."""
    by_place = {(result.case, result.model): result for result in results}
    cases = dict.fromkeys(result.case for result in results)
    models = dict.fromkeys(result.model for result in results)
    return table(
        ["Case", *models],
        (
            [f"`{case}`", *(cell_of(by_place.get((case, model))) for model in models)]
            for case in cases
        ),
    )


def scenes_table(results: Sequence[Result]) -> str:
    """A row for each scene and a column for each class, from the cases CLASS-SCENE."""
    names = (result.case.split("-", 1) for result in results)
    return models_table(
        [
            replace(result, case=scene, model=f"`{kind.title()}`")
            for result, (kind, scene) in zip(results, names, strict=True)
        ]
    )


def limits_table(results: Sequence[Result]) -> str:
    """For the cases that have a limit in place of a peer."""
    return table(
        ["Case", "Scene", "raypick", "Limit"],
        (
            [f"`{r.case}`", r.model, f"{number(r.ours)} {r.unit}", f"{r.peer:g} {r.unit}"]
            for r in results
        ),
    )


def readers_table(results: Sequence[Result]) -> str:
    """A row for each format, from the cases load[-10M]-FORMAT[-memory]."""
    by_case = {result.case: result for result in results}
    formats = dict.fromkeys(re.sub(r"^load-(10M-)?|-memory$", "", case) for case in by_case)
    columns = [(size, kind) for size in ("", "10M-") for kind in ("", "-memory")]
    return table(
        ["Format", "1M: time", "1M: memory", "10M: time", "10M: memory"],
        (
            [name, *(cell_of(by_case.get(f"load-{size}{name}{kind}")) for size, kind in columns)]
            for name in formats
        ),
    )


def scans_table(results: Sequence[Result]) -> str:
    """A row for each format, from the cases load-scan-FORMAT[-memory]."""
    by_case = {result.case.removeprefix("load-scan-"): result for result in results}
    return table(
        ["Format", "Time", "Memory"],
        (
            [name, cell_of(result), cell_of(by_case.get(f"{name}-memory"))]
            for name, result in by_case.items()
            if not name.endswith("-memory")
        ),
    )


def text(x: float, y: float, anchor: str, content: str) -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{escape(content)}</text>'


def chart(results: Sequence[Result]) -> str:
    """A bar for each ratio, from 1 on a logarithmic scale, so that a loss points left."""
    ratios = [result.ratio for result in results]
    least, most = math.log10(min(0.5, *ratios)), math.log10(max(10, *ratios))
    height = TOP + ROW_HEIGHT * len(results) + 12

    def x_of(ratio: float) -> float:
        part = (math.log10(ratio) - least) / (most - least)
        return LABEL_WIDTH + part * (WIDTH - LABEL_WIDTH - MARGIN)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
        f'width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13" fill="#222">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        text(WIDTH / 2, 22, "middle", "The peer's time or memory ÷ raypick's (higher is better)"),
    ]
    for power in range(math.ceil(least), math.floor(most) + 1):
        x = x_of(10**power)
        colour = "#222" if power == 0 else "#ddd"
        parts.append(f'<path d="M{x:.1f} {TOP - 6}V{height - 8}" stroke="{colour}"/>')
        parts.append(text(x, TOP - 12, "middle", number(10**power, 1)))
    for row, result in enumerate(results):
        y = TOP + ROW_HEIGHT * row
        left, right = sorted((x_of(1), x_of(result.ratio)))
        colour = "#2b7bba" if result.ratio >= 1 else "#d9662b"
        parts += [
            text(LABEL_WIDTH - 12, y + 12, "end", result.case),
            f'<path d="M{left:.1f} {y}H{right:.1f}v15H{left:.1f}z" fill="{colour}"/>',
            text(right + 6, y + 12, "start", number(result.ratio)),
        ]
    return "\n".join([*parts, "</svg>", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help="JSON lines; by default standard input")
    parser.add_argument("--chart", type=Path, metavar="OUT.svg", help="also draw the first table")
    arguments = parser.parse_args()
    with fileinput.input(arguments.files, encoding="utf-8") as lines:
        try:
            results = read_results(lines)
        except (ValueError, KeyError, AttributeError) as error:
            sys.exit(f"{lines.filename()}:{lines.filelineno()}: not a benchmark's line: {error}")
        except OSError as error:
            sys.exit(str(error))

    loads = [result for result in results if result.case.startswith("load-")]
    scenes = [result for result in results if result.case.startswith(("raycaster-", "picker-"))]
    limits = [result for result in results if result.case.startswith(("worst-", "memory-object"))]
    results = [result for result in results if result not in loads + scenes + limits]
    counts = [result.case for result in results]
    headline = [r for r in results if r.model in HEADLINE_MODELS or counts.count(r.case) == 1]
    others = [result for result in results if result not in headline]
    sized = [result for result in others if result.model in ("skull", "10M")]
    awkward = [result for result in others if result not in sized]
    tables = [headline_table(headline), *(models_table(part) for part in (sized, awkward) if part)]
    tables += [limits_table(limits)] if limits else []
    tables += [scenes_table(scenes)] if scenes else []
    scans = [result for result in loads if result.case.startswith("load-scan-")]
    meshes = [result for result in loads if result not in scans]
    tables += [make(part) for make, part in ((readers_table, meshes), (scans_table, scans)) if part]
    print("\n\n".join(tables))
    if arguments.chart:
        arguments.chart.write_text(chart(headline), encoding="utf-8")


if __name__ == "__main__":
    main()
