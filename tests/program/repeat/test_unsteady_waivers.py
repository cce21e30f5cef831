"""Waivers and `compare`, where the failing cases change from run to run."""

import json

import pytest
from unsteady_kit import backend, only_finding, plain, run, twins, wide

QUICK = "--no-shrink"
WAIVED = "--waivers", "waivers", QUICK


def waive(poolproof, cases, faults):
    done = run(poolproof, cases, faults, "--write-waivers", "waivers", QUICK)
    assert done.returncode == 1
    return done


def states(done):
    return [waiver["state"] for waiver in done.report["waivers"]]


def test_a_waived_race_stays_waived_and_hides_nothing_else(poolproof):
    cases = [*plain(poolproof, 150), *(wide(poolproof, f"w{i}") for i in range(3))]
    cases += [poolproof.case(f"p{pad}", range(20), pads=[pad, 1 - pad]) for pad in (0, 1)]
    waive(poolproof, cases, "race=0.15")
    done = run(poolproof, cases, "race=0.15", *WAIVED, "-j2")
    assert (done.returncode, states(done)) == (0, ["applied"])

    finding = only_finding(run(poolproof, cases, "race=0.15 off", *WAIVED))
    assert (finding["count"], finding["recurrence"]) == (3, "always")
    finding = only_finding(run(poolproof, cases, "race=0.15 cache=pads", *WAIVED))
    assert finding["cause"] == "stateful:wrong-answer"

    lucky = run(poolproof, cases, "", *WAIVED)
    assert (lucky.returncode, states(lucky)) == (0, ["not-tested"])


@pytest.mark.parametrize(
    ("known", "new"), [("keeps-size", "stateful"), ("cache=count_include_pad", "stateful-instance")]
)
def test_state_in_an_instance_and_in_the_process_are_waived_apart(poolproof, known, new):
    cases = [poolproof.case(f"s{n}", range(n), "AveragePool") | {"instance": "a"} for n in (4, 6)]
    cases += twins(poolproof)
    waive(poolproof, cases, known)
    assert run(poolproof, cases, known, *WAIVED).returncode == 0
    finding = only_finding(run(poolproof, cases, "keeps-size cache=count_include_pad", *WAIVED))
    assert (finding["cause"], finding["count"]) == (f"{new}:wrong-answer", 1)


def test_a_waived_crash_of_innocent_cases_stays_waived_at_another_seed(poolproof):
    words = "--dialect", "onnx", "--op", "MaxPool,AveragePool,GlobalMaxPool", "--level", "smoke"
    faulty = backend(poolproof, "corrupts")
    assert poolproof("run", *words, QUICK, "--write-waivers", "waivers", *faulty).returncode == 1
    done = poolproof.judged("run", *words, *WAIVED, "--seed", "1", "-j2", *faulty)
    assert done.returncode == 0 and done.counts["waived"] > 0


def test_a_stateful_waiver_is_stale_only_after_the_same_run(poolproof):
    cases = [twin for i in range(12) for twin in twins(poolproof, f"t{i}.", range(2, 5 + i))]
    waive(poolproof, cases, "cache=count_include_pad")
    assert states(run(poolproof, cases, "", *WAIVED, "-j2")) == ["not-tested"]
    assert states(run(poolproof, cases, "", *WAIVED)) == ["stale"]


def test_verify_waives_only_the_known_cases_and_doubts_the_rest(poolproof):
    cases = [*twins(poolproof), wide(poolproof, "wide", "AveragePool")]
    waive(poolproof, cases, "cache=count_include_pad")
    for faults, status in ("", 0), ("off", 2):
        run(poolproof, cases, f"cache=count_include_pad {faults}", "--results", "kept", QUICK)
        done = poolproof.judged("verify", "cases.jsonl", "kept", "--waivers", "waivers")
        assert done.returncode == status
    assert "1 failing case could not be asked again" in done.stdout
    unwaived = poolproof.judged("verify", "cases.jsonl", "kept").report["findings"]
    assert {(each["recurrence"], each["tries"]) for each in unwaived} == {("not-tried", 0)}


def test_compare_takes_no_luck_for_a_change(poolproof):
    cases = plain(poolproof, 100)
    for name, faults in (
        ("rare", "once"),
        ("often", "race=0.5"),
        ("some", "race=0.25"),
        ("none", ""),
    ):
        poolproof.write(name, json.dumps(run(poolproof, cases, faults, QUICK).report))
    same = poolproof("compare", "some", "often")
    assert same.returncode == 0 and "1 unchanged" in same.stdout and " tries" in same.stdout
    assert "1 not retested" in poolproof("compare", "rare", "none").stdout
    assert "1 fixed" in poolproof("compare", "often", "none").stdout
    assert poolproof("compare", "none", "often").returncode == 1
