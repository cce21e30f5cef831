"""Checks that includes run one way: includes.py ROOT. Prints each fault, and then exits 1."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

TREES = ("include", "spec", "src", "conformance", "tests")
SEARCH_PATH = ("include", "src", ".", "conformance")
C_SUFFIXES = (".c", ".h", ".inc", ".def")
MOST_FILES = 32

# Naming a template is including it.
INCLUDE = re.compile(r'^\s*#\s*(?:include|define\s+PP_TEMPLATE)\s+["<]([^">]+)[">]', re.MULTILINE)

# The public headers and their claims are one folder.
INTERFACE = Path("include/poolproof")
PARTS_OF_INTERFACE = (INTERFACE / "typed", Path("spec"), Path("spec/roi"), Path("spec/systems"))

PROGRAM = Path("conformance")
BASE = PROGRAM / "base"
OPERATION = PROGRAM / "operation"
# They make operations, so they may know a family.
READERS = {PROGRAM / "dialects", PROGRAM / "frontend"}

Edge = tuple[Path, Path]


def includes_of(root: Path, source: Path) -> Iterator[Edge]:
    for name in INCLUDE.findall((root / source).read_text(encoding="utf-8")):
        places = (root / folder / name for folder in (source.parent, *SEARCH_PATH))
        found = next((place for place in places if place.is_file()), None)
        if found:
            yield source, found.resolve().relative_to(root)


def folder_of(source: Path) -> Path:
    return INTERFACE if source.parent in PARTS_OF_INTERFACE else source.parent


def circles(kind: str, links: dict[Edge, Edge]) -> Iterator[str]:
    """`links` has, for each link between two files or folders, an include that makes it."""
    left = {link: include for link, include in links.items() if link[0] != link[1]}
    while True:
        graph: TopologicalSorter[Path] = TopologicalSorter()
        for user, used in left:
            graph.add(used, user)
        try:
            graph.prepare()
            return
        except CycleError as error:
            circle = error.args[1]
            steps = (left.pop(link) for link in pairwise(circle))
            yield f"a circle of {kind}:" + "".join(f"\n  {a} includes {b}" for a, b in steps)


def forbidden(user: Path, used: Path) -> str | None:
    if user.parent == BASE and PROGRAM in used.parents and used.parent != BASE:
        return "base uses nothing else of the program"
    is_stage = PROGRAM in user.parents and READERS.isdisjoint(user.parents)
    if is_stage and used.parent.parent == OPERATION and user.parent.parent != OPERATION:
        return "a stage asks an operation, and knows no family"
    return None


def faults(root: Path) -> Iterator[str]:
    files = sorted(path.relative_to(root) for tree in TREES for path in (root / tree).rglob("*"))
    sources = [path for path in files if path.suffix in C_SUFFIXES]
    includes = [include for source in sources for include in includes_of(root, source)]
    if not includes:
        yield f"no source under {root} includes another"
    yield from circles("files", {include: include for include in includes})
    yield from circles("folders", {(folder_of(a), folder_of(b)): (a, b) for a, b in includes})
    for user, used in includes:
        if reason := forbidden(user, used):
            yield f"{user} includes {used}: {reason}"
    sizes = Counter(path.parent for path in files if path.suffix in (*C_SUFFIXES, ".py"))
    for folder, size in sizes.items():
        if size > MOST_FILES:
            yield f"{folder} has {size} sources: the most is {MOST_FILES}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]).resolve())) or None)
