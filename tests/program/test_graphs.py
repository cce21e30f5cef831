"""Cases with steps before the operator: how they are read, and what is made of their failures."""

import json
import sys

import pytest

PAD = {"op": "Pad", "attributes": {"pads": [1, 1]}}
POOLS = ["--dialect", "onnx", "--op", "MaxPool,AveragePool", "--dtype", "float32"]
# Runs each node through `eval` alone. It `folds` a Pad, `counts` no padding, `merges` two Pads,
# `swaps` two steps, or `clears` the Pads' values where there are several steps.
NODE_BY_NODE = """
import json, subprocess, sys
reference = subprocess.Popen([sys.argv[1], "eval", "-"], stdin=-1, stdout=-1, stderr=-3, text=True)
def run(case):
    attributes = case["attributes"]
    if sys.argv[2] == "counts" and case["op"] == "AveragePool":
        attributes.pop("count_include_pad", None)
    print(json.dumps(case), file=reference.stdin, flush=True)
    return json.loads(reference.stdout.readline())
def answer(case):
    steps, first = case.pop("before", []), []
    last = steps[-1] if steps else {}
    if sys.argv[2] == "folds" and last.get("op") == "Pad" and "auto_pad" not in case["attributes"]:
        pads = steps.pop()["attributes"]["pads"]
        own = case["attributes"].get("pads", [0] * len(pads))
        case["attributes"]["pads"] = [a + b for a, b in zip(own, pads)]
    if sys.argv[2] == "swaps" and sorted(step["op"] for step in steps) == ["Pad", "Relu"]:
        steps.reverse()
    pads = [step["attributes"] for step in steps if step["op"] == "Pad"]
    if sys.argv[2] == "merges" and len(pads) == len(steps) == 2:
        pads[1]["value"] = pads[0].get("value", 0)
    for pad in pads if sys.argv[2] == "clears" and len(steps) > 1 else []:
        pad["value"] = 0
    for step in steps:
        if step["op"] in ("Pad", "Relu"):
            first.append(step)
        else:
            case["inputs"] = run(case | step | {"before": first, "outputs": 1})["outputs"]
            first = []
    return run(case | {"before": first})
for line in sys.stdin:
    case = json.loads(line)
    hello = {"id": "hello", "status": "ok", "features": ["before"]}
    print(json.dumps(hello if case["op"] == "hello" else answer(case)), flush=True)
"""


def backend(poolproof, fault):
    return ["--jobs", "1", "--", sys.executable, "-c", NODE_BY_NODE, poolproof.program, fault]


@pytest.fixture
def graphs(poolproof):
    """The words that select the float32 graphs of two operators, and some single nodes."""
    profile = poolproof.write("p.json", {"features": ["before"]})
    ids = [
        word
        for op in ("MaxPool", "AveragePool")
        for aim, count in (("graph", 120), ("mixed", 60))
        for number in range(count)
        for word in ("--case", f"onnx.{op}.float32.{aim}.{number}")
    ]
    assert poolproof("generate", "--profile", profile, *ids, "-o", "cases.jsonl").returncode == 0
    return ["--cases", "cases.jsonl"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"before": PAD}, "it must be a list of at most 8 steps"),
        ({"before": [PAD] * 9}, "it must be a list of at most 8 steps"),
        ({"before": ["Relu"]}, 'before[0] is "Relu"; it must be an object with an "op"'),
        ({"before": [PAD, {}]}, "before[1].op is missing"),
        ({"before": [{"op": "Pad", "pads": [1, 1]}]}, "before[0]: pads is not a key of a step"),
        ({"before": [{"op": "Pad"}]}, "before[0].attributes.pads is missing"),
        ({"before": [PAD | {"attributes": [1]}]}, "before[0].attributes is [1]"),
        ({"before": [PAD | {"attributes": {"pads": [1, -1]}}]}, "none below 0"),
        ({"before": [PAD | {"attributes": {"pads": [1, 1], "value": "x"}}]}, "must be a number"),
        ({"before": [PAD | {"attributes": {"pads": [1, 1], "valu": 1}}]}, "did you mean value?"),
        ({"before": [{"op": "Relu", "attributes": {"alpha": 1}}]}, "not an attribute of Relu"),
        ({"before": [{"op": "relu"}]}, "did you mean Relu?"),
        ({"before": [{"op": "MaxPool", "attributes": {"kernel_shap": [1]}}]}, "before[0]: "),
        ({"befor": [PAD]}, "did you mean before?"),
        ({"steps": [PAD]}, "did you mean before?"),
    ],
)
def test_a_mistake_in_the_steps_stops_a_run_and_is_named(poolproof, keys, message):
    cases = poolproof.write("cases.jsonl", poolproof.case("a") | keys)
    done = poolproof("run", "--backend", "ref", "--cases", cases)
    assert done.returncode == 2
    assert message in done.stderr


def test_steps_are_written_again_and_count_in_the_digest(poolproof):
    digests = set()
    for keys in ({}, {"before": []}, {"before": [PAD]}, {"before": [{"op": "Relu"}]}):
        cases = poolproof.write("cases.jsonl", poolproof.case("a") | keys)
        written = json.loads(poolproof("generate", "--cases", cases).stdout)
        assert written.get("before", []) == keys.get("before", [])
        done = poolproof.judged("run", "--backend", "fast", "--cases", cases)
        digests.add(done.report["suite"]["digest"])
    assert len(digests) == 3


def test_explain_shows_what_each_step_gives(poolproof):
    case = poolproof.case("a", data=(-1, 5)) | {"before": [{"op": "Relu"}, PAD]}
    shown = poolproof("explain", "--cases", poolproof.write("cases.jsonl", case), "a").stdout
    assert "Relu gives float32[1,1,2] 0 5\n" in shown
    assert "Pad gives float32[1,1,4] 0 0 5 0\n" in shown
    assert "GRAPH-PAD: A Pad surrounds" in shown


def test_a_backend_that_does_not_list_them_gets_none(poolproof):
    done = poolproof.judged("run", *POOLS, "--level", "smoke", *poolproof.mock("record"))
    assert done.returncode == 0
    assert '"before"' not in poolproof.read("sent.jsonl")


def test_a_plugin_gets_none_even_if_its_profile_lists_them(poolproof):
    hello = {"kernel_only": True, "profile": {"features": ["before"], "ops": ["MaxPool"]}}
    mock = poolproof.mock("record", f"hello={json.dumps(hello)}")
    done = poolproof.judged("run", "--dialect", "onnx", "--level", "smoke", *mock)
    assert done.returncode == 0
    assert '"before"' not in poolproof.read("sent.jsonl")


def test_a_wrong_fold_is_named_and_shrunk_to_its_step(poolproof, graphs):
    done = poolproof.judged("run", *graphs, "--html", "r.html", *backend(poolproof, "folds"))
    (finding,) = done.report["findings"]
    assert finding["cause"] == "pad-folded"
    assert [step["op"] for step in finding["case"]["before"]] == ["Pad"]
    assert "After the steps" in poolproof.read("r.html")


@pytest.mark.parametrize(
    ("fault", "first", "cause", "condition"),
    [
        ("merges", PAD, "pads-merged-as-first", None),
        ("swaps", {"op": "Relu"}, "relu-moved-after-pad", None),
        ("clears", PAD, "pad-value-ignored", "several steps before the operator"),
        ("clears", {"op": "Relu"}, "pad-value-ignored", "several steps before the operator"),
    ],
)
def test_faults_that_give_one_answer_after_two_steps_are_told_apart(
    poolproof, fault, first, cause, condition
):
    second = {"op": "Pad", "attributes": {"pads": [2, 0], "value": -9}}
    file = poolproof.write("two.jsonl", poolproof.case("two") | {"before": [first, second]})
    done = poolproof.judged("run", "--cases", file, *backend(poolproof, fault))
    (finding,) = done.report["findings"]
    assert (finding["cause"], finding["condition"]) == (cause, condition)
    assert finding["confirmed"]


def test_a_fault_in_a_step_is_counted_and_waived_with_its_own_operator(poolproof, graphs):
    words = backend(poolproof, "counts")
    done = poolproof.judged("run", *graphs, "--write-waivers", "w.jsonl", *words)
    (finding,) = done.report["findings"]
    assert finding["cause"] == "ignores:count_include_pad"
    assert "before" not in finding["case"]
    assert finding["count"] == done.counts["fail"]
    assert "It would also spoil a step of" in done.stdout
    assert '"op":"MaxPool","cause"' not in poolproof.read("w.jsonl")
    assert poolproof("run", *graphs, "--waivers", "w.jsonl", *words).returncode == 0
