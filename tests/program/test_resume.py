"""--resume goes on from stored answers, and never loses one."""

import json
import os

import pytest

MAX_POOL = ["--dialect", "onnx", "--op", "MaxPool", "--dtype", "float32"]
SELECT = [*MAX_POOL, "--level", "smoke"]
RESUME = ["--results", "r", "--resume"]


def stored(poolproof):
    hello, *results = map(json.loads, poolproof.read("r").splitlines())
    assert hello["id"] == "hello"
    return [result["id"] for result in results]


def files(poolproof):
    return {path.name: path.read_bytes() for path in poolproof.folder.glob("r*")}


@pytest.mark.parametrize("more", [[], ["--shard", "2/2"]])
def test_budgets_add_up_to_one_unbroken_run(poolproof, more):
    mock = poolproof.mock("no-dilation", "record")
    whole = poolproof.judged("run", *SELECT, *more, *mock)
    assert whole.report["findings"]
    poolproof.sent()
    for _ in range(2):
        poolproof("run", *SELECT, *more, *RESUME, "--max-cases", 4, *mock)
    earlier = stored(poolproof)
    assert len(earlier) >= 6
    poolproof.sent()
    done = poolproof.judged("run", *SELECT, *more, *RESUME, *mock)
    assert (done.report, done.stdout, done.stderr) == (whole.report, whole.stdout, "")
    # After the new cases, failures are asked again, stored or not.
    new = stored(poolproof)[len(earlier) :]
    assert poolproof.sent()[: len(new)] == new
    assert len(stored(poolproof)) == sum(whole.counts.values())


def test_a_budget_counts_only_new_questions(poolproof):
    mock = poolproof.mock("record")
    poolproof("run", *MAX_POOL, "--max-cases", 12, *mock)
    order = poolproof.sent()
    first = poolproof("run", *MAX_POOL, *RESUME, "--max-cases", 5, *mock)
    assert "starts at its first case" in first.stderr
    done = poolproof.judged("run", *MAX_POOL, *RESUME, "--max-cases", 7, *mock)
    assert (done.counts, done.report["budget"]["asked"]) == ({"pass": 12}, 7)
    assert poolproof.sent() == stored(poolproof) == order


def test_a_killed_run_goes_on_behind_its_torn_line(poolproof):
    words = ["run", *poolproof.cases(*"abcd"), "--results", "r"]
    mock = poolproof.mock("record", "kill-run=d")
    script = 'echo $$ > run.pid; exec "$@"'
    killed = poolproof.call("sh", "-c", script, "sh", poolproof.program, *words, *mock)
    assert killed.returncode == -9
    part = poolproof.folder / "r.part"
    part.write_bytes(part.read_bytes()[:-30])
    poolproof.sent()
    done = poolproof.judged(*words, "--resume", *mock)
    assert (done.returncode, done.counts) == (0, {"pass": 4})
    assert poolproof.sent() == ["c", "d"]
    assert (stored(poolproof), list(files(poolproof))) == (list("abcd"), ["r"])


def test_both_files_are_read_and_other_cases_are_kept(poolproof):
    mock = poolproof.mock("record")
    poolproof("run", *poolproof.cases("a", "b"), "--results", "other", *mock)
    poolproof("run", *poolproof.cases("b", "c"), "--results", "r", *mock)
    os.rename(poolproof.folder / "other", poolproof.folder / "r.part")
    poolproof.sent()
    done = poolproof.judged("run", *poolproof.cases("a", "c", "d"), *RESUME, *mock)
    assert (done.returncode, done.counts) == (0, {"pass": 3})
    assert "1 of the 3 stored answers are outside this selection" in done.stderr
    assert poolproof.sent() == ["d"]
    assert sorted(stored(poolproof)) == list("abcd")


@pytest.mark.parametrize(
    ("old", "new", "more", "cause"),
    [
        ('"poolproof fast"', '"other"', "", 'for the backend "other"'),
        ('"version":"', '"version":"9', "", "for the backend version"),
        ('"suite":', '"suite":9', "", "for the suite version 9"),
        ('"run":', '"walk":', "", "does not name one run"),
        ("", "", "--backend-option isa=portable", "for the backend options"),
        ("", "", "--profile p", "for the profile"),
        ("", "", "--cases changed", "'b' is for another case"),
        ("", "", "--levle smoke", "Unknown option"),
        ("", "", "-- ./absent", "absent"),
    ],
)
@pytest.mark.parametrize("name", ["r", "r.part"])
def test_other_answers_are_refused_and_stay(poolproof, name, old, new, more, cause):
    cases = poolproof.cases("a", "b")
    poolproof("run", *cases, "--results", "first")
    poolproof.write(name, poolproof.read("first").replace(old, new))
    poolproof.write("p", {"format": 1, "validates": False})
    poolproof.write("changed", poolproof.case("a"), poolproof.case("b", [1, 5, 3]))
    before = files(poolproof)
    done = poolproof("run", *cases, *RESUME, *more.split())
    assert (done.returncode, files(poolproof)) == (2, before)
    assert cause in done.stderr


def test_neither_a_typing_slip_nor_an_error_costs_answers(poolproof):
    mock = poolproof.mock("banner")
    poolproof("run", *poolproof.cases("a"), "--results", "r", *mock)
    assert poolproof("run", "--results", "r", "--resum", *mock).returncode == 2
    done = poolproof("run", *poolproof.cases("a", "b"), *RESUME, "--log", "/dev/full", *mock)
    assert (done.returncode, stored(poolproof)) == (2, ["a"])
    assert poolproof.judged("verify", "cases.jsonl", "r.part").counts == {"pass": 2}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "needs --results FILE"),
        ("--results /dev/null", "regular"),
        ("--results n", "no result"),
    ],
)
def test_it_says_what_it_needs(poolproof, words, cause):
    poolproof.write("n", "notes")
    done = poolproof("run", "--resume", *words.split())
    assert (done.returncode, poolproof.read("n")) == (2, "notes\n")
    assert cause in done.stderr


def test_verify_merges_runs_that_named_their_backend_differently(poolproof):
    poolproof("run", *poolproof.cases("a"), "--results", "1", *poolproof.mock())
    poolproof("run", *poolproof.cases("b"), "--results", "2", *poolproof.mock("banner"))
    assert poolproof.judged("verify", poolproof.cases("a", "b")[1], "1", "2").counts == {"pass": 2}
