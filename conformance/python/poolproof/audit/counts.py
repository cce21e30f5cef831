"""What Clang 19 counted in each function, from `llvm-cov export`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from .files import Place

LINES, FUNCTIONS, BRANCHES, CONDITIONS = "lines", "functions", "branches", "conditions"
MEASURES = (LINES, FUNCTIONS, BRANCHES, CONDITIONS)
TITLES = ("Lines", "Functions", "Branches", "MC/DC conditions")

CODE, EXPANSION, SKIPPED, GAP, MCDC_BRANCH = 0, 1, 2, 3, 6  # LLVM's kinds of region

Point = tuple[int, int]  # a line and a byte in it, from 1


class Span(NamedTuple):
    file: str
    start: Point
    end: Point  # just past it

    @property
    def place(self) -> Place:
        return Place(self.file, self.start[0])


class Item(NamedTuple):
    """One thing for the cases to reach."""

    function: str
    measure: str
    place: Place  # for a branch in a macro, where the function uses that
    span: Span | None = None  # of a condition, or of its decision
    what: str = ""  # of a branch, "true" or "false"; of a condition, PART or nothing
    twin: int = 0  # tells apart those that are otherwise alike


PART = "part"  # the span is that of the whole decision

Items = dict[Item, bool]  # whether each was covered


@dataclass
class Tally:
    covered: int = 0
    excluded: int = 0
    total: int = 0

    def reaches(self, percent: int) -> bool:
        """Nothing measured reaches nothing."""
        return self.total > 0 and 100 * self.covered >= percent * (self.total - self.excluded)

    def __str__(self) -> str:
        counted = self.total - self.excluded
        if counted == 0:
            return "-"
        tenths = 1000 * self.covered // counted  # rounded down, so that 100% means all
        excluded = f", {self.excluded} excluded" if self.excluded else ""
        return f"{tenths / 10:.1f}% ({self.covered}/{counted}{excluded})"


def tally(items: Iterable[tuple[Item, bool]]) -> dict[str, Tally]:
    tallies = {measure: Tally() for measure in MEASURES}
    for item, covered in items:
        tallies[item.measure].covered += covered
        tallies[item.measure].total += 1
    return tallies


class _Region(NamedTuple):
    span: Span
    runs: int
    part: int  # 0 is the function's own text; each use of a macro has another number
    kind: int


class _Function:
    def __init__(self, record: dict[str, Any], name_of: Callable[[str], str]) -> None:
        self.record = record
        self.name: str = record["name"].rpartition(":")[2]  # a static one's starts with its unit
        self.files = [name_of(path) for path in record["filenames"]]
        self.regions: list[_Region] = []
        self.uses: dict[int, _Region] = {}
        for entry in record["regions"]:
            runs, part, expanded, kind = entry[4:]
            self.regions.append(_Region(self.span(entry, part), runs, part, kind))
            if kind == EXPANSION:
                self.uses[expanded] = self.regions[-1]

    def span(self, entry: list[int], part: int) -> Span:
        return Span(self.files[part], (entry[0], entry[1]), (entry[2], entry[3]))

    def route(self, span: Span, part: int) -> dict[int, Span]:
        """Where the span stands in each part, from the function's own text inwards."""
        use = self.uses.get(part)
        return (self.route(use.span, use.part) if use else {}) | {part: span}

    def item(self, measure: str, route: dict[int, Span], what: str = "") -> Item:
        spans = list(route.values())
        return Item(self.name, measure, spans[0].place, spans[-1], what)

    def lines(self) -> Iterator[tuple[Item, bool]]:
        """As in llvm-cov, a line ran if the region around its start did, or one that it opens."""
        ran: dict[Place, bool] = {}
        for part, file in enumerate(self.files):
            around: dict[int, _Region] = {}
            opened: dict[int, list[_Region]] = {}
            regions = (region for region in self.regions if region.part == part)
            for region in sorted(regions, key=_outermost_first):
                first, last = region.span.start[0], region.span.end[0]
                around |= dict.fromkeys(range(first + 1, last + 1), region)
                opened.setdefault(first, []).append(region)
            if part > 0 and not around:  # a macro of one line is part of the line that uses it
                continue
            for line in around.keys() | opened.keys():
                if counted := _counted_on(around.get(line), opened.get(line, [])):
                    place = Place(file, line)
                    ran[place] = ran.get(place, False) or any(region.runs for region in counted)
        return ((Item(self.name, LINES, place), covered) for place, covered in ran.items())

    def branches(self) -> Iterator[tuple[Item, bool]]:
        for entry in self.record["branches"]:
            route = self.route(self.span(entry, entry[6]), entry[6])
            yield self.item(BRANCHES, route, "true"), entry[4] > 0
            yield self.item(BRANCHES, route, "false"), entry[5] > 0

    def conditions(self) -> Iterator[tuple[Item, bool]]:
        """The export says neither which part holds a decision nor which of its conditions are
        constants. Both follow from the branches that lie in it, of which a constant has none."""
        routes = [
            self.route(self.span(entry, entry[6]), entry[6])
            for entry in self.record["branches"]
            if entry[8] == MCDC_BRANCH
        ]
        routes.sort(key=lambda route: [span.start for span in route.values()])
        for entry in self.record["mcdc_records"]:
            shown: list[bool] = entry[-1]
            within = {
                part: found
                for part in range(len(self.files))
                if (found := [r for r in routes if _holds(self.span(entry, part), r.get(part))])
            }
            if not within:
                continue
            part = max(within, key=lambda part: len(within[part]))
            if len(within) == 1 and len(within[part]) == len(shown):
                yield from zip((self.item(CONDITIONS, r) for r in within[part]), shown, strict=True)
                continue
            span = self.span(entry, part)
            route = self.route(span, part) if len(within) == 1 else {part: span}
            for covered in sorted(shown, reverse=True)[: len(within[part])]:
                yield self.item(CONDITIONS, route, PART), covered

    def items(self) -> Iterator[tuple[Item, bool]]:
        yield Item(self.name, FUNCTIONS, self.regions[0].span.place), self.record["count"] > 0
        seen: Counter[Item] = Counter()
        for item, covered in (*self.lines(), *self.branches(), *self.conditions()):
            yield item._replace(twin=seen[item]), covered
            seen[item] += 1


def _outermost_first(region: _Region) -> tuple[Point, int, int]:
    return region.span.start, -region.span.end[0], -region.span.end[1]


def _counted_on(around: _Region | None, opened: list[_Region]) -> list[_Region]:
    """The regions that speak for a line; none if it holds no code."""
    code = [region for region in opened if region.kind in (CODE, EXPANSION)]
    if not code and opened and opened[0].kind == SKIPPED:
        return []
    return code + ([around] if around and around.kind != SKIPPED else [])


def _holds(outer: Span, inner: Span | None) -> bool:
    return inner is not None and outer.start <= inner.start and inner.end <= outer.end


def read_items(records: Iterable[dict[str, Any]], name_of: Callable[[str], str]) -> Items:
    """From an export's `functions`. Those that a macro or a template writes are counted apart, and
    the copies of a header's together. `name_of` turns a file's path into its name in a Place."""
    items: Items = {}
    name_of = cache(name_of)
    for record in records:
        for item, covered in _Function(record, name_of).items():
            items[item] = items.get(item, False) or covered
    return items
