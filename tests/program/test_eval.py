import base64
import json
import struct

import pytest


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("path", ["ref", "fast"])
def test_computes_a_case(poolproof, path):
    case = poolproof.case("a", [1, 5, "-inf"]) | {"outputs": 2}
    done = poolproof("eval", "--path", path, poolproof.write("cases.jsonl", case))
    assert done.returncode == 0
    [answer] = answers(done)
    assert [output["data"] for output in answer["outputs"]] == [[5, 5], [1, 1]]


def test_writes_bytes_on_request(poolproof):
    [answer] = answers(poolproof("eval", "--bytes", "-", stdin=json.dumps(poolproof.case("a"))))
    assert base64.b64decode(answer["outputs"][0]["bytes"]) == struct.pack("<2f", 5, 5)


def test_a_refusal_is_an_answer(poolproof):
    done = poolproof("eval", "-", stdin=json.dumps(poolproof.case("a", strides=[0])))
    assert done.returncode == 0
    assert answers(done)[0]["status"] == "rejected"


def test_a_malformed_case_is_located_and_the_rest_are_answered(poolproof):
    short = poolproof.case("b")
    short["inputs"][0]["data"].pop()
    name = poolproof.write("x.jsonl", poolproof.case("a"), short, "{oops", poolproof.case("d"))
    done = poolproof("eval", name)
    assert done.returncode == 2
    assert [answer["id"] for answer in answers(done)] == ["a", "d"]
    assert "x.jsonl:2: inputs[0].data has 2 values" in done.stderr
    assert "x.jsonl:3: " in done.stderr


def test_a_convention_decides_an_open_question(poolproof):
    case = json.dumps(poolproof.case("a", [1, "nan"]))
    assert answers(poolproof("eval", "-", stdin=case))[0]["outputs"][0]["data"] == ["nan"]
    skipped = poolproof("eval", "--convention", "nan-skipped", "-", stdin=case)
    assert answers(skipped)[0]["outputs"][0]["data"] == [1]


def test_explain_shows_windows_values_and_rules(poolproof):
    done = poolproof("explain", "a", *poolproof.cases("b", "a"))
    assert done.returncode == 0
    assert "kernel_shape=[2]" in done.stdout
    assert "[0,0,1] is 5, from [0,0,1]=5 [0,0,2]=2" in done.stdout
    assert "MAX-VALUE: The result is a copy of one tap" in done.stdout


def test_explain_rebuilds_a_case_of_every_operator(poolproof):
    cases = answers(poolproof("generate", "--level", "smoke", "--seed", "3"))
    for case in {(case["dialect"], case["op"]): case for case in cases}.values():
        done = poolproof("explain", case["id"])
        assert done.returncode == 0, done.stderr
        assert f"{case['dialect']} {case['op']}" in done.stdout
        assert f"class       {case['class']}" in done.stdout


def test_lost_output_is_an_error(poolproof):
    poolproof.cases("a")
    done = poolproof.call("sh", "-c", '"$0" eval cases.jsonl >/dev/full', poolproof.program)
    assert done.returncode == 2
    assert "No space left" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Usage"),
        ("judge", "no command 'judge'"),
        ("eval", "one file"),
        ("eval absent.jsonl", "absent.jsonl"),
        ("eval --path slow -", "ref or fast"),
        ("eval --convention bold -", "nan-skipped"),
        ("explain nonsense", "nonsense"),
        ("run --colour", "--colour"),
        ("run ./backend", "follows --"),
        ("run --", "no command"),
        ("run --backend ref -- cat", "only one of"),
        ("run --backend ref --backend-option a=b", "adapter"),
        ("run --backend-option a=b", "no option"),
        ("run --level huge", "huge"),
        ("run --dialect onix", "onix"),
        ("run --dialect=", "dialect"),
        ("run --op Conv", "Conv"),
        ("run --seed -1", "--seed"),
        ("run --shard 3/2", "3/2"),
        ("run --jobs 0", "--jobs"),
        ("run --timeout nan", "--timeout"),
        ("run --timeout 5s", "--timeout"),
        ("run --cases /dev/null", "no case"),
        ("run --profile absent.json", "absent.json"),
        ("run --json absent/report.json", "cannot write absent/report.json"),
        ("run --json r --html r", "named twice"),
        ("run -- ./absent", "absent"),
        ("generate --format csv", "csv"),
        ("generate --format npy", "--output"),
        ("generate --format c -o v --budget lots", "--budget"),
        ("verify cases.jsonl", "results"),
        ("verify - -", "both"),
    ],
)
def test_misuse_is_explained(poolproof, words, cause):
    done = poolproof(*words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert not list(poolproof.folder.iterdir())


@pytest.mark.parametrize(
    ("op", "data", "expected"),
    [
        ("max_pool1d", [2**53, 2**53 - 1], [2**53]),
        ("max_pool1d", [2**53 + 1, 0], None),
        ("avg_pool1d", [2**50, 2**50 - 1], [2**50 - 1]),
        ("avg_pool1d", [-(2**50), 1], [1 - 2**49]),
        ("avg_pool1d", [2**50 + 1, 0], None),
    ],
)
def test_int64_is_exact_or_declined(poolproof, op, data, expected):
    """TYPE-WIDE"""
    x = {"dtype": "int64", "shape": [1, 2], "data": data}
    case = {"id": "a", "dialect": "pytorch", "op": op, "attributes": {"kernel_size": 2}}
    case |= {"inputs": [x], "outputs": 2 if op == "max_pool1d" else 1}
    [answer] = answers(poolproof("eval", "-", stdin=json.dumps(case)))
    assert answer["status"] == ("ok" if expected else "unsupported")
    assert not expected or answer["outputs"][0]["data"] == expected
