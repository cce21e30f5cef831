"""Runs a sample of the standard suite against a real system, and accounts for every failure.

The program judges. This module only sorts cases by the known fault whose trigger they meet, and
has each pile judged apart, so that a failure outside every trigger stands out.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from trial import Trial


@dataclass(frozen=True)
class Fault:
    title: str
    reason: str  # why the system is wrong and poolproof is right
    trigger: Callable[[Trial], object]
    rare: bool = False  # needs a certain processor, or is too rare for every sample to meet it


@dataclass(frozen=True)
class Peer:
    label: str
    backend: str
    selection: str
    faults: tuple[Fault, ...] = ()
    options: tuple[str, ...] = ()
    python: str = sys.executable

    def fault_of(self, trial):
        return next((fault for fault in self.faults if fault.trigger(trial)), None)


@dataclass
class Survey:
    peer: Peer
    report: dict  # of the whole run
    piles: dict = field(default_factory=dict)  # a report for each fault, and for None

    def failures(self, fault):
        counts = self.piles[fault]["counts"] if fault in self.piles else {}
        return sum(counts.get(fate, 0) for fate in ("fail", "crash", "missing"))

    def findings(self, fault):
        return self.piles[fault]["findings"] if fault in self.piles else []


def poolproof(peer, *arguments):
    environment = {"POOLPROOF_PYTHON": peer.python, "PYTHONPATH": str(Path(__file__).parent)}
    command = [os.environ["POOLPROOF"], *map(str, arguments)]
    done = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, check=False
    )
    if done.returncode not in (0, 1) and "inconclusive" not in done.stdout:
        raise RuntimeError(f"{' '.join(command)}:\n{done.stderr}")
    return done.stdout


def collect(peer, folder):
    selection = peer.selection.split()
    options = [f"--backend-option={option}" for option in peer.options]
    poolproof(peer, "generate", *selection, "--expected", "--output", folder / "cases.jsonl")
    files = "--results", folder / "results.jsonl", "--json", folder / "report.json"
    poolproof(peer, "run", *selection, "--backend", peer.backend, *options, "--timeout=120", *files)


def judge_pile(peer, trials, profile, folder):
    for name in ("case", "result"):
        lines = (json.dumps(getattr(trial, name)) + "\n" for trial in trials)
        (folder / f"pile-{name}s.jsonl").write_text("".join(lines))
    arguments = ["--json=-", folder / "pile-cases.jsonl", folder / "pile-results.jsonl"]
    if profile is not None:
        (folder / "profile.json").write_text(json.dumps(profile))
        arguments += ["--profile", folder / "profile.json"]
    return json.loads(poolproof(peer, "verify", *arguments))


def account(peer, folder):
    def read(name):
        return [json.loads(line) for line in (folder / name).read_text().splitlines()]

    survey = Survey(peer, json.loads((folder / "report.json").read_text()))
    results = {result["id"]: result for result in read("results.jsonl")}
    piles = defaultdict(list)
    for case in read("cases.jsonl"):
        trial = Trial(case, results[case["id"]])
        piles[peer.fault_of(trial)].append(trial)
    for fault, trials in piles.items():
        survey.piles[fault] = judge_pile(peer, trials, survey.report["profile"], folder)
    return survey
