"""`make bench`. With no selection it runs every study, and rewrites the results and the manual."""

import argparse
import importlib.util
import sys
import time
from dataclasses import replace
from pathlib import Path

from . import peers, study
from .problem import BenchError
from .workloads import LAYOUTS, STUDIES, WORKLOADS


def parse_arguments() -> argparse.Namespace:
    names = [each.name for each in WORKLOADS]
    parser = argparse.ArgumentParser("make bench BENCH='...'", description=__doc__)
    parser.add_argument("--library", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--source", required=True, type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--compiler", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--study", nargs="+", choices=STUDIES, help="default: one-thread")
    parser.add_argument("--workload", nargs="+", choices=names)
    parser.add_argument("--layout", nargs="+", choices=LAYOUTS)
    parser.add_argument("--peer", nargs="*", choices=peers.REMEDIES, help="none, if none is named")
    parser.add_argument("--rounds", type=int, choices=range(1, 100), metavar="N")
    parser.add_argument("--exact", action="store_true", help="keep the reference's order of sums")
    parser.add_argument("--every-peer", action="store_true", help="list the slower peers too")
    parser.add_argument(
        "--loaded", action="store_true", help="the machine is busy: allow for it, and say so"
    )
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    selection = (options.study, options.workload, options.layout, options.peer, options.rounds)
    whole = all(each is None for each in selection) and not options.exact
    if whole and not importlib.util.find_spec("matplotlib"):
        raise BenchError(f"the chart needs matplotlib; {peers.FROM_PYPI}")
    setup = study.Setup(
        options.library,
        options.layout or list(LAYOUTS),
        list(peers.REMEDIES) if options.peer is None else options.peer,
        options.exact,
        options.every_peer,
        options.loaded,
    )
    outcomes, start = {}, time.monotonic()
    for name in STUDIES if whole else options.study or ["one-thread"]:
        if options.loaded and STUDIES[name].threads > 1:
            print(f"{name} is left out: it needs idle cores", flush=True)
            outcomes[name] = study.Outcome([], {})
            continue
        print(f"{name}, in microseconds (after {time.monotonic() - start:.0f} s)", flush=True)
        workloads = tuple(
            each
            for each in STUDIES[name].workloads
            if not options.workload or each.name.partition("/")[0] in options.workload
        )
        rounds = options.rounds or STUDIES[name].rounds
        outcomes[name] = study.run(
            replace(STUDIES[name], workloads=workloads, rounds=rounds), setup
        )
    if whole:
        from . import report

        report.write(outcomes, options.source, options.compiler, options.loaded)
        print(f"wrote the results and docs/performance.md after {time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"make bench: {error}")
