"""Holds the counts against the thresholds, less the exclusions."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from poolproof.audit.counts import BRANCHES, CONDITIONS, LINES, MEASURES, Tally
from poolproof.audit.files import Place, read_lines

from evidence.counts import Counts

WHOLE = {LINES: 100, BRANCHES: 100, CONDITIONS: 100}
THRESHOLDS: dict[str, dict[str, int]] = {
    "src/core": WHOLE,
    "src/pool": WHOLE,
    "src/roi": WHOLE,
    "src/columns": WHOLE,
    "src/unknown": WHOLE,
    "src/systems": WHOLE,
    "src/fast": {LINES: 95},
    "src/text": {},
    "conformance": {LINES: 90},
}

# A part of a path in src/fast, and the flag in /proc/cpuinfo without which it cannot run.
INSTRUCTION_SETS = {"avx2": "avx2", "avx512": "avx512bw"}


def in_reference(file: str) -> bool:
    return THRESHOLDS.get("/".join(file.split("/")[:2])) is WHOLE


@dataclass
class Exclusion:
    place: Place
    items: dict[str, int]
    reason: str


@dataclass
class Gate:
    counts: Counts
    exclusions: list[Exclusion] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def _excluded(self, measure: str, place: Place) -> int:
        return sum(e.items.get(measure, 0) for e in self.exclusions if e.place == place)

    def _within(self, measure: str, path: str) -> Iterator[tuple[Place, dict[object, bool]]]:
        for place, items in self.counts.get(measure, {}).items():
            if place.file == path or place.file.startswith(path + "/"):
                yield place, items

    def tally(self, measure: str, path: str) -> Tally:
        tally = Tally()
        for place, items in self._within(measure, path):
            tally.covered += sum(items.values())
            tally.total += len(items)
            tally.excluded += self._excluded(measure, place)
        return tally

    def gaps(self) -> list[tuple[Place, str, list[str]]]:
        """What is not covered where everything must be."""
        found = []
        for folder in (folder for folder, wanted in THRESHOLDS.items() if wanted is WHOLE):
            for measure in WHOLE:
                for place, items in self._within(measure, folder):
                    missed = [str(item) for item, covered in items.items() if not covered]
                    if len(missed) > self._excluded(measure, place):
                        found.append((place, measure, missed))
        return sorted(found)


def _admit_exclusions(gate: Gate, source: Path) -> None:
    """An exclusion counts only if it has a reason and names exactly what one line misses."""
    for entry in tomllib.loads((source / "coverage/exclusions.toml").read_text()).get("line", []):
        file, text, reason = entry["file"], entry["text"], " ".join(entry.get("reason", "").split())
        lines = read_lines(source / file) if (source / file).exists() else []
        places = [Place(file, number) for number, line in enumerate(lines, 1) if text in line]
        items = {measure: entry[measure] for measure in MEASURES if measure in entry}
        where = f"coverage/exclusions.toml: '{text}' in {file}"
        if len(places) != 1 or any(e.place == places[0] for e in gate.exclusions):
            gate.faults.append(f"{where} does not name one line of its own")
        elif not reason or not items:
            gate.faults.append(f"{where} needs a reason and a count")
        elif any(
            sum(not covered for covered in gate.counts[measure].get(places[0], {}).values()) != n
            for measure, n in items.items()
        ):
            gate.faults.append(f"{where} does not miss what it excludes")
        else:
            gate.exclusions.append(Exclusion(places[0], items, reason))


def without_absent_sets(counts: Counts, flags: set[str]) -> tuple[Counts, list[str]]:
    """Leaves out, and names, the files that this processor cannot run."""
    absent = [name for name, flag in INSTRUCTION_SETS.items() if flag not in flags]
    files = {place.file for place in counts[LINES] if place.file.startswith("src/fast/")}
    dropped = {file for file in files if any(name in file for name in absent)}
    kept = {
        measure: {place: items for place, items in places.items() if place.file not in dropped}
        for measure, places in counts.items()
    }
    return kept, sorted(dropped)


def judge(counts: Counts, source: Path) -> Gate:
    gate = Gate(counts)
    _admit_exclusions(gate, source)
    for folder, wanted in THRESHOLDS.items():
        for measure, percent in wanted.items():
            tally = gate.tally(measure, folder)
            if not tally.reaches(percent):
                found = tally if tally.total else "none measured"
                gate.faults.append(f"{folder} needs {percent}% of its {measure}: {found}")
    return gate
