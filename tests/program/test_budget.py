"""--max-cases, --time, --no-shrink and -j, counted by what the backend is sent."""

import json
from collections import Counter

import pytest

ONNX = ["--dialect", "onnx"]
MAX_POOL = [*ONNX, "--op", "MaxPool", "--dtype", "float32"]


def generated(poolproof, *words):
    return [json.loads(line)["id"] for line in poolproof("generate", *words).stdout.splitlines()]


def test_a_cut_run_says_so_and_misses_nothing(poolproof):
    whole = generated(poolproof, *ONNX, "--level", "smoke")
    words = [*ONNX, "--level", "smoke", "--max-cases", 20]
    done = poolproof.judged("run", *words, *poolproof.mock("record"))
    assert (done.returncode, done.counts) == (0, {"pass": 20})
    asked = poolproof.sent()
    assert asked == generated(poolproof, *words)
    budget = done.report["budget"]
    assert (budget["max_cases"], budget["asked"], budget["cut"]) == (20, 20, True)
    assert budget["selected"] >= len(whole)
    pairs = {tuple(case.split(".")[1:3]) for case in whole}
    assert budget["unreached"] == len(pairs) - 20
    assert f"cut the run at 20 of up to {budget['selected']}" in done.stdout.splitlines()[-1]
    assert {case.split(".")[1] for case in asked} == {case.split(".")[1] for case in whole}


@pytest.mark.parametrize("more", [[], ["--shard", "2/3"], ["--profile", "p"], ["--cases", "c"]])
def test_the_order_has_each_case_once_and_a_budget_takes_its_start(poolproof, more):
    select = ["--level", "smoke", *ONNX, "--op", "MaxPool,RoiAlign,Col2Im"]
    poolproof.write("p", {"format": 1, "validates": False, "max_kernel": 3})
    poolproof("generate", *select, "-o", "c")
    whole = generated(poolproof, *select, *more)
    ordered = generated(poolproof, *select, *more, "--max-cases", 100000)
    assert ordered != whole
    assert sorted(ordered) == sorted(whole)
    assert generated(poolproof, *select, *more, "--max-cases", 17) == ordered[:17]


def test_an_operators_first_cases_have_each_type_and_kind(poolproof):
    words = [*ONNX, "--op", "AveragePool", "--level", "full", "--max-cases", 40]
    types, aims = zip(*(name.split(".")[2:4] for name in generated(poolproof, *words)), strict=True)
    assert set(types[:4]) == {"float32", "float64", "float16", "bfloat16"}
    assert set(aims) >= {"mixed", "values", "wide", "channels", "width", "shape", "invalid"}


def test_the_order_goes_on_when_choosing_has_stopped(poolproof):
    select = ["--dialect", "tosa", "--op", "MAX_POOL2D"]
    whole, ordered = (
        poolproof.judged("run", *select, *budget).report for budget in ([], ["--time", 100000])
    )
    assert whole["counts"]["pass"] > 500
    assert (ordered["suite"], ordered["counts"]) == (whole["suite"], whole["counts"])
    assert (whole["budget"], ordered["budget"]["cut"]) == (None, False)


@pytest.mark.parametrize("jobs", [["-j", "3"], ["-j3"]])
def test_jobs_share_one_budget(poolproof, jobs):
    words = [*MAX_POOL, "--max-cases", 25]
    assert poolproof("run", *words, *jobs, *poolproof.mock("record")).returncode == 0
    assert poolproof.read("sent.jsonl").count('"op":"hello"') == 3
    assert sorted(poolproof.sent()) == sorted(generated(poolproof, *words))


def test_slow_answers_end_the_shrinking(poolproof):
    def asked_to_shrink(faults):
        mock = poolproof.mock(f"fault={faults}", "record")
        done = poolproof.judged("run", *MAX_POOL, "--level", "smoke", "--timeout", 3, *mock)
        assert len(done.report["findings"]) == 1
        return sum(name.endswith(".shrunk") for name in poolproof.sent())

    # Six of 1.1 s pass twice the timeout, and a new process is then asked for the example.
    assert (
        asked_to_shrink("slow-to-shrink,spoils-channels") <= 9 < asked_to_shrink("spoils-channels")
    )


@pytest.mark.parametrize(("flags", "cases"), [([], 30), (["--no-shrink"], 36)])
def test_a_failure_keeps_a_share_for_its_cause(poolproof, flags, cases):
    words = [*MAX_POOL, "--max-cases", 40, *flags, *poolproof.mock("no-dilation", "record")]
    done = poolproof.judged("run", *words)
    assert (done.returncode, sum(done.counts.values())) == (1, cases)
    asked = len(poolproof.sent())
    assert asked == done.report["budget"]["asked"] <= 40
    assert flags or asked > cases
    for finding in done.report["findings"]:
        assert not (flags and finding["shrunk"])
        assert "--max-cases" not in finding["repeat"]


@pytest.mark.parametrize("most", [1, 2])
def test_a_crash_is_not_asked_again_beyond_the_budget(poolproof, most):
    words = [*poolproof.cases("exits"), "--max-cases", most, *poolproof.mock("record")]
    done = poolproof.judged("run", *words)
    assert (done.counts, done.report["budget"]["cut"]) == ({"crash": 1}, False)
    assert len(poolproof.sent()) == most


def test_nothing_is_asked_once_the_time_is_up(poolproof):
    done = poolproof.judged("run", *ONNX, "--time", "1e-6", *poolproof.mock("record"))
    assert (done.returncode, done.counts, poolproof.sent()) == (2, {}, [])
    assert done.report["budget"]["cut"]


def test_what_the_backend_lacks_gets_few_turns(poolproof):
    words = [*ONNX, "--op", "MaxPool,AveragePool", "--dtype", "float32", "--max-cases", 100]
    assert Counter(case.split(".")[1] for case in generated(poolproof, *words))["MaxPool"] > 40
    poolproof("run", *words, *poolproof.mock("decline=MaxPool", "record"))
    asked = Counter(case.split(".")[1] for case in poolproof.sent())
    assert asked.total() == 100
    assert 4 <= asked["MaxPool"] <= 12


@pytest.mark.parametrize("named", [["--dtype", "float32,int8"], ["--profile", "p"]])
def test_a_promise_that_the_budget_left_out_is_in_doubt(poolproof, named):
    poolproof.write("p", {"format": 1, "dtypes": ["float32", "int8"]})
    words = [*ONNX, "--op", "MaxPool", *named, "--max-cases"]
    done = poolproof.judged("run", *words, 1)
    assert done.returncode == 2
    [doubt] = done.report["doubts"]
    assert "type int8" in doubt
    assert "type int8" in poolproof("generate", *words, 1).stderr
    assert poolproof("run", *words, 2).returncode == 0
    assert poolproof("generate", *words, 2).stderr == ""


def test_a_backend_that_is_given_up_leaves_the_rest_uncounted(poolproof):
    words = [*MAX_POOL, "--max-cases", 50]
    first = generated(poolproof, *words)[0]
    done = poolproof.judged("run", *words, *poolproof.mock("once", f"exit={first}"))
    assert (done.returncode, done.counts) == (1, {"crash": 1, "missing": 1})


def test_waivers_keep_what_a_budget_leaves_out_and_rechecks_stay_within_it(poolproof):
    select = [*ONNX, "--op", "MaxPool,AveragePool", "--level", "smoke"]
    mock = poolproof.mock("no-dilation", "record")
    poolproof("run", *select, "--no-shrink", "--write-waivers", "w", *mock)
    before = json.loads(poolproof.read("w"))
    assert before["waivers"]
    poolproof("run", *select, "--max-cases", 3, "--waivers", "w", "--write-waivers", "w", *mock)
    assert json.loads(poolproof.read("w")) == before

    poolproof.sent()
    done = poolproof.judged("run", *select, "--seed", 1, "--max-cases", 40, "--waivers", "w", *mock)
    seeds = Counter("seed1" in name for name in poolproof.sent())
    assert (done.returncode, seeds[True], seeds[False]) == (0, 30, 10)
    assert done.report["budget"]["rechecks_left_out"] > 0


@pytest.mark.parametrize(
    "words", ["run --max-cases 0", "run --max-cases 1e3", "run --time 5m", "generate --max-cases x"]
)
def test_a_budget_that_is_no_number_is_refused(poolproof, words):
    _, option, value = words.split()
    done = poolproof(*words.split())
    assert done.returncode == 2
    assert f"{option} is '{value}'; it must be" in done.stderr
