"""CONFORMS means that values were judged, and by this run."""

import json
from xml.etree import ElementTree

import pytest

SMOKE = ["--level", "smoke", "--dialect", "onnx"]


def last_line(done):
    return done.stdout.splitlines()[-1]


@pytest.mark.parametrize("habit", ["only=empty", "only=first"])
@pytest.mark.parametrize("select", [SMOKE, [*SMOKE, "--op", "MaxPool", "--dtype", "float32"]])
def test_declining_the_values_earns_no_pass(poolproof, habit, select):
    """JUDGE-EVIDENCE, JUDGE-DECLINED"""
    done = poolproof.judged("run", "--junit", "x", *select, *poolproof.mock(habit))
    assert (done.returncode, done.report["verdict"]) == (2, "inconclusive")
    assert done.counts["pass"] > 0
    assert last_line(done).startswith("INCONCLUSIVE")
    assert f"declined {done.counts['unsupported']} of" in last_line(done)
    assert "INCONCLUSIVE" in ElementTree.fromstring(poolproof.read("x")).find(".//error").get(
        "message"
    )


def test_a_whole_operator_may_be_declined(poolproof):
    done = poolproof.judged("run", *SMOKE, *poolproof.mock("decline=LpPool"))
    assert (done.returncode, done.report["doubts"]) == (0, [])
    assert f"declined {done.counts['unsupported']} of" in last_line(done)
    assert "including 1 whole operator" in last_line(done)


def test_an_operator_that_is_named_must_be_tested(poolproof):
    """JUDGE-PROMISED"""
    words = [*SMOKE, "--op", "MaxPool,LpPool", *poolproof.mock("decline=LpPool")]
    done = poolproof.judged("run", *words)
    assert done.returncode == 2
    assert "LpPool" in last_line(done)


@pytest.mark.parametrize("named", [["--op", "MaxPool,LpPool"], ["--profile", "p"]])
def test_generated_cases_carry_what_was_named_to_verify(poolproof, named):
    poolproof.write("p", {"ops": ["MaxPool", "LpPool"]})
    poolproof("generate", *SMOKE, *named, "-o", "c")
    for habit, status in {"decline=LpPool": 2, "decline=Col2Im": 0}.items():
        poolproof("run", "--cases", "c", "--results", "r", *poolproof.mock(habit, "record"))
        done = poolproof("verify", "c", "r")
        assert done.returncode == status
        assert ("not tested: operator LpPool" in last_line(done)) == bool(status)
    assert "promises" not in poolproof.read("sent.jsonl")


def test_a_type_that_is_claimed_must_be_tested(poolproof):
    profile = poolproof.write("p", {"dialects": ["tflite"], "dtypes": ["int8", "uint32"]})
    done = poolproof.judged("run", "--level", "smoke", "--profile", profile)
    assert done.returncode == 2
    assert "uint32" in last_line(done)


def test_shapes_alone_conform_only_where_nothing_else_was_asked(poolproof):
    shapes = poolproof.case("a")
    del shapes["inputs"][0]["data"]
    done = poolproof("run", "--cases", poolproof.write("c", shapes))
    assert done.returncode == 0
    assert "No case had values" in last_line(done)


def test_a_case_that_cannot_be_judged_is_a_doubt(poolproof):
    cases = poolproof.write("c", poolproof.case("a"), poolproof.case("b", op="Softmax"))
    done = poolproof("run", "--cases", cases)
    assert done.returncode == 2
    assert "cannot judge 1" in last_line(done)


@pytest.mark.parametrize(("mean", "status"), [(0.1, 0), (0.10000001, 0), (0.11, 2), (0.2, 1)])
def test_a_bound_that_is_too_wide_is_no_evidence(poolproof, mean, status):
    case = poolproof.case("plane", [0.1] * 1080 * 1920, op="GlobalAveragePool") | {"attributes": {}}
    files = poolproof.write("c", case), poolproof.write("r", poolproof.result("plane", [mean]))
    done = poolproof.judged("verify", *files)
    assert (done.returncode, done.report["too_wide"]) == (status, status == 2)
    assert ("too wide to tell much, such as plane" in done.stdout) == (status == 2)


def test_results_beyond_the_cases_are_counted(poolproof):
    poolproof("run", *poolproof.cases("a", "exits", "killed"), "--results", "r", *poolproof.mock())
    done = poolproof.judged("verify", poolproof.cases("a")[1], "r")
    assert (done.returncode, done.counts, done.report["strays"]) == (2, {"pass": 1}, 2)
    assert "2 results belong to no case" in last_line(done)


@pytest.mark.parametrize(("last", "status"), [((3, 3), 0), ((2, 2), 0), ((3, 2), 1)])
def test_one_case_follows_one_convention(poolproof, last, status):
    """The last window holds 6, a pad and an overhang, so its divisor is 2 or 3."""
    attributes = {"kernel_shape": [3], "strides": [2], "pads": [1, 1]}
    case = poolproof.case(
        "a", [1, 2, 1, 6] * 2, op="AveragePool", ceil_mode=1, count_include_pad=1, **attributes
    )
    result = poolproof.result("a", [1, 3, last[0], 1, 3, last[1]])
    case["inputs"][0]["shape"], result["outputs"][0]["shape"] = [1, 2, 4], [1, 2, 3]
    done = poolproof.judged("verify", poolproof.write("c", case), poolproof.write("r", result))
    assert done.returncode == status
    assert [each["cause"] for each in done.report["findings"]] == ["mixes-conventions"] * status


def test_sums_in_float16_are_a_matter_of_precision(poolproof):
    """2048 + 1 is 2048 in float16, so each 1 is lost: 2048 / 8 for 2055 / 8."""
    case = poolproof.case("a", [2048] + [1] * 7, op="AveragePool", kernel_shape=[8])
    result = poolproof.result("a", [256])
    case["inputs"][0]["dtype"] = result["outputs"][0]["dtype"] = "float16"
    files = poolproof.write("c", case), poolproof.write("r", result)
    done = poolproof.judged("verify", *files)
    [finding] = done.report["findings"]
    assert finding["worst_error"] == "0.389%: 256 for 257"
    assert done.stdout.startswith("1. precision in onnx AveragePool")
    assert "fault" not in done.stdout
    profile = poolproof.write("p", "{" + finding["profile_key"] + "}")
    assert poolproof("verify", "--profile", profile, *files).returncode == 0


FILES = ["--json", "j", "--junit", "x", "--html", "h", "--results", "r"]


@pytest.mark.parametrize(
    "mistake",
    [
        "-- ./absent",
        "-- false",
        "--plugin absent.so",
        "--backend ref --plugin both.so",
        "--profile absent",
        "--waivers absent",
        "--level tiny",
        "--jobs 0",
        "--levle smoke",
        "--write-waivers absent/w",
    ],
)
def test_a_run_that_cannot_start_leaves_no_earlier_verdict(poolproof, mistake):
    cases = poolproof.cases("a")
    assert poolproof("run", *cases, *FILES).returncode == 0
    assert poolproof("run", *cases, *FILES, *mistake.split()).returncode == 2
    assert [path.name for path in poolproof.folder.iterdir()] == ["cases.jsonl"]


@pytest.mark.parametrize("files", [["cases.jsonl", "absent"], ["cases.jsonl"]])
def test_nor_does_verify(poolproof, files):
    poolproof("run", *poolproof.cases("a"), "--json", "real")
    (poolproof.folder / "j").symlink_to("real")
    assert poolproof("verify", "--json=j", *files).returncode == 2
    assert poolproof.read("j") == ""


@pytest.mark.parametrize("words", ["--json r c", "--json c r", "--results r c", "--json r c r"])
def test_a_mistyped_command_removes_no_input(poolproof, words):
    poolproof("run", "--cases", poolproof.write("c", poolproof.case("a")), "--results", "r")
    assert poolproof("verify", *words.split()).returncode == 2
    assert json.loads(poolproof.read("c"))["id"] == "a"
    assert poolproof("verify", "c", "r").returncode == 0


@pytest.mark.parametrize("command", ["--cases - --results r < r", "--results r -- cat r"])
def test_results_replace_neither_standard_input_nor_a_file_of_the_backend(poolproof, command):
    poolproof("run", *poolproof.cases("a"), "--results", "r")
    before = poolproof.read("r")
    done = poolproof.call("sh", "-c", f'"$0" run {command}', poolproof.program)
    assert (done.returncode, poolproof.read("r")) == (2, before)
