"""Runs the suite against each real backend, and writes the scoreboard in Markdown.

A finding is published with the reason on record for it, in a waiver file for that backend. One
with no reason on record is marked as unchecked, and makes the exit status 1.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from .case import Json
from .registry import ADAPTERS
from .scoreboard_page import Entry, backend_page, index_page


class Peer(NamedTuple):
    label: str  # names its page and its file of known faults
    backend: str
    python: str


def other_release(text: str) -> Peer:
    label, _, rest = text.partition("=")
    backend, _, python = rest.partition(",")
    if not (label and backend and python) or Path(label).name != label:
        raise argparse.ArgumentTypeError(f"'{text}' is not LABEL=BACKEND,PYTHON")
    return Peer(label, backend, python)


def report_of(peer: Peer, program: str, arguments: list[str]) -> Json:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "report.json")
        command = [program, "run", "--backend", peer.backend, *arguments, "--json", str(path)]
        environment = os.environ | {"POOLPROOF_PYTHON": peer.python}
        done = subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=False)
        if done.returncode not in (0, 1):
            raise RuntimeError(f"{shlex.join(command)} could not run")
        report: Json = json.loads(path.read_text())
    return report


def waivers_of(path: Path) -> list[Json]:
    waivers: list[Json] = json.loads(path.read_bytes())["waivers"] if path.exists() else []
    return waivers


def write_pages(directory: Path, entries: list[Entry]) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    for entry in entries:
        (directory / f"{entry.label}.md").write_text(backend_page(entry), encoding="utf-8")
    (directory / "README.md").write_text(index_page(entries), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m " + __spec__.name, description=__doc__)
    parser.add_argument("directory", type=Path, help="where the pages go")
    parser.add_argument("--program", default="poolproof")
    parser.add_argument("--faults", type=Path, required=True, help="a folder of LABEL.json")
    parser.add_argument("--backend", action="append", help="instead of every adapter")
    parser.add_argument(
        "--also",
        action="append",
        type=other_release,
        default=[],
        metavar="LABEL=BACKEND,PYTHON",
        help="another release of a backend, installed for another Python",
    )
    given, run_arguments = parser.parse_known_args()
    peers = [Peer(name, name, sys.executable) for name in given.backend or ADAPTERS]
    entries = []
    try:
        for peer in sorted(peers + given.also):
            print(peer.label, file=sys.stderr)
            waivers = waivers_of(given.faults / f"{peer.label}.json")
            entries.append(
                Entry(peer.label, report_of(peer, given.program, run_arguments), waivers)
            )
        write_pages(given.directory, entries)
    except (OSError, RuntimeError, ValueError) as error:
        parser.exit(2, f"no scoreboard: {error}\n")
    if unchecked := [entry.label for entry in entries if entry.unchecked]:
        parser.exit(1, f"findings with no reason on record: {', '.join(unchecked)}\n")


if __name__ == "__main__":
    main()
