"""Keys of a case that a backend gets only if it lists them, and outputs with their own scale."""

import json
import sys

import pytest

FEATURES = {"features": ["output_quantization"]}
ADVICE = '"features":["output_quantization"]'
AVERAGES = ["--dialect", "onnx", "--op", "GlobalAveragePool", "--level", "smoke"]
# Answers as if the case had no output_quantization, as a backend that predates the key would.
IGNORES_THE_KEY = """
import json, subprocess, sys
for line in sys.stdin:
    case = json.loads(line)
    if "output_quantization" in case:
        x = case["inputs"][0]
        case["output_quantization"] = {"scale": x["scale"], "zero_point": x["zero_point"]}
    print(subprocess.run([sys.argv[1], "eval", "-"], input=json.dumps(case), text=True,
                         capture_output=True).stdout, end="", flush=True)
"""


def glow(**changes):
    """Its answer is 23 and 0."""
    x = {"dtype": "int8", "shape": [1, 1, 4], "scale": 0.5, "data": [10, 40, -6, -20]}
    case = {"id": "q", "dialect": "onnx", "opset": 13, "op": "MaxPool", "inputs": [x]}
    case |= {"attributes": {"kernel_shape": [2], "strides": [2]}}
    return case | {"output_quantization": {"scale": 1, "zero_point": 3}} | changes


def hello(keys):
    return f"hello={json.dumps(keys)}"


def sent_with_the_key(poolproof):
    return poolproof.read("sent.jsonl").count('"output_quantization"')


def test_a_backend_that_lists_nothing_gets_no_such_case_even_after_failing(poolproof):
    maxima = ["--dialect", "onnx", "--op", "MaxPool", "--dtype", "int8", "--level", "smoke"]
    done = poolproof.judged("run", *maxima, *poolproof.mock("hello={}", "record", "no-dilation"))
    assert done.returncode == 1
    assert "It foretold 8 of 8" in done.stdout
    assert sent_with_the_key(poolproof) == 0
    assert any(
        item.startswith("features output_quantization") for item in done.report["not_tested"]
    )


@pytest.mark.parametrize("where", ["hello", "profile in hello", "profile"])
def test_either_the_hello_or_the_profile_lists_it(poolproof, where):
    keys = {"hello": FEATURES, "profile in hello": {"profile": FEATURES}, "profile": {}}[where]
    profile = ["--profile", poolproof.write("p.json", FEATURES)] if where == "profile" else []
    done = poolproof.judged("run", *AVERAGES, *profile, *poolproof.mock(hello(keys), "record"))
    assert done.returncode == 0
    assert sent_with_the_key(poolproof) > 10
    assert not any("output_quantization" in item for item in done.report["not_tested"])


@pytest.mark.parametrize(
    "selection",
    [
        ["--op", "MEAN,QLinearAveragePool"],
        ["--op", "MEAN", "--dtype", "float32,int8"],
        ["--op", "MEAN", "--dtype", "int8"],
        ["--case", "tflite.MEAN.int8.mixed.1"],
        ["--cases", "cases.jsonl"],
    ],
)
def test_what_is_named_and_held_back_leaves_the_run_inconclusive(poolproof, selection):
    poolproof.write("cases.jsonl", poolproof.case("plain"), glow())
    done = poolproof("run", *selection, "--level", "smoke", *poolproof.mock("hello={}", "record"))
    assert done.returncode == 2
    assert ADVICE in done.stdout + done.stderr
    assert sent_with_the_key(poolproof) == 0


@pytest.mark.parametrize(
    ("profile", "status"),
    [({}, 0), ({"ops": ["MEAN", "MAX_POOL_2D"]}, 1), (FEATURES, 1)],
)
def test_a_profile_claims_mean_only_by_name_or_with_the_feature(poolproof, profile, status):
    path = poolproof.write("p.json", {"dialects": ["tflite"]} | profile)
    backend = poolproof.mock(hello(FEATURES), "decline=MEAN")
    assert poolproof("run", "--level", "smoke", "--profile", path, *backend).returncode == status


def test_generate_needs_a_profile_and_verify_judges_what_was_answered(poolproof):
    assert "output_quantization" not in poolproof("generate", *AVERAGES).stdout
    profile = poolproof.write("p.json", FEATURES)
    poolproof("generate", *AVERAGES, "--profile", profile, "-o", "cases.jsonl")
    answers = poolproof("eval", "cases.jsonl").stdout.splitlines()
    assert poolproof("verify", "cases.jsonl", poolproof.write("all", *answers)).returncode == 0

    floats = poolproof.write("floats", *(line for line in answers if ".int8." not in line))
    held_back = poolproof("verify", "cases.jsonl", floats)
    assert (held_back.returncode, ADVICE in held_back.stdout) == (2, True)
    assert poolproof("verify", "--profile", profile, "cases.jsonl", floats).returncode == 1


def test_a_misspelt_feature_is_refused_and_a_later_one_is_not(poolproof):
    misspelt = {"features": ["output_quantisation"]}
    for words in (["--profile", poolproof.write("p", misspelt)], poolproof.mock(hello(misspelt))):
        done = poolproof("run", *AVERAGES, *words)
        assert done.returncode == 2
        assert "did you mean output_quantization?" in done.stderr
    later = poolproof.mock(hello({"features": ["instance"]}))
    assert poolproof("run", *AVERAGES, *later).returncode == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"output_quantization": 2}, "an object with a scale"),
        ({"output_quantization": {"zero_point": 1}}, "output_quantization.scale is missing"),
        ({"output_quantization": {"scale": 0}}, "a finite number above 0"),
        ({"output_quantization": {"scale": 1, "zero_point": 128}}, "within the dtype"),
        ({"output_quantization": {"scale": 1, "zeropoint": 1}}, "did you mean zero_point?"),
        ({"inputs": [{"dtype": "int8", "shape": [1, 1, 2], "data": [1, 2]}]}, "with a scale"),
        ({"output_quantization": None, "output_quantisation": {"scale": 2}}, "did you mean output"),
        ({"output_quantization": None, "y_scale": 2}, "did you mean output_quantization?"),
    ],
)
def test_a_bad_output_quantization_is_named(poolproof, changes, message):
    done = poolproof("eval", poolproof.write("cases.jsonl", glow(**changes)))
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_an_ignored_key_is_named_shrunk_and_reproduced(poolproof):
    backend = [sys.executable, "-S", poolproof.write("old.py", IGNORES_THE_KEY), poolproof.program]
    cases = poolproof.write("cases.jsonl", glow())
    done = poolproof.judged("run", "--cases", cases, "--reproducers", "scripts", "--", *backend)
    [finding] = done.report["findings"]
    assert finding["cause"] == "output-quantization-ignored"
    assert finding["case"]["inputs"][0]["scale"] == 1
    assert "output_quantization" in finding["case"]

    [script] = (poolproof.folder / "scripts").glob("*.py")
    assert "REQUANT-VALUE" in script.read_text()
    assert poolproof.call(sys.executable, script).returncode == 1
    assert poolproof.call(sys.executable, script, poolproof.program, "eval", "-").returncode == 0
