"""Plugins on the host, and the same sources under the exported harness."""

import json
from pathlib import Path

import pytest

HARNESS = ["-Iv", "v/harness.c", "v/vectors.c"]
CLAIMS = {"dialects": ["onnx"], "ops": ["MaxPool"], "dtypes": ["float32"], "spatial_axes": [2]}
CLAIMS |= {"max_outputs": 1}


def example(poolproof, *edits):
    """The manual's plugin, with some of its text replaced."""
    text = (poolproof.root / "docs/examples/plugin.c").read_text()
    for old, new in edits:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return poolproof.write("kernel.c", text)


def plugin(poolproof, *words):
    poolproof.compile("-shared", "-fPIC", f"-I{poolproof.root}/include", *words, "-o", "kernel.so")
    return ["--plugin", "kernel.so"]


def forwarding(poolproof, layout):
    library = Path(poolproof.program).parent / ".libs/libpoolproof.a"
    return [f"-DLAYOUT={layout}", poolproof.here / "forwarding_plugin.c", library, "-lm"]


def square(poolproof):
    case = poolproof.case("a", kernel_shape=[2, 2])
    case["inputs"] = [{"dtype": "float32", "shape": [1, 1, 2, 3], "data": [1, 2, 3, 4, 5, 6]}]
    return ["--cases", poolproof.write("square.jsonl", case)]


def test_the_manuals_plugin_conforms(poolproof):
    done = poolproof.judged("run", "--level", "smoke", *plugin(poolproof, example(poolproof)))
    assert done.returncode == 0, done.stdout
    assert done.report["backend"] == {"name": "example kernel", "version": "1.0"}
    assert set(done.counts) == {"pass", "unjudged"}
    assert "the refusal of invalid input" in done.report["not_tested"]
    assert "shape inference without data" in done.report["not_tested"]


@pytest.mark.parametrize("layout", ["PP_LAYOUT_ROW_MAJOR", "PP_LAYOUT_CHANNELS_LAST"])
def test_every_operator_is_resolved_in_either_layout(poolproof, layout):
    kernel = plugin(poolproof, "-Wl,-Bsymbolic", *forwarding(poolproof, layout))
    done = poolproof.judged("run", "--level", "smoke", "--dtype", "float32,int8", *kernel)
    assert done.returncode == 0, done.stdout
    passed = {row["op"] for row in done.report["operators"] if row["counts"]["pass"]}
    assert passed >= {"LpPool", "MaxUnpool", "RoiAlign", "Col2Im", "unfold", "col2im"}
    assert passed >= {"AVERAGE_POOL_2D", "avg_pool2d_backward", "_roi_pool_backward"}


DONE = "    return PP_PLUGIN_DONE;"
X = "((volatile float *)call->input.data)"


@pytest.mark.parametrize(
    ("statement", "symptom", "words"),
    [
        ("*y = 0;", "stray-write", "wrote past the end of output: byte 8 of 8"),
        ("y[-3] = 0;", "stray-write", "wrote before the start of output: byte -4 of 8"),
        ("y[100000] = 0;", "stray-write", "wrote past the end of output"),
        (f"(void){X}[6];", "stray-read", "read past the end of input: byte 24 of 24"),
        (f"(void){X}[-1];", "stray-read", "read before the start of input: byte -4 of 24"),
        (f"{X}[1] = 2;", "stray-write", "wrote to input: byte 4 of 24"),
        ('printf("tile 3"); raise(SIGSEGV);', "crash", "signal 11"),
    ],
)
def test_a_stray_access_is_a_finding(poolproof, statement, symptom, words):
    headers = ("#include <math.h>", "#include <math.h>\n#include <signal.h>\n#include <stdio.h>")
    kernel = plugin(poolproof, example(poolproof, headers, (DONE, statement + DONE)))
    done = poolproof("run", *square(poolproof), *kernel, "--results", "kept")
    assert done.returncode == 1
    result = json.loads(poolproof.read("kept").splitlines()[1])
    assert result["symptom"] == symptom
    assert words in result["error"]
    assert symptom != "crash" or "tile 3" in done.stdout


def test_a_missing_write_is_a_finding(poolproof):
    kernel = plugin(poolproof, example(poolproof, ("ox < size[3]", "ox < size[3] / 4 * 4")))
    [finding] = poolproof.judged("run", *square(poolproof), *kernel).report["findings"]
    assert (finding["kind"], finding["symptom"]) == ("memory", "missing-write")


def test_a_result_that_equals_the_filling_is_not_a_missing_write(poolproof):
    case = poolproof.case("a", kernel_shape=[1, 1])
    case["inputs"] = [{"dtype": "float32", "shape": [1, 1, 1, 2], "bytes": "SUlJScfHx8c="}]
    cases = poolproof.write("cases", case)
    assert (
        poolproof("run", "--cases", cases, *plugin(poolproof, example(poolproof))).returncode == 0
    )


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("= PP_PLUGIN_VERSION", "= 9"), "interface_version is 9"),
        (("pp_plugin poolproof_plugin", "pp_plugin other"), "does not define poolproof_plugin"),
        (("= PP_LAYOUT_CHANNELS_LAST", "= 5"), "layout is 5"),
        ((": 1}", ": 1"), "its profile"),
        ((DONE, "int absent(void); return absent();"), "undefined symbol: absent"),
    ],
)
def test_a_bad_plugin_is_refused(poolproof, edit, cause):
    done = poolproof("run", *plugin(poolproof, example(poolproof, edit)))
    assert done.returncode == 2
    assert cause in done.stderr


def export(poolproof, *words):
    done = poolproof("generate", "--format", "c", "-o", "v", *words)
    assert done.returncode == 0, done.stderr
    return len(poolproof.read("v/cases.jsonl").splitlines())


def run_harness(poolproof, *sources):
    poolproof.compile("-O0", *HARNESS, "v/harness_main.c", *sources, "-o", "harness")
    return poolproof.judged(
        "verify", "v/cases.jsonl", "-", stdin=poolproof.call("./harness").stdout
    )


def test_the_harness_carries_every_operator(poolproof):
    count = export(poolproof, "--level", "smoke", "--dtype", "float32", "--budget", "200K")
    done = run_harness(poolproof, *forwarding(poolproof, "PP_LAYOUT_CHANNELS_LAST"))
    assert (done.returncode, done.counts) == (0, {"pass": count}), done.stdout
    assert done.report["backend"]["name"] == 'a "quoted" name'
    assert len(done.report["operators"]) > 50


def test_an_id_stays_text_in_the_vectors(poolproof):
    square(poolproof)
    case = json.loads(poolproof.read("square.jsonl")) | {"id": '*/ "; ??/ \\ \n é'}
    export(poolproof, "--cases", poolproof.write("cases", case))
    assert run_harness(poolproof, example(poolproof)).counts == {"pass": 1}


def test_a_budget_that_holds_nothing_is_refused(poolproof):
    done = poolproof("generate", *square(poolproof), "--format", "c", "-o", "v", "--budget", "100")
    assert (done.returncode, "fits in 100 bytes" in done.stderr) == (2, True)
    assert not (poolproof.folder / "v").exists()


@pytest.mark.parametrize("faulty", [False, True])
def test_the_harness_runs_on_a_cortex_m(poolproof, faulty):
    count = export(poolproof, "--profile", poolproof.write("claims", CLAIMS), "--budget", "64K")
    edits = [("#include <math.h>", ""), ("-INFINITY", "0" if faulty else "-__builtin_inff()")]
    board = poolproof.here / "cortex_m"
    compiler = ["arm-none-eabi-gcc", "-mcpu=cortex-m3", "-Os", "-ffreestanding", "-nostdlib"]
    compiler += ["-std=c99", "-Wall", "-Wextra", "-Werror"]
    sources = [*HARNESS, board / "start.c", example(poolproof, *edits)]
    built = poolproof.call(*compiler, "-T", board / "link.ld", *sources, "-lgcc", "-o", "image")
    assert built.returncode == 0, built.stderr

    poolproof.call(*compiler, "-Iv", "-c", "v/vectors.c")
    text, data, bss = poolproof.call("arm-none-eabi-size", "vectors.o").stdout.split()[6:9]
    assert 32 << 10 < int(text) + int(data) <= 64 << 10
    assert int(bss) <= 4 << 10

    qemu = ["qemu-system-arm", "-M", "mps2-an385", "-display", "none", "-nic", "none", "-no-reboot"]
    ran = poolproof.call(*qemu, "-serial", "file:log", "-kernel", "image")
    assert ran.returncode == 0, ran.stderr
    done = poolproof.judged("verify", "v/cases.jsonl", "log")
    assert sum(done.counts.values()) == count > 50
    assert set(done.counts) == ({"pass", "fail"} if faulty else {"pass"}), done.stdout
