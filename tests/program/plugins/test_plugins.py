"""Plugins on the host, and the same sources under the exported harness."""

import json
import shlex
from pathlib import Path

import pytest
from plugin_kit import HARNESS, export, plugin, run_harness

CLAIMS = {"dialects": ["onnx"], "ops": ["MaxPool"], "dtypes": ["float32"], "spatial_axes": [2]}
CLAIMS |= {"max_outputs": 1}


def example(poolproof, *edits):
    """The manual's plugin, with some of its text replaced."""
    text = (poolproof.root / "docs/examples/plugin.c").read_text()
    for old, new in edits:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return poolproof.write("kernel.c", text)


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


def test_the_librarys_own_shape_function_conforms_in_every_dialect(poolproof):
    sources = "-DINFERS_SHAPES=1", *forwarding(poolproof, "PP_LAYOUT_ROW_MAJOR")
    selection = "--level", "smoke", "--dtype", "float32"
    claims = "--profile", poolproof.write("claims", {"shape_inference": True})
    export(poolproof, *selection, *claims, "--budget", "400K")
    kernel = plugin(poolproof, "-Wl,-Bsymbolic", *sources)
    for done in poolproof.judged("run", *selection, *kernel), run_harness(poolproof, *sources):
        assert done.returncode == 0, done.stdout
        assert "the refusal of invalid input" not in done.report["not_tested"]
        assert "shape inference without data" not in done.report["not_tested"]


DONE = "    return PP_PLUGIN_DONE;"
X = "((volatile float *)call->input.data)"


@pytest.mark.parametrize(
    ("statement", "symptom", "words"),
    [
        (
            "*y = 0;",
            "stray-write",
            "wrote past the end of output: at offset 8, outside its 8 bytes",
        ),
        (
            "y[-3] = 0;",
            "stray-write",
            "wrote before the start of output: at offset -4, outside its 8",
        ),
        ("y[100000] = 0;", "stray-write", "wrote past the end of output"),
        (
            f"(void){X}[6];",
            "stray-read",
            "read past the end of input: at offset 24, outside its 24",
        ),
        (
            f"(void){X}[-1];",
            "stray-read",
            "read before the start of input: at offset -4, outside its 24",
        ),
        (f"{X}[1] = 2;", "stray-write", "wrote to input: at offset 4, inside its 24"),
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
    export(poolproof, "--cases", cases)
    assert run_harness(poolproof, example(poolproof)).counts == {"pass": 1}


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


def test_a_type_that_the_suite_lacks_is_named_by_every_shard_and_by_verify(poolproof):
    claims = CLAIMS | {"dtypes": ["int8", "uint32"]}
    selection = ["--level", "smoke", "--profile", poolproof.write("claims", claims)]
    poolproof("generate", *selection, "-o", "cases")
    for done in (
        poolproof("run", "--backend", "ref", *selection, "--results", "results"),
        poolproof("run", "--backend", "ref", *selection, "--shard", "2/5"),
        poolproof("verify", "cases", "results"),
    ):
        assert done.returncode == 2
        assert "type uint32, which the profile claims" in " ".join(done.stdout.split())
    assert poolproof("run", "--backend", "ref", *selection, "--dtype", "int8").returncode == 0


def test_a_fault_at_a_listed_kernel_is_found_and_repeats(poolproof):
    claims = CLAIMS | {"attributes": {"MaxPool": {"kernel_shape": [[2, 2], [14, 14]]}}}
    run = ["run", "--level", "smoke", "--profile", poolproof.write("claims", claims)]
    assert poolproof(*run, *plugin(poolproof, example(poolproof))).returncode == 0

    fault = "if (call->pool->axis[0].kernel == 14) { return PP_PLUGIN_REJECTED; }"
    kernel = plugin(poolproof, example(poolproof, (DONE, fault + DONE)))
    done, side_by_side = (poolproof.judged(*run, *kernel, "-j", jobs) for jobs in (1, 2))
    assert done.returncode == 1
    assert done.counts == side_by_side.counts
    repeat = done.report["findings"][0]["repeat"]
    assert "kernel_shape=14x14" in repeat
    assert poolproof.call("env", *shlex.split(repeat)).returncode == 1


def test_the_harness_carries_every_operator(poolproof):
    count = export(poolproof, "--level", "smoke", "--dtype", "float32", "--budget", "200K")
    done = run_harness(poolproof, *forwarding(poolproof, "PP_LAYOUT_CHANNELS_LAST"))
    assert (done.returncode, done.counts) == (0, {"pass": count}), done.stdout
    assert done.report["backend"]["name"] == 'a "quoted" name'
    assert len(done.report["operators"]) > 50


def forwarding_then(poolproof, statement):
    """The forwarding plugin, which then does something more."""
    text = (poolproof.here / "forwarding_plugin.c").read_text().replace(DONE, statement + DONE)
    layout, _, *libraries = forwarding(poolproof, "PP_LAYOUT_ROW_MAJOR")
    return [layout, poolproof.write("kernel.c", text), *libraries]


def harness_line(poolproof, *sources):
    """The log's one result, after checking that verify finds what it says."""
    done = run_harness(poolproof, *sources)
    result = json.loads(poolproof.call("./harness").stdout.split("\n")[-2])
    assert done.returncode == 1
    assert [finding["symptom"] for finding in done.report["findings"]] == [result["symptom"]]
    return result["symptom"], result["error"]


def write(tensor, first, count, value=0):
    data = f"((volatile unsigned char *)call->{tensor}.data)"
    return f"for (int i = 0; i < {count}; i++) {{ {data}[{first} + i] = {value}; }}"


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (write("output", 8, 3), "past the end of output: at offset 8, outside its 8"),
        (write("output", -3, 3), "before the start of output: at offset -1, outside its 8"),
        (write("output", 39, 1), "past the end of output: at offset 39, outside its 8"),
        # The value of the first canary.
        (write("output", 8, 1, 0x38), "past the end of output: at offset 8, outside its 8"),
        (write("output", -90, 90), "before the start of output: at offset -1, outside its 8"),
        (write("indices", 16, 3), "past the end of indices: at offset 16, outside its 16"),
        (write("indices", -48, 48), "before the start of indices: at offset -1, outside its 16"),
        (write("input", -1, 1), "before the start of input: at offset -1, outside its 12"),
        (write("input", 5, 1, 1), "to input: at offset 5, inside its 12"),
    ],
)
def test_the_harness_sees_a_stray_write(poolproof, statement, words):
    export(poolproof, "--cases", poolproof.write("cases", poolproof.case("a") | {"outputs": 2}))
    found = harness_line(poolproof, *forwarding_then(poolproof, statement))
    assert found == ("stray-write", f"wrote {words} bytes")


def leaving(poolproof, tensor, cell):
    """The forwarding plugin, but one cell ends as it began."""
    kind = "float" if tensor == "output" else "int64_t"
    place = f"(({kind} *)call->{tensor}.data)[{cell}]"
    sources = forwarding_then(poolproof, f"{place} = before;")
    start = "    static int64_t wide"
    poolproof.write(
        "kernel.c", poolproof.read("kernel.c").replace(start, f"{kind} before = {place};{start}")
    )
    return sources


@pytest.mark.parametrize("tensor", ["output", "indices"])
@pytest.mark.parametrize("cell", [0, 1])
def test_only_a_cell_that_is_judged_must_be_written(poolproof, tensor, cell):
    """The first window holds only padding, and the second a cell of the input."""
    cases = poolproof.write("cases", poolproof.case("a", pads=[2, 0]) | {"outputs": 2})
    sources = leaving(poolproof, tensor, cell)
    export(poolproof, "--cases", cases)
    on_host = poolproof.judged(
        "run", "--cases", cases, *plugin(poolproof, "-Wl,-Bsymbolic", *sources)
    )
    if cell == 0:
        assert on_host.counts == run_harness(poolproof, *sources).counts == {"pass": 1}
        return
    assert [finding["symptom"] for finding in on_host.report["findings"]] == ["missing-write"]
    assert harness_line(poolproof, *sources) == (
        "missing-write",
        f"left cell 1 of {tensor} as it was",
    )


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
    board = poolproof.root / "docs/examples/cmsis"
    compiler = ["arm-none-eabi-gcc", "-mcpu=cortex-m3", "-Os", "-ffreestanding", "-nostdlib"]
    compiler += ["-std=c99", "-Wall", "-Wextra", "-Werror"]
    sources = [*HARNESS, board / "start.c", example(poolproof, *edits)]
    linking = ["-Wl,--defsym=flash_size=80K,--defsym=ram_size=8K", "-T", board / "link.ld"]
    built = poolproof.call(*compiler, *linking, *sources, "-lgcc", "-o", "image")
    assert built.returncode == 0, built.stderr

    poolproof.call(*compiler, "-Iv", "-c", "v/vectors.c")
    text, data, bss = poolproof.call("arm-none-eabi-size", "vectors.o").stdout.split()[6:9]
    assert 32 << 10 < int(text) + int(data) <= 64 << 10
    assert int(bss) <= 4096 + 2 * 72 + 4096 // 4 // 8  # tensors, canaries, a bit a cell

    qemu = ["qemu-system-arm", "-M", "mps2-an385", "-display", "none", "-nic", "none"]
    ran = poolproof.call(*qemu, "-semihosting", "-serial", "file:log", "-kernel", "image")
    assert ran.returncode == 0, ran.stderr
    done = poolproof.judged("verify", "v/cases.jsonl", "log")
    assert sum(done.counts.values()) == count > 50
    assert set(done.counts) == ({"pass", "fail"} if faulty else {"pass"}), done.stdout


@pytest.mark.parametrize(
    ("listed", "function", "status"),
    [(False, "pp_pool_shape", 0), (True, "pp_pool_shape", 1), (True, "pp_pool_partial_shape", 0)],
)
def test_a_shape_function_meets_unknown_sizes_only_if_listed(poolproof, listed, function, status):
    text = (poolproof.here / "forwarding_plugin.c").read_text().replace("pp_pool_shape", function)
    source = poolproof.write("kernel.c", "#include <poolproof/unknown.h>\n" + text)
    layout, _, *libraries = forwarding(poolproof, "PP_LAYOUT_ROW_MAJOR")
    kernel = plugin(poolproof, "-DINFERS_SHAPES=1", "-Wl,-Bsymbolic", layout, source, *libraries)
    profile = poolproof.write("claims", {"features": ["unknown_sizes"] if listed else []})
    selection = "--level", "smoke", "--op", "MAX_POOL_2D,MEAN", "--dtype", "float32"
    done = poolproof.judged("run", *selection, "--profile", profile, *kernel)
    assert done.returncode == status, done.stdout
    assert any("unknown_sizes" in gap for gap in done.report["not_tested"]) != listed
