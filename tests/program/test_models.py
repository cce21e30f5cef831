"""Each layer's verdict on the manual's model, from `run` and from `generate` and `verify`."""

import base64
import hashlib
import json
import re
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

MODEL = Path(__file__).resolve().parents[2] / "docs/examples/model.tflite"
MAX, AVERAGE, MEAN = "0-MAX_POOL_2D", "1-AVERAGE_POOL_2D", "2-MEAN"
HELLO = 'hello={"name":"mock","features":["output_quantization"]}'
NPU = {"dtypes": ["int8"], "features": ["output_quantization"], "shape_inference": False}


def verdicts(done):
    return {layer["id"]: layer["verdict"] for layer in done.report["layers"]}


def all_conform(**others):
    names = {"max": MAX, "average": AVERAGE, "mean": MEAN}
    return {layer: others.get(name, "conforms") for name, layer in names.items()}


def answered(poolproof, *words):
    """The files for verify, with the reference's answers."""
    poolproof("generate", "--model", MODEL, "--output", "cases", *words)
    return "cases", poolproof.write("results", poolproof("eval", "cases").stdout)


def test_every_report_names_the_model_and_each_layer(poolproof):
    done = poolproof.judged("run", "--model", MODEL, "--html", "page", "--junit", "xml")
    digest = hashlib.sha256(MODEL.read_bytes()).hexdigest()
    assert (done.returncode, verdicts(done)) == (0, all_conform())
    assert done.report["models"] == [{"file": "model.tflite", "sha256": digest, "input_shapes": []}]
    mean = done.report["layers"][2]
    assert (mean["name"], mean["dtype"], mean["output_shape"]) == ("head/mean", "int8", [1, 8])
    assert "scale 0.0625 and zero point -16 to 0.0235294 and -128" in mean["parameters"]
    for text in done.stdout, poolproof.read("page"), poolproof.read("xml"):
        assert digest in text and "stem/max_pool" in text and "3 of 3 layers conform" in text
    shown = (poolproof.root / "docs/models.md").read_text().split("```text\n")[1].split("```")[0]
    assert shown in done.stdout


def test_a_tflite_file_needs_no_package_whatever_its_name(poolproof):
    (poolproof.folder / "net.onnx").write_bytes(MODEL.read_bytes())
    bare = poolproof.folder / poolproof.write("bare", f'#!/bin/sh\nexec {sys.executable} -S "$@"')
    bare.chmod(0o755)
    assert poolproof("run", "--model", "net.onnx", POOLPROOF_PYTHON=str(bare)).returncode == 0


def test_a_file_in_the_working_directory_is_no_module(poolproof):
    poolproof.write("argparse.so", "a plugin")
    assert poolproof("run", "--model", MODEL).returncode == 0


def test_a_sign_off_says_if_the_kernels_were_our_own(poolproof):
    said = "poolproof's own kernels"
    assert said in poolproof("run", "--model", MODEL).stdout.splitlines()[-1]
    assert said not in poolproof("run", "--model", MODEL, *poolproof.mock(HELLO)).stdout


def test_a_lost_column_fails_its_layer_alone(poolproof):
    profile = "--profile", poolproof.write("npu", NPU | {"integer_tolerance": 1})
    words = "--model", MODEL, "--junit", "xml", *profile, *poolproof.mock("fault=narrow-average")
    done = poolproof.judged("run", *words)
    assert (done.returncode, verdicts(done)) == (1, all_conform(average="fails"))
    assert [layer["findings"] for layer in done.report["layers"]] == [[], [1], []]
    [finding] = done.report["findings"]
    assert f"FAILS       finding 1 [{finding['cause']}]" in done.stdout
    assert poolproof.call(*shlex.split(finding["repeat"])).returncode == 1
    tests = ElementTree.fromstring(poolproof.read("xml")).findall(".//*[@classname='model.tflite']")
    assert {test.get("name"): test[0].tag for test in tests} == {
        MAX: "system-out",
        AVERAGE: "failure",
        MEAN: "system-out",
    }


def test_a_waived_layer_says_so(poolproof):
    backend = poolproof.mock(HELLO, "fault=narrow-average")
    poolproof("run", "--model", MODEL, "--write-waivers", "known", *backend)
    done = poolproof.judged("run", "--model", MODEL, "--waivers", "known", *backend)
    assert (done.returncode, verdicts(done)) == (0, all_conform(average="waived"))


@pytest.mark.parametrize(
    ("profile", "habit", "layer", "reason"),
    [
        (NPU | {"ops": ["MAX_POOL_2D", "MEAN"]}, HELLO, 1, 'the profile excludes it with "ops"'),
        (NPU | {"max_size": 12}, HELLO, 0, 'the profile excludes it with "max_size":12'),
        ({}, "hello={}", 2, '"features":["output_quantization"]'),
        ({"features": ["output_quantization"]}, "decline=MEAN", 2, "the backend declined it"),
    ],
)
def test_a_layer_that_is_not_tested_is_no_pass(poolproof, profile, habit, layer, reason):
    words = "--model", MODEL, "--junit", "xml", "--profile", poolproof.write("npu", profile)
    done = poolproof.judged("run", *words, *poolproof.mock(habit, "record"))
    untested = done.report["layers"].pop(layer)
    assert (done.returncode, untested["verdict"]) == (2, "not-tested")
    assert set(verdicts(done).values()) == {"conforms"}
    assert reason in untested["reason"] and reason in done.stdout.splitlines()[-1]
    assert any(each.startswith(untested["id"]) for each in poolproof.sent()) == ("decline" in habit)
    xml = ElementTree.fromstring(poolproof.read("xml"))
    assert reason in xml.find(f".//*[@name='{untested['id']}']/error").get("message")


def test_a_layer_that_the_options_leave_out_is_listed(poolproof):
    done = poolproof.judged("run", "--model", MODEL, "--op", "MAX_POOL_2D,MEAN")
    assert (done.returncode, verdicts(done)) == (0, all_conform(average="not-tested"))
    assert done.report["layers"][1]["reason"] == "the selection leaves it out"


def test_a_budget_gives_each_layer_its_first_case(poolproof):
    done = poolproof.judged(
        "run", "--model", MODEL, "--max-cases", 3, *poolproof.mock(HELLO, "record")
    )
    assert (done.returncode, set(verdicts(done).values())) == (2, {"inconclusive"})
    assert sorted(poolproof.sent()) == [f"{layer}.1" for layer in (MAX, AVERAGE, MEAN)]
    assert "--max-cases 6" in done.stdout.splitlines()[-1]
    done = poolproof.judged("run", "--model", MODEL, "--max-cases", 6)
    assert (done.returncode, done.stdout.count("ran 2 of its 21 cases")) == (0, 3)


def test_the_essential_cases_reach_the_ends_of_the_type(poolproof):
    """The mean's output saturates below a code of -16, and above 80."""
    made = poolproof("generate", "--model", MODEL, "--op", "MEAN", "--max-cases", 2)
    channels = []
    for line in made.stdout.splitlines():
        codes = memoryview(base64.b64decode(json.loads(line)["inputs"][0]["bytes"])).cast("b")
        channels += [set(codes[channel::8]) for channel in range(8)]
    assert {-128} in channels and {127} in channels
    assert any(len(codes) > 1 and max(codes) < -60 for codes in channels)
    assert any(len(codes) > 1 and min(codes) > 60 for codes in channels)


@pytest.mark.parametrize(
    ("case", "status", "verdict"), [(0, 0, "conforms"), (7, 2, "inconclusive")]
)
def test_a_layer_is_unsure_if_a_case_with_values_is_declined(poolproof, case, status, verdict):
    done = poolproof.judged("run", "--model", MODEL, *poolproof.mock(HELLO, f"decline={case}"))
    assert (done.returncode, set(verdicts(done).values())) == (status, {verdict})
    assert ("declined 1 of its cases" in done.stdout.splitlines()[-1]) == (status == 2)


def test_verify_gives_the_layers_that_run_gives(poolproof):
    verified = poolproof.judged("verify", *answered(poolproof))
    ran = poolproof.judged("run", "--model", MODEL)
    assert verified.returncode == 0
    for key in "models", "layers":
        assert verified.report[key] == ran.report[key]


@pytest.mark.parametrize(
    ("profile", "options", "reason"),
    [(NPU | {"max_size": 12}, [], '"max_size":12'), (NPU, ["--max-cases", "2"], "has no case")],
)
def test_verify_knows_of_a_layer_that_has_no_case(poolproof, profile, options, reason):
    files = answered(poolproof, "--profile", poolproof.write("npu", profile), *options)
    done = poolproof.judged("verify", *files)
    [untested] = [layer for layer in done.report["layers"] if layer["verdict"] == "not-tested"]
    assert (done.returncode, reason in untested["reason"]) == (2, True)


def for_a_device(poolproof, budget):
    made = poolproof("generate", "--model", MODEL, "--format=c", "--budget", budget, "--output=v")
    results = poolproof.write("results", poolproof("eval", "v/cases.jsonl").stdout)
    reports = "--html", "page", "--junit", "xml"
    return made.stderr, poolproof.judged("verify", *reports, "v/cases.jsonl", results)


@pytest.mark.parametrize(("budget", "stem"), [("4K", "not-tested"), ("9K", "inconclusive")])
def test_a_devices_budget_says_what_it_holds_and_what_would_do(poolproof, budget, stem):
    """The three inputs take 4608, 1152 and 288 bytes, and each layer needs two cases."""
    said, done = for_a_device(poolproof, budget)
    assert (done.returncode, verdicts(done)[MAX]) == (2, stem)
    enough = re.search(r"--budget (\d+)K", done.report["layers"][0]["reason"])[1]
    assert f"--budget {enough}K would hold enough" in said
    assert for_a_device(poolproof, f"{int(enough) - 1}K")[1].returncode == 2

    said, done = for_a_device(poolproof, f"{enough}K")
    assert (done.returncode, verdicts(done)) == (0, all_conform())
    assert "'stem/max_pool' (MAX_POOL_2D): 2 of its 20 cases fit" in said
    assert [layer["cases"] for layer in done.report["layers"]] == [20, 20, 20]
    for text in done.stdout, poolproof.read("page"), poolproof.read("xml"):
        assert "ran 2 of its 20 cases" in text
    assert re.search(r"cut the run at \d of the layers' 60 cases", done.stdout.splitlines()[-1])

    said, done = for_a_device(poolproof, re.search(r"(\d+K) would hold every case", said)[1])
    assert done.counts == {"pass": 60} and "cut the run" not in done.stdout


@pytest.mark.parametrize(("cases", "status"), [(5, 2), (6, 0)])
def test_verify_knows_what_max_cases_left_out(poolproof, cases, status):
    done = poolproof.judged("verify", *answered(poolproof, "--max-cases", cases))
    assert (done.returncode, "with --max-cases 6" in done.stdout) == (status, status == 2)
    assert f"at {cases} of the layers' 63 cases" in done.stdout.splitlines()[-1]


@pytest.mark.parametrize(("profile", "status"), [(NPU, 1), ({}, 2)])
def test_a_layer_with_a_missing_result_does_not_conform(poolproof, profile, status):
    cases, results = answered(poolproof)
    poolproof.write(results, *poolproof.read(results).strip().splitlines()[:-1])
    done = poolproof.judged("verify", "--profile", poolproof.write("npu", profile), cases, results)
    assert (done.returncode, verdicts(done)) == (status, all_conform(mean="inconclusive"))


def test_files_of_parts_add_up(poolproof):
    parts = [poolproof("generate", "--model", MODEL, "--op", op) for op in ("MEAN", "MAX_POOL_2D")]
    cases = poolproof.write("cases", *(part.stdout.strip() for part in parts))
    done = poolproof.judged("run", "--cases", cases)
    assert (done.returncode, verdicts(done)) == (0, all_conform(average="not-tested"))
    assert [layer["required"] for layer in done.report["layers"]] == [True, False, True]


def test_a_shard_answers_for_its_own_layers(poolproof):
    done = poolproof.judged("run", "--model", MODEL, "--shard", "2/40")
    assert (done.returncode, verdicts(done)) == (0, all_conform(mean="not-tested"))


def test_names_from_a_model_stay_text(poolproof):
    content = MODEL.read_bytes().replace(b"stem/max_pool", b"<b>\x1b[2J&\n\xff</b")
    (poolproof.folder / "<i>").write_bytes(content)
    done = poolproof.judged("run", "--model", "<i>", "--html", "page", "--junit", "xml")
    assert done.returncode == 0 and "\x1b" not in done.stdout
    assert "&lt;b&gt;" in poolproof.read("page") and "<i>" not in poolproof.read("page")
    ElementTree.fromstring(poolproof.read("xml"))


@pytest.mark.parametrize("damage", [{"layer": "9"}, {"sha256": 1}, {"layers": [3]}])
def test_a_damaged_list_of_layers_is_an_error(poolproof, damage):
    case = json.loads(poolproof("generate", "--model", MODEL).stdout.splitlines()[1])
    case["from_model"] |= damage
    done = poolproof("run", "--cases", poolproof.write("cases", case))
    assert (done.returncode, "cases:1: from_model is damaged" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("words", "environment", "message"),
    [
        (["--model", "cut.tflite"], {}, "cut short or damaged: it refers to byte"),
        (["--model", "empty.tflite"], {}, "lacks the identifier TFL3"),
        (["--model", "."], {}, "must be a regular file"),
        (["--model", "absent"], {}, "poolproof: absent: No such file"),
        (["--input-shape", "x=1"], {}, "--input-shape is for the inputs of a --model"),
        (["--model", MODEL], {"POOLPROOF_PYTHON": "absent"}, "--model needs Python"),
    ],
)
def test_names_what_keeps_it_from_reading_a_model(poolproof, words, environment, message):
    (poolproof.folder / "cut.tflite").write_bytes(MODEL.read_bytes()[:500])
    poolproof.write("empty.tflite")
    done = poolproof("run", *words, **environment)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "Traceback" not in done.stderr
