"""Consecutive cases stay together, on one backend process."""

import json
import sys

import pytest

SELECTION = ["--dialect", "tosa", "--op", "MAX_POOL2D", "--dtype", "float32"]
# Relays eval, and writes the ids that this process gets to a file of its own.
LISTENER = """
import json, os, subprocess, sys
relay = subprocess.Popen([sys.argv[1], "eval", "-"], stdin=subprocess.PIPE, text=True)
with open(f"{os.getpid()}.ids", "w", buffering=1) as ids:
    for line in sys.stdin:
        print(json.loads(line)["id"], file=ids)
        print(line, end="", file=relay.stdin, flush=True)
"""


def heard(poolproof, *words):
    """The ids that each process got, in order."""
    done = poolproof("run", *words, "--", sys.executable, "-S", "-c", LISTENER, poolproof.program)
    assert done.returncode == 0, done.stdout + done.stderr
    lists = []
    for path in poolproof.folder.glob("*.ids"):
        lists.append(path.read_text().split()[1:])
        path.unlink()
    return lists


def followers_in_place(lists):
    count = 0
    for ids in lists:
        for last, name in zip([None, *ids], ids, strict=False):
            head, _, step = name.partition(".then")
            if step:
                assert last == (head if step == "1" else f"{head}.then{int(step) - 1}")
                count += 1
    return count


@pytest.mark.parametrize("options", [["-j3"], ["--shard", "2/3"], ["--max-cases", "400", "-j2"]])
@pytest.mark.parametrize("from_file", [False, True])
def test_a_generated_sequence_stays_whole(poolproof, options, from_file):
    selection = SELECTION
    if from_file:
        profile = poolproof.write("p.json", {"features": ["instance"]})
        poolproof("generate", *SELECTION, "--profile", profile, "-o", "cases.jsonl")
        selection = ["--cases", "cases.jsonl"]
    assert followers_in_place(heard(poolproof, *selection, *options)) >= 4


@pytest.mark.parametrize("options", [["-j3"], ["--shard", "1/2"], ["--max-cases", "100", "-j2"]])
def test_the_cases_of_one_instance_stay_together(poolproof, options):
    names = [f"m{model}" + f".then{step}" * (step > 0) for model in range(20) for step in range(3)]
    cases = [poolproof.case(name) | {"instance": name.partition(".")[0]} for name in names]
    lists = heard(poolproof, "--cases", poolproof.write("cases.jsonl", *cases), *options)
    assert followers_in_place(lists) == (20 if "--shard" in options else 40)


def test_a_budget_ends_inside_a_sequence(poolproof):
    cases = [poolproof.case(f"c{number}") | {"instance": "a"} for number in range(30)]
    file = poolproof.write("cases.jsonl", *cases)
    assert heard(poolproof, "--cases", file, "--max-cases", "7") == [[f"c{n}" for n in range(7)]]


def test_a_backend_that_does_not_list_instances_gets_twins_and_no_instance(poolproof):
    done = poolproof.judged("run", *SELECTION, *poolproof.mock("hello={}", "record"))
    sent = [json.loads(line) for line in poolproof.read("sent.jsonl").splitlines()]
    assert any(".twins." in case["id"] for case in sent)
    assert not any("instance" in case for case in sent)
    assert any("instance" in gap for gap in done.report["not_tested"])


@pytest.mark.parametrize("name", [7, "", ["a"]])
def test_an_instance_is_a_name(poolproof, name):
    done = poolproof("eval", poolproof.write("c.jsonl", poolproof.case("a") | {"instance": name}))
    assert done.returncode == 2
    assert "instance is" in done.stderr


@pytest.mark.parametrize(
    ("key", "value", "advice"),
    [
        ("instanse", "a", "did you mean instance?"),
        ("after", [{"op": "Relu"}], "only stand in before"),
    ],
)
def test_a_key_that_would_be_ignored_is_refused(poolproof, key, value, advice):
    done = poolproof("eval", poolproof.write("c.jsonl", poolproof.case("a") | {key: value}))
    assert done.returncode == 2
    assert advice in done.stderr


def test_shards_merge_where_only_the_hello_lists_the_features(poolproof):
    selection = [*SELECTION, "--level", "smoke"]
    backend = poolproof.mock('hello={"features":["instance","before"]}')
    whole = poolproof.judged("run", *selection, *backend)
    for part in "12":
        poolproof("run", *selection, "--shard", f"{part}/2", "--results", part, *backend)
    assert '"instance"' in poolproof("generate", *selection, "--as-for", "1", "-o", "-").stdout
    poolproof("generate", *selection, "--as-for", "1", "-o", "cases")
    merged = poolproof.judged("verify", "cases", "1", "2")
    assert merged.returncode == 0
    assert merged.report["suite"]["digest"] == whole.report["suite"]["digest"]


def test_a_baseline_is_asked_again_with_the_features_of_the_hello(poolproof):
    keys = {"features": ["strides"], "profile": {"ops": ["MaxPool"], "dtypes": ["float32"]}}
    selection = ["--dialect", "onnx", "--level", "smoke", "--no-shrink"]
    backend = poolproof.mock(f"hello={json.dumps(keys)}", "channels=3", "record")
    poolproof("run", *selection, "--write-waivers", "w.json", *backend)
    poolproof.sent()
    poolproof("run", *selection, "--waivers", "w.json", "--seed", "5", *backend)
    assert any(".strided." in name and "seed" not in name for name in poolproof.sent())
