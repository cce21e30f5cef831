"""The keys `strides` and `offset`."""

import json

import pytest

PLANE = {"dtype": "float32", "shape": [1, 1, 2, 2], "data": [1, 9, 2, 3]}


def case(**keys):
    head = {"id": "a", "dialect": "pytorch", "op": "max_pool2d", "outputs": 2}
    return head | {"attributes": {"kernel_size": 2}, "inputs": [PLANE | keys]}


@pytest.mark.parametrize("path", ["ref", "fast"])
@pytest.mark.parametrize(
    "keys",
    [
        {"strides": [4, 4, 1, 2]},
        {"offset": 3},
        {"strides": [0, 77, 7, 2], "offset": 1},
        {"strides": [0, 0, 0, 1], "data": [1, 9, 1, 9]},
        {"strides": [0, 0, 1, 1], "data": [1, 9, 9, 3]},
    ],
)
def test_a_view_has_the_answer_of_the_dense_case(poolproof, path, keys):
    done = poolproof("eval", "--path", path, poolproof.write("cases", case(**keys)))
    assert [each["data"] for each in json.loads(done.stdout)["outputs"]] == [[9], [1]]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"strides": [2, 2]}, "strides is [2,2]; it must be a list of 4 strides in memory"),
        ({"strides": 2}, "strides is 2; it must be a list"),
        ({"strides": [4, 4, -2, 1]}, "strides[2] is -2; it must be a whole number"),
        ({"offset": 0.5}, "offset is 0.5; it must be a whole number"),
        ({"strides": [2**63 - 1, 4, 2, 1]}, "strides[0] is 9223372036854775807 elements"),
        ({"strides": [4, 4, 2**26, 1]}, "strides and offset span 67108866 elements"),
        ({"strides": [4, 4, 0, 1]}, "strides put cells [0,0,0,0] and [0,0,1,0] in one place"),
        ({"offset": 1, "data": None}, "offset is 1; it must be left out where there is neither"),
    ],
)
def test_a_bad_view_is_named(poolproof, keys, words):
    done = poolproof("eval", poolproof.write("cases", case(**keys)))
    assert (done.returncode, done.stdout) == (2, "")
    assert f"cases:1: inputs[0].{words}" in done.stderr


def test_an_output_has_no_strides(poolproof):
    result = poolproof.result("a")
    result["outputs"][0]["strides"] = [2, 2, 1]
    done = poolproof("verify", poolproof.cases("a")[1], poolproof.write("results", result))
    assert done.returncode == 1
    assert "outputs[0].strides is only for inputs" in " ".join(done.stdout.split())


def test_a_case_keeps_its_view_when_it_is_written(poolproof):
    cases = "--cases", poolproof.write("cases", case(offset=3))
    [x] = json.loads(poolproof("generate", *cases).stdout)["inputs"]
    assert (x["strides"], x["offset"]) == ([4, 4, 2, 1], 3)
    assert poolproof("generate", *cases, "--format", "npy", "-o", "npy").returncode == 0
    [x] = json.loads(poolproof.read("npy/a/case.json"))["inputs"]
    assert (x["strides"], x["offset"]) == ([4, 4, 2, 1], 3)


def test_the_digest_tells_views_apart(poolproof):
    suites = [
        poolproof.judged("run", "--backend", "ref", "--cases", poolproof.write("cases", each))
        for each in (case(), case(offset=1), case(strides=[4, 4, 1, 2]))
    ]
    assert len({json.dumps(done.report["suite"]) for done in suites}) == 3
