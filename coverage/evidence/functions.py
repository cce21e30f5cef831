"""The library's functions: where each is, what it cites, and what it calls.

The compiler's call graphs name them. A function of a template stands for all its types.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from poolproof.audit.files import Place, read_lines, relative
from poolproof.audit.rules import ID

GRAPH = re.compile(r'graph: \{ title: "([^"]*)"')
DEFINED = re.compile(r'node: \{ title: "([^"]*)" label: "(\w+)\\n([^"]*):(\d+):\d+" \}')
CALL = re.compile(r'edge: \{ sourcename: "([^"]*)" targetname: "([^"]*)"')
DECLARED = re.compile(r"^\w[^(=;\n]*?(?:\w+\(\w+\) )?\*?(?:\w*NAME\((\w+)\)|\b(\w+))\(", re.M)
CONTRACT = re.compile(r"^/\*@.*?\*/", re.M | re.S)
LABEL = re.compile(r"\bensures (\w+):")  # ACSL has no hyphen, so MAX-NAN is MAX_NAN there
TYPE_SUFFIX = re.compile(r"_((?:b?f|i|u)\d+(?:e\dm\d)?)$")


@dataclass(frozen=True)
class Block:
    """A definition or declaration, with the comments above it."""

    place: Place
    text: str


@dataclass(eq=False)
class Function:
    place: Place
    units: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by name
    blocks: list[Block] = field(default_factory=list)
    cites: set[str] = field(default_factory=set)
    callees: set["Function"] = field(default_factory=set)
    callers: set["Function"] = field(default_factory=set)

    @property
    def name(self) -> str:
        names = sorted(self.units)
        return names[0] if len(names) == 1 else f"{TYPE_SUFFIX.sub('', names[0])}_*"

    @property
    def contract(self) -> str:
        return "\n".join(found for block in self.blocks for found in CONTRACT.findall(block.text))

    def serves(self) -> set[str]:
        """What the functions that reach it cite or, where none cites anything, those it reaches."""
        for direction in ("callers", "callees"):
            seen, waiting = {self}, [self]
            while waiting:
                found = getattr(waiting.pop(), direction) - seen
                seen |= found
                waiting += found
            if cited := {requirement for each in seen for requirement in each.cites}:
                return cited - self.cites
        return set()


@cache
def _blocks(source: Path, file: str) -> list[Block]:
    blocks: list[tuple[int, list[str]]] = []
    previous = ""
    for number, line in enumerate(read_lines(source / file), 1):
        if not blocks or (not previous and line[:1].strip()):
            blocks.append((number, []))
        blocks[-1][1].append(previous := line)
    return [Block(Place(file, number), "\n".join(lines).strip()) for number, lines in blocks]


def _declarations(source: Path, files: list[str]) -> dict[str, list[Block]]:
    found = defaultdict(list)
    for file in files:
        if file.endswith(".h") and file.startswith(("include/", "src/")):
            for block in _blocks(source, file):
                for templated, plain in DECLARED.findall(block.text):
                    if block.text.endswith(";"):
                        found[templated or plain].append(block)
    return found


def _graphs(folder: Path, measured: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.rglob("*.ci")):
        text = path.read_text()
        if title := GRAPH.match(text):
            yield relative(title[1], measured), text


def read_functions(folder: Path, source: Path, measured: Path, files: list[str]) -> list[Function]:
    functions: dict[Place, Function] = {}
    by_title: dict[str, Function] = {}
    calls = []
    for unit, graph in _graphs(folder, measured):
        calls += CALL.findall(graph)
        for title, name, path, line in DEFINED.findall(graph):
            place = Place(relative(path, measured), int(line))
            if place.file in files:
                by_title[title] = functions.setdefault(place, Function(place))
                by_title[title].units[name].add(unit)
    for caller, callee in calls:
        if caller in by_title and callee in by_title:
            by_title[caller].callees.add(by_title[callee])
            by_title[callee].callers.add(by_title[caller])

    declarations = _declarations(source, files)
    for place, function in functions.items():
        blocks = _blocks(source, place.file)
        names = {each for name in function.units for each in (name, TYPE_SUFFIX.sub("", name))}
        names = {name for name in names if name.startswith(("pp_", "ppi_"))}
        function.blocks = list({b: None for name in sorted(names) for b in declarations[name]})
        function.blocks.append([block for block in blocks if block.place <= place][-1])
        # A comment that opens a file speaks for all of it.
        opening = blocks[0].text.partition("*/")[0] if blocks[0].text.endswith("*/") else ""
        function.cites = set(ID.findall(" ".join([opening, *(b.text for b in function.blocks)])))
        function.cites |= {label.replace("_", "-") for label in LABEL.findall(function.contract)}
    return [functions[place] for place in sorted(functions)]
