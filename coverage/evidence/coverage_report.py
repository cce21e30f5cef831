"""The coverage gate's verdict, as text and as pages."""

from dataclasses import dataclass
from pathlib import Path

from poolproof.audit.counts import (
    BRANCHES,
    CONDITIONS,
    FUNCTIONS,
    LINES,
    MEASURES,
    TITLES,
    Items,
    tally,
)
from poolproof.audit.files import read_lines
from poolproof.audit.gaps import find_gaps
from poolproof.audit.page import Html, Page, State, badge, bullets, table, tag
from poolproof.audit.sources import Source

from evidence.counts import read_mcdc, read_tracefile
from evidence.element_types import SHARED, read_types, type_faults
from evidence.gate import THRESHOLDS, Gate, judge, without_absent_sets

RESULTS = ("lcov.info", "cases.info", "mcdc.json")
LISTINGS = ("html", "cases-html", "mcdc")
GCOV_MEASURES = (LINES, FUNCTIONS, BRANCHES)
ABSENT = "the processor lacks its instruction set"


@dataclass
class Coverage:
    source: Path
    gate: Gate
    cases: Gate
    level: str
    not_run: list[str]
    types: dict[str, Items]


def read_coverage(folder: Path, source: Path, measured: Path) -> Coverage:
    """`measured` is the source tree that was compiled: `source`, or a copy of it."""
    flags = set((folder / "work/gcov/cpuinfo").read_text().split())
    counts, not_run = without_absent_sets(read_tracefile(folder / "lcov.info", measured), flags)
    cases, _ = without_absent_sets(read_tracefile(folder / "cases.info", measured), flags)
    gate = judge(counts | read_mcdc(folder / "mcdc.json", measured), source)
    level = (folder / "work/gcov/level").read_text().strip()
    types = read_types(folder / "mcdc.json", measured)
    gate.faults += type_faults(types, counts)
    return Coverage(source, gate, Gate(cases), level, not_run, types)


def _gap_rows(coverage: Coverage) -> list[list[str]]:
    return [
        [
            str(place),
            " ".join([measure, ", ".join(missed)]).strip(),
            read_lines(coverage.source / place.file)[place.line - 1].strip(),
        ]
        for place, measure, missed in coverage.gate.gaps()
    ]


def _exclusion_rows(coverage: Coverage) -> list[list[str]]:
    return [
        [str(e.place), ", ".join(f"{m}: {n}" for m, n in e.items.items()), e.reason]
        for e in coverage.gate.exclusions
    ] + [[file, "all", f"Not run: {ABSENT}."] for file in coverage.not_run]


def _type_rows(coverage: Coverage) -> list[list[str]]:
    return [
        [name, *map(str, tally(items.items()).values())] for name, items in coverage.types.items()
    ]


def _grid(gate: Gate, measures: tuple[str, ...]) -> list[str]:
    rows = [[folder, *(str(gate.tally(m, folder)) for m in measures)] for folder in THRESHOLDS]
    return _aligned([["", *measures], *rows])


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def as_text(coverage: Coverage) -> str:
    lines = [f"The {coverage.level} cases alone:", *_grid(coverage.cases, GCOV_MEASURES), ""]
    lines += ["All tests:", *_grid(coverage.gate, MEASURES), ""]
    lines += ["The reference's unit tests, by element type and with no exclusion:"]
    lines += [*_aligned([["", *MEASURES], *_type_rows(coverage)]), ""]
    lines += ["excluded  {} ({}): {}".format(*row) for row in _exclusion_rows(coverage)]
    lines += ["uncovered {}: {}: {}".format(*row) for row in _gap_rows(coverage)]
    lines += [f"FAILED  {fault}" for fault in coverage.gate.faults]
    return "\n".join(lines)


def _cell(gate: Gate, measure: str, folder: str) -> str:
    found, wanted = gate.tally(measure, folder), THRESHOLDS[folder].get(measure)
    if wanted is None:
        return str(found)
    state = State.PASSED if found.reaches(wanted) else State.FAILED
    return tag("span", str(found), Html("<br>"), badge(state, f"{state.value}: needs {wanted}%"))


def _overview(coverage: Coverage, prefix: str) -> Page:
    page, gate = Page(f"{prefix}index.html", "Coverage"), coverage.gate
    rows = [[folder, *(_cell(gate, m, folder) for m in MEASURES)] for folder in THRESHOLDS]
    page.add(
        bullets(tag("span", badge(State.FAILED), " ", fault) for fault in gate.faults),
        table(["Folder", *TITLES], rows),
        tag("p", "A line or branch of a template counts once, whichever element type reaches it."),
        bullets(
            [
                page.link(f"{prefix}html/index.html", "Each line and branch, before exclusions"),
                page.link(f"{prefix}mcdc.html", "MC/DC"),
                page.link(f"{prefix}types.html", "Each element type by itself"),
                page.link(f"{prefix}lcov.info", "lcov.info"),
            ]
        ),
    )
    page.section("Exclusions", table(["Where", "What", "Why"], _exclusion_rows(coverage)))
    page.section(
        "Not covered, where everything must be",
        table(["Where", "What", "Line"], _gap_rows(coverage)),
    )
    rows = [[f, *(str(coverage.cases.tally(m, f)) for m in GCOV_MEASURES)] for f in THRESHOLDS]
    page.section(
        "The conformance cases alone",
        tag("p", f"One run of the {coverage.level} level, with no unit test and no exclusion."),
        table(["Folder", "Lines", "Functions", "Branches"], rows),
        tag("p", page.link(f"{prefix}cases-html/index.html", "Each line and branch")),
    )
    return page


def _mcdc(coverage: Coverage, prefix: str) -> Page:
    page = Page(f"{prefix}mcdc.html", "MC/DC")
    files = sorted({place.file for place in coverage.gate.counts[CONDITIONS]})
    page.add(
        tag(
            "p",
            "MC/DC as Clang measures it, from the reference's unit tests. A condition "
            "is covered if two runs show that it changes its decision by itself. A decision with "
            "one condition is counted as two branches instead. In a template, one element type "
            "must hold both runs. ",
            page.link(f"{prefix}mcdc/index.html", "Clang's listing"),
            " shows the runs; it knows no exclusions and counts each type apart.",
        ),
        table(
            ["File", "Conditions"], ([f, str(coverage.gate.tally(CONDITIONS, f))] for f in files)
        ),
    )
    return page


def _types(coverage: Coverage, prefix: str) -> Page:
    page = Page(f"{prefix}types.html", "Coverage of each element type")
    page.add(
        tag(
            "p",
            "The reference, as Clang counts it under its unit tests alone. Each function belongs "
            f"to the type that its name ends in, and the others are {SHARED}. Nothing is excluded, "
            "though a type may be unable to take a branch that is there for another.",
        ),
        table(["Type", *TITLES], _type_rows(coverage)),
    )
    files = {item.span.file for items in coverage.types.values() for item in items if item.span}
    sources = {file: Source((coverage.source / file).read_bytes(), set()) for file in files}
    for name, items in coverage.types.items():
        gaps = ([str(gap.place), gap.function, gap.text] for gap in find_gaps(items, sources))
        page.section(f"Not covered: {name}", table(["Where", "In", "What"], gaps))
    return page


def as_pages(coverage: Coverage, prefix: str) -> list[Page]:
    return [_overview(coverage, prefix), _mcdc(coverage, prefix), _types(coverage, prefix)]
