"""The list of equivalent mutants, and what a run comes to."""

import json
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from mutants.mutations import Mutant

LEAST_PERCENT = 95
FIELDS = ("file", "function", "was", "now")
COMBINATIONS = {
    (True, True): "a goal is open, and a test fails",
    (True, False): "a goal is open, and the tests pass",
    (False, True): "it proves, and a test fails",
    (False, False): "it proves, and the tests pass",
}

Key = tuple[str, ...]


@dataclass(frozen=True)
class Result:
    mutant: Mutant
    goal: str = ""  # the first that is open
    test: str = ""  # a program that fails
    is_listed: bool = False  # as equivalent, and so not proved
    trouble: str = ""  # why it could not be judged

    @property
    def verdict(self) -> str:
        if self.trouble:
            return "unjudged"
        if self.is_listed:
            return "not equivalent" if self.test else "equivalent"
        return "caught" if self.goal else "survived"


def read_equivalents(path: Path) -> set[Key]:
    entries = tomllib.loads(path.read_text(encoding="utf-8")).get("mutant", [])
    for entry in entries:
        if not all(entry.get(field) for field in (*FIELDS, "reason")):
            raise RuntimeError(f"{path}: this lacks one of {', '.join(FIELDS)} and reason: {entry}")
    return {tuple(entry[field] for field in FIELDS) for entry in entries}


def as_entry(mutant: Mutant) -> str:
    fields = zip((*FIELDS, "reason"), (*mutant.key, ""), strict=True)
    return "[[mutant]]\n" + "".join(f"{name} = {json.dumps(text)}\n" for name, text in fields)


def headline(result: Result) -> str:
    mutant = result.mutant
    tests = f"{result.test} fails" if result.test else "the tests pass"
    found = result.trouble or "; ".join(filter(None, (result.goal, tests)))
    return f"{mutant.file}:{mutant.line}: {mutant.function}: {result.verdict} ({found})"


def share(results: list[Result]) -> str:
    caught = sum(bool(result.goal) for result in results)
    percent = f" ({1000 * caught // len(results) / 10}%)" if results else ""
    return f"{caught} of {len(results)}{percent}"


def summarise(results: list[Result], stale: set[Key]) -> tuple[list[str], bool]:
    """The report's lines, and whether the gate passes."""
    counted = [result for result in results if result.verdict in ("caught", "survived")]
    claimed = [result for result in counted if not result.mutant.in_refusal]
    refusals = [result for result in counted if result.mutant.in_refusal]
    errors = [result for result in results if result.verdict in ("unjudged", "not equivalent")]

    lines = []
    for heading, chosen in (
        ("Survivors in a refusal's arguments", [each for each in refusals if not each.goal]),
        (
            "Caught, though the tests pass",
            [each for each in counted if each.goal and not each.test],
        ),
        ("Survivors", [each for each in claimed if not each.goal]),
        ("Errors", errors),
    ):
        lines += [f"{heading}:"] * bool(chosen)
        for each in sorted(chosen, key=lambda each: (each.mutant.file, each.mutant.start)):
            lines += [headline(each), f"  - {each.mutant.was}", f"  + {each.mutant.now}"]
        lines += [""] * bool(chosen)
    lines += [f"Listed as equivalent, but no such mutant: {key}" for key in sorted(stale)]

    lines.append(f"{'':36}{'claimed':>9}{'refusals':>10}")
    columns = [Counter((bool(r.goal), bool(r.test)) for r in part) for part in (claimed, refusals)]
    for combination, words in COMBINATIONS.items():
        lines.append(f"{words:36}{columns[0][combination]:9}{columns[1][combination]:10}")
    lines.append("")
    for kind in sorted({result.mutant.kind for result in claimed}):
        lines.append(f"{kind:12}{share([each for each in claimed if each.mutant.kind == kind])}")
    listed = sum(result.verdict == "equivalent" for result in results)
    lines.append(f"caught {share(claimed)}, apart from {listed} listed as equivalent")
    lines.append(f"with the arguments of refusals, {share(counted)}")

    caught = sum(bool(result.goal) for result in claimed)
    is_enough = bool(claimed) and 100 * caught >= LEAST_PERCENT * len(claimed)
    if not is_enough:
        lines.append(f"FAILED  the proofs must catch {LEAST_PERCENT}%")
    if errors or stale:
        lines.append(f"FAILED  {len(errors) + len(stale)} errors, which are listed above")
    return lines, is_enough and not errors and not stale
