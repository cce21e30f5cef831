"""What gcov and llvm-cov counted, in one form. The types of a template are added together."""

import json
from collections import defaultdict
from pathlib import Path

from poolproof.audit.counts import BRANCHES, CONDITIONS, FUNCTIONS, LINES
from poolproof.audit.files import Place, relative

# For each measure and place, whether each item there was covered.
Counts = dict[str, dict[Place, dict[object, bool]]]


def _empty(*measures: str) -> Counts:
    return {measure: defaultdict(dict) for measure in measures}


def _add(items: dict[object, bool], item: object, covered: bool) -> None:
    items[item] = items.get(item, False) or covered


def read_tracefile(tracefile: Path, source: Path) -> Counts:
    counts = _empty(LINES, FUNCTIONS, BRANCHES)
    file, starts = "", {}
    for record in tracefile.read_text().splitlines():
        key, _, value = record.partition(":")
        parts = value.split(",")
        if key == "SF":
            file = relative(value, source)
        elif key == "FN":
            starts[parts[-1]] = Place(file, int(parts[0]))
            _add(counts[FUNCTIONS][starts[parts[-1]]], parts[-1], False)
        elif key == "FNDA":
            _add(counts[FUNCTIONS][starts[parts[1]]], parts[1], int(parts[0]) > 0)
        elif key == "DA":
            _add(counts[LINES][Place(file, int(parts[0]))], "", int(parts[1]) > 0)
        elif key == "BRDA":
            taken = parts[3] != "-" and int(parts[3]) > 0
            _add(counts[BRANCHES][Place(file, int(parts[0]))], ".".join(parts[1:3]), taken)
    return counts


def read_mcdc(export: Path, source: Path) -> Counts:
    counts = _empty(CONDITIONS)
    for entry in json.loads(export.read_text())["data"][0]["files"]:
        file = relative(entry["filename"], source)
        for line, column, *_, conditions in entry["mcdc_records"]:
            for number, covered in enumerate(conditions, 1):
                item = f"C{number} of the decision at column {column}"
                _add(counts[CONDITIONS][Place(file, line)], item, covered)
    return counts
