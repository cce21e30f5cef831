"""Finds for each recorded fault a finding whose case shows that fault and no other."""

from graphs import with_nodes
from scripts import check_reproducers
from survey import run, write_lines
from trial import Trial


def shows_only(peer, fault, trial):
    """Triggers on invalid input and crashes come first. The others are about valid answers."""
    if trial.invalid or trial.crashed:
        return peer.fault_of(trial) is fault
    return [each for each in peer.faults if trial.meets(each.trigger)] == [fault]


def first_example(peer, fault, findings):
    """Findings come by tier and then by count. Shrinking can lead from one fault to another."""
    for finding in findings:
        trial = Trial(finding["case"] | {"expected": finding["expected"]}, finding["actual"])
        [trial] = with_nodes([trial])
        # A case that needs earlier ones has no other chance of being shown.
        legible = trial.refused or finding["earlier"] or not finding["reproducer"]["data_file"]
        repeats = finding["recurrence"] != "unrepeated"
        if legible and repeats and shows_only(peer, fault, trial):
            return finding
    return None


def example_of(survey, fault, folder):
    """From the whole run, or else from a run of the cases that meet no other trigger; or None.

    Its script is run against the peer.
    """
    peer, scripts = survey.peer, folder / "reproducers"
    example = first_example(peer, fault, survey.report["findings"])
    alone = [trial.case for trial in survey.trials[fault] if shows_only(peer, fault, trial)]
    alone = [case for case in alone if case["class"] != "open"] or alone
    budget = f"--max-cases={25 if peer.budget else 100}"  # stored answers do not count
    for shrinking in ([], ["--no-shrink"]):
        if alone and not example:
            scripts = folder / "alone"
            cases = (
                "--cases",
                write_lines(folder / "alone.jsonl", alone),
                budget,
            )
            stored = "--results", folder / "results.jsonl", "--resume"
            report = run(peer, *cases, *stored, *shrinking, "--reproducers", scripts)
            example = first_example(peer, fault, report["findings"])
    if example:
        check_reproducers(peer, [example], scripts)
    return example
