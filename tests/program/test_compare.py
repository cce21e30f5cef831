"""`compare` claims no more than its two reports show."""

import json
import re

import pytest

OPS = ["MaxPool", "AveragePool"]
WRONG = {"status": "ok", "outputs": [{"dtype": "float32", "shape": [1, 1, 2], "data": [77, 31]}]}
CRASHED = {"status": "crash", "error": "out of tiles"}
REFUSED = {"status": "rejected", "error": "no"}
DECLINED = {"status": "unsupported"}


def report(poolproof, name, *words, ops=OPS, **faults):
    """Of 15 cases of each operator, the first 3 get the result that `faults` has for it."""
    cases, results = [], []
    for op in ops:
        for number in range(15):
            cases.append(poolproof.case(f"{op}{number}", [4, 4, 4], op=op))
            right = poolproof.result(f"{op}{number}", [4, 4])
            fault = faults.get(op) if number < 3 else None
            results.append({"id": right["id"]} | fault if fault else right)
    files = poolproof.write("c", *cases), poolproof.write("r", *results)
    poolproof("verify", "--json", name, *words, *files)
    return json.loads(poolproof.read(name))


def compared(poolproof, old=None, new=None):
    """The status, and the counts of the last line that are not zero."""
    for name, edited in (("old", old), ("new", new)):
        if edited:
            poolproof.write(name, edited)
    done = poolproof("compare", "old", "new")
    assert not done.stderr
    verdict, totals = re.match(r"(.*?): (.*?)\.", done.stdout.splitlines()[-1]).groups()
    assert verdict == ["NOTHING NEW", "SOMETHING NEW", "CANNOT TELL"][done.returncode]
    return done.returncode, [each for each in totals.split(", ") if not each.startswith("0")]


def with_cause(stored, cause, **keys):
    [finding] = stored["findings"]
    parts = [part | {"cause": cause} for part in finding["parts"]]
    return stored | {"findings": [finding | {"cause": cause, "parts": parts} | keys]}


def as_earlier_release(stored):
    def without(value):
        if isinstance(value, dict):
            later = {"tier", "tiers", "gate", "confirmed", "tested", "not_implemented"}
            later |= {"digest"} if "dtype" in value else set()
            later |= {"dialect"} if "count" in value and "parts" not in value else set()
            return {key: without(each) for key, each in value.items() if key not in later}
        return [without(each) for each in value] if isinstance(value, list) else value

    return without(stored)


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        (None, None, (0, [])),
        (None, WRONG, (1, ["1 new"])),
        (WRONG, None, (0, ["1 fixed"])),
        (WRONG, WRONG, (0, ["1 unchanged"])),
        (REFUSED, None, (0, ["1 fixed"])),
        (WRONG, DECLINED, (0, ["1 not retested"])),
        (DECLINED, WRONG, (2, ["1 perhaps new"])),
        (WRONG, CRASHED, (1, ["1 new", "1 not retested"])),
        (WRONG, REFUSED, (1, ["1 new", "1 not retested"])),
        (REFUSED, WRONG, (2, ["1 perhaps new", "1 fixed"])),
    ],
)
def test_what_became_of_three_cases(poolproof, old, new, outcome):
    report(poolproof, "old", MaxPool=old)
    report(poolproof, "new", MaxPool=new)
    assert compared(poolproof) == outcome


def test_an_operator_that_one_run_lacks_proves_nothing(poolproof):
    both = report(poolproof, "old", MaxPool=WRONG)
    one = report(poolproof, "new", ops=["AveragePool"])
    assert compared(poolproof) == (0, ["1 not retested"])
    assert compared(poolproof, one, both) == (2, ["1 perhaps new"])
    report(poolproof, "old", ops=["MaxPool"])
    assert compared(poolproof) == (1, ["1 new"])


def test_a_type_that_the_new_run_lacks_is_not_fixed(poolproof):
    report(poolproof, "old", MaxPool=WRONG)
    new = report(poolproof, "new")
    new["operators"] = [row | {"dtype": "float16"} for row in new["operators"]]
    assert compared(poolproof, new=new) == (0, ["1 not retested"])


def test_a_waiver_fixes_nothing(poolproof):
    plain = report(poolproof, "old", "--write-waivers", "w", MaxPool=CRASHED)
    waived = report(poolproof, "new", "--waivers", "w", MaxPool=CRASHED)
    assert compared(poolproof) == (0, ["1 not retested"])
    assert "the new run waived it" in poolproof("compare", "old", "new").stdout
    assert compared(poolproof, waived, plain) == (0, ["1 unchanged"])


@pytest.mark.parametrize(
    "change",
    [{"partial": True}, {"doubts": ["d"]}, {"outgrown": ["o"]}, {"verdict": "inconclusive"}],
)
def test_a_new_run_in_doubt_does_not_show_that_nothing_is_new(poolproof, change):
    report(poolproof, "old", MaxPool=WRONG)
    status, totals = compared(poolproof, new=report(poolproof, "new") | change)
    assert (status, totals == ["1 not retested"]) == (2, "partial" in change)


def test_a_known_finding_does_not_excuse_a_run_that_shows_little(poolproof):
    report(poolproof, "old", MaxPool=WRONG)
    results = [json.loads(line) for line in poolproof.read("r").splitlines()]
    poolproof.write("r", *results[:3], *({"id": each["id"]} | DECLINED for each in results[3:]))
    poolproof("verify", "--json", "new", "c", "r")
    assert compared(poolproof) == (2, ["1 unchanged"])


def test_a_milder_judge_fixes_nothing(poolproof):
    old, new = report(poolproof, "old", MaxPool=REFUSED), report(poolproof, "new")
    assert compared(poolproof, old | {"strict": True}) == (0, ["1 not retested"])
    assert compared(poolproof, old, new | {"profile": {"ops": OPS}}) == (0, ["1 not retested"])
    stray = with_cause(old, "stray-read", kind="memory", tier="memory")
    assert compared(poolproof, stray, new) == (0, ["1 not retested"])


@pytest.mark.parametrize(
    ("selection", "passes", "total"),
    [
        ("level smoke", 15, "not retested"),
        ("level smoke", 30, "fixed"),
        ("cases", 30, "not retested"),
    ],
)
def test_other_cases_must_be_enough_to_meet_the_fault(poolproof, selection, passes, total):
    """A fifth failed, so 15 cases should show 3 failures, and 30 should show 6."""
    old, new = report(poolproof, "old", MaxPool=WRONG), report(poolproof, "new")
    old["suite"]["selection"] = new["suite"]["selection"] = selection
    for row in new["operators"]:
        row["digest"], row["counts"]["pass"] = "0" * 32, passes
    assert compared(poolproof, old, new) == (0, [f"1 {total}"])


def test_a_finding_that_spreads_is_worse(poolproof):
    one = report(poolproof, "old", MaxPool=CRASHED)
    both = report(poolproof, "new", MaxPool=CRASHED, AveragePool=CRASHED)
    parts = [part for finding in both["findings"] for part in finding["parts"]]
    both["findings"] = [both["findings"][0] | {"parts": parts}]
    assert compared(poolproof, one, both) == (1, ["1 worse"])
    assert "spread to onnx AveragePool" in poolproof("compare", "old", "new").stdout
    assert compared(poolproof, both, one) == (0, ["1 partly fixed", "1 unchanged"])
    narrow = report(poolproof, "old", ops=["MaxPool"], MaxPool=CRASHED)
    assert compared(poolproof, narrow, both) == (2, ["1 perhaps new"])


def test_a_worse_tier_is_shown(poolproof):
    stored = report(poolproof, "old", MaxPool=WRONG)
    corner, ordinary = (with_cause(stored, "c", tier=tier) for tier in ("corner", "ordinary"))
    assert compared(poolproof, corner, ordinary) == (1, ["1 worse"])
    assert compared(poolproof, ordinary, corner) == (0, ["1 unchanged"])
    corner["operators"] = [row | {"digest": "0" * 32} for row in corner["operators"]]
    assert compared(poolproof, corner, ordinary) == (2, ["1 perhaps new"])


@pytest.mark.parametrize(
    ("fault", "old", "new", "within_a_release"),
    [
        (CRASHED, "crash", "crash:SIGSEGV", True),
        (REFUSED, "refused-valid:0000aaaa", "refused-valid", True),
        (REFUSED, "refused-valid:0000aaaa", "refused-valid:1111bbbb", False),
        (REFUSED, "refused-valid:0000aaaa", "not-implemented", False),
    ],
)
def test_causes_of_an_earlier_release_match(poolproof, fault, old, new, within_a_release):
    stored = report(poolproof, "old", MaxPool=fault)
    old, new = with_cause(stored, old), with_cause(stored, new, summary="in other words")
    assert compared(poolproof, as_earlier_release(old), new) == (0, ["1 unchanged"])
    assert compared(poolproof, old, new)[0] == (0 if within_a_release else 1)


def test_a_cause_that_a_later_release_names_is_not_new_for_certain(poolproof):
    stored = report(poolproof, "old", MaxPool=WRONG)
    old, new = with_cause(stored, "wrong-value"), with_cause(stored, "named", diagnosed=True)
    outcome = compared(poolproof, as_earlier_release(old), new)
    assert outcome == (2, ["1 perhaps new", "1 not retested"])


def test_text_from_a_report_stays_text(poolproof):
    stored = with_cause(report(poolproof, "old", MaxPool=WRONG), "c", summary="\x1b[2J")
    assert "\\x1b[2J" in poolproof("compare", "old", "-", stdin=json.dumps(stored)).stdout


def test_what_is_no_report_is_refused_with_the_cause(poolproof):
    good = report(poolproof, "old", MaxPool=WRONG)
    [finding] = good["findings"]
    mistakes = {
        "is empty": "",
        "several objects": json.dumps(good) * 2,
        "incomplete": json.dumps(good)[:-9],
        "no verdict": poolproof.case("a"),
        "version is 2": good | {"version": 2},
        "findings is missing": good | {"findings": None},
        "has no findings": good | {"findings": []},
        "findings[0]: it is 7": good | {"findings": [7]},
        'tier is "grave"': good | {"findings": [finding | {"tier": "grave"}]},
        "kind is 3": good | {"findings": [finding | {"kind": 3}]},
        "no parts": good | {"findings": [finding | {"parts": []}]},
        "parts[0]: op is missing": good | {"findings": [finding | {"parts": [{}]}]},
        'partial is "no"': good | {"partial": "no"},
        "pass is -1": good | {"counts": {"pass": -1}},
    }
    for message, text in mistakes.items():
        done = poolproof("compare", "old", poolproof.write("bad", text))
        assert (done.returncode, done.stdout) == (2, "")
        assert done.stderr.startswith("poolproof: bad") and message in done.stderr
    for words, message in {
        "old": "two reports",
        "old absent": "No such file",
        "--max-line 1K old old": "--max-line",
    }.items():
        done = poolproof("compare", *words.split())
        assert (done.returncode, message in done.stderr) == (2, True)
