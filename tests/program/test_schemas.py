"""docs/schemas against what the program writes and what it reads."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

FOLDER = Path(__file__).resolve().parents[2] / "docs/schemas"


def close(schema):
    """The schemas let formats grow. Here a key that they do not describe is an error."""
    if schema.get("type") == "object" and "properties" in schema:
        schema.setdefault("additionalProperties", False)
    return schema


SCHEMAS = {path.name: json.loads(path.read_text(), object_hook=close) for path in FOLDER.iterdir()}
REGISTRY = Registry().with_resources((n, Resource.from_contents(s)) for n, s in SCHEMAS.items())


def validator(name):
    return Draft202012Validator(SCHEMAS[f"{name}.schema.json"], registry=REGISTRY)


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_is_well_formed(name):
    Draft202012Validator.check_schema(SCHEMAS[name])


def test_cases_and_results_of_every_operator_fit(poolproof):
    lines = poolproof("generate", "--level", "smoke", "--expected").stdout.splitlines()
    shortest_last = map(json.loads, sorted(lines, key=len, reverse=True))
    cases = {(case["dialect"], case["op"], case["class"]): case for case in shortest_last}.values()
    results = poolproof("eval", poolproof.write("cases.jsonl", *cases)).stdout.splitlines()
    assert len(cases) == len(results) > 100
    for case, result in zip(cases, results, strict=True):
        validator("case").validate(case)
        validator("result").validate(json.loads(result))


def test_a_models_cases_and_report_fit(poolproof):
    words = "--model", poolproof.root / "docs/examples/model.tflite"
    words += "--profile", poolproof.write("profile", {"max_size": 12})
    validator("case").validate(json.loads(poolproof("generate", *words).stdout.splitlines()[1]))
    report = poolproof.judged("run", *words, *poolproof.mock("fault=narrow-average")).report
    assert {layer["verdict"] for layer in report["layers"]} == {"not-tested", "fails"}
    validator("report").validate(report)


def test_a_finding_with_earlier_cases_fits(poolproof):
    words = *poolproof.cases("poison", "a"), *poolproof.mock("late")
    report = poolproof.judged("run", "--no-shrink", *words).report
    assert report["findings"][0]["earlier"]
    validator("report").validate(report)


def test_a_report_with_every_part_fits(poolproof):
    cases = [poolproof.case("a"), poolproof.case("open", [1, "nan"]), poolproof.case("exits")]
    cases.append(poolproof.case("b", op="AveragePool"))
    waiver = {"dialect": "onnx", "op": "LpPool", "cause": "crash", "reason": "r", "owner": "o"}
    files = ["--cases", poolproof.write("c", *cases), "--waivers", poolproof.write("w", waiver)]
    files += ["--profile", poolproof.write("p", {"validates": False})]
    report = poolproof.judged("run", *files, *poolproof.mock("off=AveragePool")).report
    assert all(report[key] for key in ("profile", "conventions", "waivers", "requirements"))
    assert {"element" in finding for finding in report["findings"]} == {True, False}
    validator("report").validate(report)
    assert not validator("report").is_valid(report | {"counts": {"pass": 1}})


X = {"dtype": "float32", "shape": [1, 1, 2], "data": [5, 5]}


@pytest.mark.parametrize(
    ("change", "good"),
    [
        ({"opset": 22.0, "outputs": None, "format": 1}, True),
        ({"inputs": [X | {"data": ["nan", -0.0]}]}, True),
        ({"inputs": [X | {"data": None}]}, True),
        ({"inputs": [X | {"dtype": "int8", "scale": 0.5, "zero_point": -3}]}, True),
        ({"id": ""}, False),
        ({"id": 7}, False),
        ({"format": 2}, False),
        ({"opset": 0}, False),
        ({"outputs": 5}, False),
        ({"attributes": []}, False),
        ({"inputs": [X] * 5}, False),
        ({"inputs": [X | {"dtype": "float"}]}, False),
        ({"inputs": [X | {"shape": [-2]}]}, False),
        ({"inputs": [X | {"data": [[5, 5]]}]}, False),
        ({"inputs": [X | {"bytes": "AACgQAAAoEA="}]}, False),
        ({"inputs": [X | {"layout": "NHWC"}]}, False),
    ],
)
def test_the_schema_and_the_reader_agree_on_a_case(poolproof, change, good):
    case = poolproof.case("a") | change
    assert validator("case").is_valid(case) == good
    assert poolproof("eval", "-", stdin=json.dumps(case)).returncode == (0 if good else 2)


@pytest.mark.parametrize(
    ("result", "good"),
    [
        ({"status": "ok", "outputs": [X]}, True),
        ({"status": "rejected", "error": "no"}, True),
        ({"status": "ok"}, False),
        ({"status": "ok", "outputs": [None]}, False),
        ({"status": "fine"}, False),
    ],
)
def test_the_schema_and_the_reader_agree_on_a_result(poolproof, result, good):
    result = {"id": "a"} | result
    assert validator("result").is_valid(result) == good
    done = poolproof.judged("verify", poolproof.cases("a")[1], poolproof.write("r", result))
    assert ("crash" not in done.counts) == good
