"""The reference's coverage for each element type, which the gate's sums hide."""

import json
from collections import defaultdict
from functools import partial
from pathlib import Path

from poolproof.audit.counts import FUNCTIONS, Items, read_items
from poolproof.audit.files import relative

from evidence.counts import Counts
from evidence.functions import TYPE_SUFFIX
from evidence.gate import in_reference

SHARED = "shared"


def read_types(export: Path, measured: Path) -> dict[str, Items]:
    """A function belongs to the type that its name ends in."""
    records = defaultdict(list)
    for record in json.loads(export.read_text())["data"][0]["functions"]:
        if in_reference(relative(record["filenames"][0], measured)):
            suffix = TYPE_SUFFIX.search(record["name"])
            records[suffix[1] if suffix else SHARED].append(record)
    name_of = partial(relative, root=measured)
    return {name: read_items(records[name], name_of) for name in sorted(records)}


def type_faults(types: dict[str, Items], gcov: Counts) -> list[str]:
    """Every function must be in Clang's counts, and every entry point of every type must run."""
    known = {
        (item.place.file, item.function)
        for items in types.values()
        for item in items
        if item.measure == FUNCTIONS
    }
    faults = []
    for place, functions in sorted(gcov[FUNCTIONS].items()):
        for name, ran in functions.items() if in_reference(place.file) else ():
            if (place.file, name) not in known:
                faults.append(f"{place}: Clang has no counts of {name}")
            if str(name).startswith("pp_") and not ran:
                faults.append(f"{place}: no test runs {name}")
    return faults
