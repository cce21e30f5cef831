"""docs/limits.md. Each request here would take hours or terabytes if it were attempted."""

import json

import pytest

HUGE = 2**40
ONE = {"dtype": "float32", "shape": [1, 1, 1, 1], "data": [1]}


def tensor(dtype, *values, rank=1):
    return {"dtype": dtype, "shape": [1] * (rank - 1) + [len(values)], "data": values}


def answer(poolproof, case, *options):
    done = poolproof("eval", *options, "-", stdin=json.dumps(case))
    return json.loads(done.stdout)


def onnx(op, *inputs, **attributes):
    head = {"id": "a", "dialect": "onnx", "opset": 22, "op": op}
    return head | {"attributes": attributes, "inputs": [ONE, *inputs]}


def pytorch(op, **attributes):
    return onnx(op, **attributes) | {"dialect": "pytorch", "opset": None}


BOX = tensor("float32", 0, 0, 1, 1, rank=2), tensor("int64", 0)
TOO_MUCH = {
    "padding": onnx("MaxPool", kernel_shape=[1, 1], pads=[2**18] * 4),
    "adaptive": pytorch("adaptive_avg_pool2d", output_size=2**19),
    "unfold": pytorch("unfold", kernel_size=2**10, padding=2**11),
    "unpool": onnx("MaxUnpool", tensor("int64", 0, rank=4), kernel_shape=[2**19, 2**19]),
    "samples": onnx("RoiAlign", *BOX, sampling_ratio=2**20),
    "bins": onnx("RoiAlign", *BOX, output_height=2**20),
    "vast box": onnx("RoiAlign", tensor("float32", 0, 0, 4e6, 4e6, rank=2), BOX[1]),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_small_case_that_asks_too_much_is_refused(poolproof, name):
    assert answer(poolproof, TOO_MUCH[name])["status"] == "unsupported"
    cases = poolproof.write("c", TOO_MUCH[name])
    done = poolproof.judged("run", "--cases", cases, *poolproof.mock("record"))
    assert done.counts == {"unjudged": 1}
    assert "c:1: the case is unsupported: " in done.stderr
    assert len(poolproof.read("sent.jsonl").splitlines()) == 1
    assert poolproof("explain", "a", "--cases", cases).returncode == 0


@pytest.mark.parametrize("op", ["MaxPool", "AveragePool", "LpPool"])
def test_a_vast_window_costs_only_its_taps_inside_the_input(poolproof, op):
    case = onnx(op, kernel_shape=[1, HUGE], pads=[0, HUGE - 1, 0, 0])
    for path in "ref", "fast":
        assert answer(poolproof, case, "--path", path)["outputs"][0]["data"] == [1]
    wrong = {"id": "a", "status": "ok", "outputs": [ONE | {"data": [2]}]}
    files = poolproof.write("c", case), poolproof.write("r", wrong)
    assert poolproof.judged("verify", "--html", "page", *files).counts == {"fail": 1}
    assert poolproof("explain", "a", "--cases", "c").returncode == 0


def test_a_shape_alone_has_no_limit(poolproof):
    case = poolproof.case("a") | {"inputs": [{"dtype": "float32", "shape": [1, 1, HUGE]}]}
    assert answer(poolproof, case)["outputs"][0]["shape"] == [1, 1, HUGE - 1]


@pytest.mark.parametrize(
    ("option", "edge"),
    [("--max-nesting", 4), ("--max-tensor", 12), ("--max-work", 4), ("--max-line", None)],
)
def test_an_option_moves_a_limit(poolproof, option, edge):
    text = json.dumps(poolproof.case("a"))
    edge = edge or len(text)
    assert '"ok"' in poolproof("eval", option, edge, "-", stdin=text + "\n").stdout
    done = poolproof("eval", option, edge - 1, "-", stdin=text + "\n")
    assert '"ok"' not in done.stdout
    assert "<stdin>:1: " in done.stderr
    assert f"({option})" in done.stderr


def test_a_limit_can_be_raised(poolproof):
    deep = json.dumps(poolproof.case("a") | {"note": json.loads("[" * 50 + "]" * 50)})
    assert "limit of 32 (--max-nesting)" in poolproof("eval", "-", stdin=deep).stderr
    assert poolproof("eval", "--max-nesting", "1000", "-", stdin=deep).returncode == 0


@pytest.mark.parametrize("value", ["0", "-1", "2G", "2^63", "1.5M", "1MB", ""])
def test_a_bad_limit_is_refused(poolproof, value):
    done = poolproof("eval", f"--max-tensor={value}", "-")
    assert done.returncode == 2
    assert "it must be from 1 to 1024 MiB" in done.stderr


@pytest.mark.parametrize(
    "words", ["eval", "run --cases", "run --waivers", "run --profile", "verify /dev/null"]
)
def test_an_endless_file_is_refused(poolproof, words):
    done = poolproof(*words.split(), "/dev/zero", "--max-line", "1M")
    assert done.returncode == 2
    assert "longer than the limit of 1 MiB (--max-line)" in done.stderr


def test_a_line_of_too_many_values_is_refused(poolproof):
    done = poolproof("eval", "--max-line", "1M", "-", stdin='{"a":[' + "{}," * 10000 + "{}]}")
    assert "too many values" in done.stderr


def test_limits_do_not_change_the_suite(poolproof):
    select = ["generate", "--level", "smoke", "--dialect", "tosa"]
    suites = [poolproof(*select, *more).stdout.splitlines() for more in ([], ["--max-work=1"])]
    usual, limited = ([json.loads(line)["inputs"] for line in suite] for suite in suites)
    assert usual == limited != []
