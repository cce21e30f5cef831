"""Adds up the counts that the plugin's processes kept."""

import json
import sys
from pathlib import Path

from .counts import Items, read_items
from .sources import name_of
from .tools import Tools, call

WORD = 8
LISTING = ["-show-branches=count", "-show-mcdc", "-show-expansions", "-use-color=0"]


def newest_record(kept: bytes) -> tuple[int, bytes]:
    """Its number of cases, and its profile. keep_counts.c has the format."""
    records = kept[: len(kept) // 2], kept[len(kept) // 2 :]
    whole = (
        (int.from_bytes(record[:WORD], sys.byteorder), record[WORD:-WORD])
        for record in records
        if record[:WORD] == record[-WORD:]
    )
    return max(whole, default=(0, b""))


def collect(tools: Tools, objects: list[str], counts: Path, folder: Path) -> tuple[int, Items]:
    """How many cases were counted, and what they covered. Writes LLVM's own reports in `folder`."""
    total = 0
    for path in list(counts.iterdir()):
        cases, profile = newest_record(path.read_bytes())
        total += cases
        path.write_bytes(profile if cases else b"")
    (counts / "nothing").touch()  # there must be a file, even if no case was answered
    merged = counts.with_name("counts.profdata")
    call("add up the counts", tools.profdata, "merge", counts, "-o", merged)

    def report(*words: str) -> bytes:
        subject = [f"-instr-profile={merged}", *(f"-object={each}" for each in objects)]
        return call("read the counts", tools.cov, *words, *subject).stdout

    (folder / "lcov.info").write_bytes(report("export", "-format=lcov"))
    (folder / "llvm-cov.txt").write_bytes(report("show", *LISTING))
    [export] = json.loads(report("export", "-skip-expansions"))["data"]
    return total, read_items(export["functions"], name_of)
