"""Proves a sample of the reference's mutants. `make proof-mutation` gives the arguments."""

import argparse
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mutants.mutations import Mutant, all_mutants, shuffled
from mutants.prover import Prover, Unjudged, Unreadable
from mutants.report import Key, Result, as_entry, headline, read_equivalents, summarise
from mutants.sources import Sources
from mutants.store import Store
from mutants.unit_tests import UnitTests


@dataclass(frozen=True)
class Gate:
    sources: Sources
    prover: Prover
    tests: UnitTests
    equivalents: set[Key]

    def judge(self, mutant: Mutant) -> Result | None:
        """None if it is no mutant of the code, so that another is drawn."""
        with tempfile.TemporaryDirectory(dir=self.sources.root.parent) as folder:
            root = Path(folder) / "source"
            self.sources.plant(mutant, root)
            changed = self.sources.changed_code(mutant, root)
            if not changed:
                return None
            if mutant.key in self.equivalents:
                return Result(mutant, test=self.tests.catch(root, changed), is_listed=True)
            try:
                goal = self.prover.catch(root, self.sources.targets(mutant, changed))
            except Unreadable:
                return None
            except Unjudged as error:
                return Result(mutant, trouble=str(error))
            return Result(mutant, goal, self.tests.catch(root, changed))

    def sample(self, mutants: Iterator[Mutant], count: int, jobs: int) -> list[Result]:
        """The first that can be judged, in any order, until `count` of them decide the gate."""
        results: list[Result] = []
        deciding = 0
        running: set[Future[Result | None]] = set()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                while True:
                    wanted = min(jobs, count - deciding) - len(running)
                    running |= {pool.submit(self.judge, each) for each in islice(mutants, wanted)}
                    if not running:
                        return results
                    done, running = wait(running, return_when=FIRST_COMPLETED)
                    for result in filter(None, (future.result() for future in done)):
                        results.append(result)
                        deciding += not (result.is_listed or result.mutant.in_refusal)
                        print(f"{deciding}/{count} {headline(result)}", file=sys.stderr)
            finally:
                self.prover.stopping.set()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="mutants", description=__doc__)
    add = parser.add_argument
    add("units", nargs="+", help="the proved C files of the reference")
    add("--source", type=Path, required=True, help="the root of the source tree")
    add("--output", type=Path, required=True, help="the folder for the results")
    add("--equivalents", type=Path, required=True)
    add("--compiler", required=True, help="with its options")
    add("--test", action="append", default=[], help="a test program's name and objects")
    add("--libraries", default="", help="what each test program links")
    add("--only", default="", help="the files or folders to mutate")
    add("--function", default="", help="the functions or macros to mutate, with commas between")
    add("--count", type=int, default=200)
    add("--seed", type=int, default=1)
    # Frama-C sleeps between goals for about as long as it works.
    add("--jobs", type=int, default=2 * len(os.sched_getaffinity(0)))
    return parser.parse_args()


def run(arguments: argparse.Namespace, scratch: Path) -> bool:
    sources = Sources(arguments.source, scratch / "source", arguments.units)
    mutants = all_mutants(sources.root, sources.files)
    equivalents = read_equivalents(arguments.equivalents)
    stale = equivalents - {mutant.key for mutant in mutants}
    if places := arguments.only.split():
        mutants = [each for each in mutants if any(map(Path(each.file).is_relative_to, places))]
    if arguments.function:
        mutants = [each for each in mutants if each.function in arguments.function.split(",")]
    if not mutants:
        raise RuntimeError("there is no such code to mutate in the reference")

    store = Store(arguments.output / "results")
    tests = UnitTests(
        arguments.compiler, arguments.test, arguments.libraries, scratch / "tests", store
    )
    gate = Gate(sources, Prover(sources.root, store), tests, equivalents)
    order = iter(shuffled(mutants, arguments.seed))
    results = gate.sample(order, arguments.count, arguments.jobs)

    lines, passes = summarise(results, stale)
    redrawn = len(mutants) - len(list(order)) - len(results)
    drawn = f"seed {arguments.seed}: {len(results)} of {len(mutants)} mutants; {redrawn} redrawn"
    report = "\n".join([drawn, "", *lines, ""])
    survivors = (as_entry(result.mutant) for result in results if result.verdict == "survived")
    (arguments.output / "report.txt").write_text(report, encoding="utf-8")
    (arguments.output / "survivors.toml").write_text("\n".join(survivors), encoding="utf-8")
    print(report, end="")
    return passes


def main() -> int:
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return 0 if run(arguments, Path(scratch)) else 1
    except RuntimeError as error:
        print(f"mutants: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("mutants: interrupted; the next run reuses what is done", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())
