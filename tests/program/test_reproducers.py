"""--reproducers, with mock backends and plugins. tests/peers runs those of real runtimes."""

import html
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

HOSTILE = '*/ """ ``` \\ <b>#x</b>\nraise SystemExit(0) #'


def reproduced(poolproof, *words, verb="run"):
    """The only finding's reproducer."""
    done = poolproof.judged(verb, "--reproducers", "out", *words)
    [finding] = done.report["findings"]
    reproducer = finding["reproducer"]
    reproducer["markdown"] = poolproof.read(f"out/{reproducer['markdown_file']}")
    if script := reproducer["script"]:
        assert script == poolproof.read(f"out/{reproducer['script_file']}")
        assert script in reproducer["markdown"]
        assert len(script.splitlines()) <= 40, script
        assert max(len(line) for line in script.splitlines() if "/" not in line) <= 120, script
    return reproducer


def execute(poolproof, reproducer, *command):
    return poolproof.call(sys.executable, "-IS", f"out/{reproducer['script_file']}", *command)


def right(poolproof):
    return poolproof.program, "eval", "-"


def canned(poolproof, reply):
    """A backend that gives this reply to the case "a", and declines all else."""
    line = json.dumps(reply | {"id": "a"})
    others = 'echo "${line%%,*},\\"status\\":\\"unsupported\\"}"'
    choice = f"""case $line in '{{"id":"a",'* | '{{"id": "a",'*) cat reply ;; *) {others} ;; esac"""
    poolproof.write("canned.sh", f"while read -r line; do {choice}; done")
    poolproof.write("reply", line)
    return "sh", "canned.sh"


def tensor(values, dtype="float32"):
    shape = [1, 1, len(values)]
    return {"dtype": dtype, "shape": shape} | ({} if None in values else {"data": values})


def ok(*outputs):
    return {"status": "ok", "outputs": outputs}


def node(op, x, *others, opset=22, outputs=1, **attributes):
    head = {"id": "a", "dialect": "onnx", "opset": opset, "op": op, "outputs": outputs}
    return head | {"attributes": {"kernel_shape": [2]} | attributes, "inputs": [x, *others]}


def indexed(values, indices):
    return ok(tensor(values), tensor(indices, "int64"))


def row(values, dtype):
    return {"dtype": dtype, "shape": [1, 1, len(values), 1], "data": values}


def tosa(op, x):
    attributes = {"kernel": [1, 2], "stride": [1, 2]}
    return {"id": "a", "dialect": "tosa", "op": op, "attributes": attributes, "inputs": [x]}


E4M3, E5M2 = "float8_e4m3fn", "float8_e5m2"
REFUSAL = {"status": "rejected", "error": "no"}

# A case, the rule that its first wrong answer breaks, wrong answers, and right ones.
TRIALS = {
    "selection": (
        node("MaxPool", tensor([-0.0, "-inf", 0.1])),
        "MAX-VALUE",
        [ok(tensor([0.0, 0.1])), ok(tensor([-0.0])), ok(tensor([-0.0, 0.1], "float64")), REFUSAL],
        [ok(tensor([-0.0, 0.1]))],
    ),
    "rounding": (
        node("AveragePool", tensor([1e8, 1, -1e8, 1]), kernel_shape=[4]),
        "TOL-SUM",
        [ok(tensor([1000])), ok(tensor(["nan"]))],
        [ok(tensor([0])), ok(tensor([0.5]))],
    ),
    "bfloat16": (
        node("AveragePool", tensor([1, 0.1, 3], "bfloat16")),
        None,
        [ok(tensor([0.546875, 1.546875], "bfloat16"))],
        [ok(tensor([0.55, 1.55], "bfloat16"))],
    ),
    "e4m3": (
        tosa("MAX_POOL2D", row([448, 1, 0.002, -1, "nan", 1], E4M3)),
        "MAX-VALUE",
        [ok(row([240, 0.002, "nan"], E4M3)), ok(row([448, 0, "nan"], E4M3))],
        [ok(row([448, 0.002, "nan"], E4M3))],
    ),
    "e5m2": (
        tosa("AVG_POOL2D", row([3, 5, "-inf", 1], E5M2)),
        None,
        [ok(row([6, "-inf"], E5M2)), ok(row([4, -57344], E5M2))],
        [ok(row([4, "-inf"], E5M2)), ok(row([3.1, "-inf"], E5M2))],
    ),
    "int16": (
        tosa("AVG_POOL2D", row([32767, 32765], "int16")),
        None,
        [ok(row([-2], "int16"))],
        [ok(row([32766], "int16"))],
    ),
    "near-a-half": (  # TOL-NEAR-HALF
        tosa("avg_pool2d", row([2, 3, 7, 7], "uint8") | {"scale": 0.5, "zero_point": 1})
        | {"dialect": "pytorch", "attributes": {"kernel_size": [2, 1]}},
        None,
        [ok(row([4, 7], "uint8")), ok(row([1, 7], "uint8")), ok(row([3, 8], "uint8"))],
        [ok(row([2, 7], "uint8")), ok(row([3, 7], "uint8"))],
    ),
    "ties": (
        node("MaxPool", tensor([5, 5, "nan"]), outputs=2),
        "MAX-INDEX",
        [indexed([5, "nan"], [2, 2]), indexed([5, "nan"], [0, 1]), indexed([5, 5], [0, 2])],
        [indexed([5, "nan"], [0, 2]), indexed([5, 5], [1, 1])],
    ),
    "conventions": (
        node("MaxPool", tensor([1, 2, 3]), opset=12, strides=[2], pads=[1, 1], ceil_mode=1),
        "POOL-CEIL",
        [ok(tensor([1])), ok(tensor([1, 2, 0]))],
        [ok(tensor([1, 3])), ok(tensor([1, 3, 77]))],
    ),
    "repeats": (
        node("MaxUnpool", tensor([4, 7]), tensor([1, 1], "int64")),
        "UNPOOL-VALUE",
        [ok(tensor([0, 11, 0]))],
        [ok(tensor([0, 4, 0])), ok(tensor([0, 7, 0]))],
    ),
    "shape-only": (
        node("MaxPool", tensor([None] * 3)),
        "POOL-SIZE",
        [ok(tensor([None] * 3))],
        [ok(tensor([None] * 2))],
    ),
    "invalid": (
        node("MaxPool", tensor([1, 2]), strides=[0]),
        "JUDGE-INVALID",
        [ok(tensor([2])), {"status": "crash"}],
        [REFUSAL],
    ),
    "refused": (
        node("MaxPool", tensor([1, -2], "int8")),
        "JUDGE-VALID",
        [REFUSAL],
        [ok(tensor([1], "int8"))],
    ),
}


@pytest.mark.parametrize("name", TRIALS)
def test_a_script_passes_what_the_judge_passes(poolproof, name):
    case, rule, wrong, allowed = TRIALS[name]
    cases = poolproof.write("cases.jsonl", case)
    backend = canned(poolproof, wrong[0])
    reproducer = reproduced(poolproof, "--cases", cases, "--no-shrink", "--", *backend)
    assert rule in (None, reproducer["rule"])
    for reply, fails in [*((each, True) for each in wrong), *((each, False) for each in allowed)]:
        canned(poolproof, reply)
        judged = poolproof.judged("verify", cases, "reply")
        done = execute(poolproof, reproducer)
        assert bool(judged.report["findings"]) == fails, reply
        assert done.returncode == fails, (reply, done.stdout, done.stderr)
        assert re.search(f"(?s){reproducer['rule']}.*\nexpected: .*\nactual: ", done.stdout)
    assert execute(poolproof, reproducer, *right(poolproof)).returncode == 0


@pytest.mark.parametrize("mishap", ["killed", "hangs", "cut-off", "misnamed"])
def test_a_mishap_is_repeated(poolproof, mishap):
    limits = "--timeout", "1" if mishap == "hangs" else "30"
    words = *poolproof.cases(mishap), "--no-shrink", *limits, *poolproof.mock()
    reproducer = reproduced(poolproof, *words)
    assert execute(poolproof, reproducer).returncode == 1
    assert execute(poolproof, reproducer, *right(poolproof)).returncode == 0


def test_a_large_case_goes_in_a_file_beside_the_script(poolproof):
    case = poolproof.case("a", [i * i % 97 / 7 for i in range(2000)], "AveragePool")
    cases = "--cases", poolproof.write("cases.jsonl", case)
    reproducer = reproduced(poolproof, *cases, "--no-shrink", *poolproof.mock("off=AveragePool"))
    assert reproducer["data_file"] in reproducer["markdown"]
    done = execute(poolproof, reproducer)
    assert done.returncode == 1 and "100.07" in done.stdout and len(done.stdout) < 2000
    assert execute(poolproof, reproducer, *right(poolproof)).returncode == 0


def test_a_backends_words_stay_text(poolproof):
    habits = f"hello={json.dumps({'name': HOSTILE})}", f"refuse={HOSTILE}"
    words = *poolproof.cases(f"../{HOSTILE}"), "--html", "page.html", "--no-shrink"
    reproducer = reproduced(poolproof, *words, *poolproof.mock(*habits))
    done = execute(poolproof, reproducer)
    assert done.returncode == 1 and done.stdout.startswith(HOSTILE[:20])
    assert execute(poolproof, reproducer, *right(poolproof)).returncode == 0
    prose = re.sub(r"(?ms)^(`{3,})\w*\n.*?^\1$", "", reproducer["markdown"]).partition("\n")[2]
    assert not re.search(r"(?<!\\)[<`]|SystemExit\(0\) #", prose), prose
    page = poolproof.read("page.html")
    assert "<b>#x" not in page and reproducer["script"] in html.unescape(page)


def test_only_an_earlier_runs_files_are_removed(poolproof):
    out = poolproof.folder / "out"
    faulty = *poolproof.cases("a"), *poolproof.mock("off=MaxPool")
    first = reproduced(poolproof, *faulty)
    mine = {"01-mine.py": first["script"], "notes.md": "", first["markdown_file"]: "my own"}
    for name, text in mine.items():
        (out / name).write_text(text)
    assert reproduced(poolproof, *faulty)["script_file"] != first["script_file"]
    assert poolproof("run", "--reproducers", "out", *poolproof.cases("a")).returncode == 0
    assert {file.name: file.read_text() for file in out.iterdir()} == mine


@pytest.mark.parametrize("folder", ["cases.jsonl", "cases.jsonl/out", ""])
def test_a_folder_that_cannot_be_written_stops_the_run(poolproof, folder):
    done = poolproof(
        "run", "--reproducers", folder, *poolproof.cases("a"), *poolproof.mock("record")
    )
    assert done.returncode == 2 and "cannot write reproducers in" in done.stderr
    assert not (poolproof.folder / "sent.jsonl").exists()


@pytest.mark.parametrize("cells", [3, 2000])
def test_results_from_elsewhere_get_a_report_with_the_case(poolproof, cells):
    case = poolproof.case("a", range(cells))
    files = poolproof.write("cases.jsonl", case), poolproof.write("r", poolproof.result("a"))
    reproducer = reproduced(poolproof, *files, verb="verify")
    assert reproducer["script"] is None and "There is no script" in reproducer["markdown"]
    data = reproducer["data_file"]
    assert (data is None) == (cells == 3)
    text = poolproof.read(f"out/{data}") if data else reproducer["markdown"].split("```json")[1]
    assert json.loads(text.partition("```")[0])["inputs"] == case["inputs"]


def test_without_python_there_is_still_a_report(poolproof):
    words = "--reproducers", "out", *poolproof.cases("a"), *poolproof.mock("off=MaxPool")
    done = poolproof("run", *words, POOLPROOF_PYTHON="absent-python")
    assert done.returncode == 1 and "finding 1 has no script" in done.stderr
    assert [file.suffix for file in (poolproof.folder / "out").iterdir()] == [".md"]


def build(poolproof, *words):
    poolproof.compile("-shared", "-fPIC", f"-I{poolproof.root}/include", *words, "-o", "kernel.so")
    return "--plugin", "kernel.so"


def compiled(poolproof, reproducer):
    """By the line that the file gives, which also runs it."""
    [command] = re.findall(r"(?m)^ \* (cc .*) \*/$", reproducer["script"])
    strict = command.replace("cc ", "cc -std=c11 -Wall -Wextra -Werror ", 1)
    done = subprocess.run(strict, shell=True, cwd=poolproof.folder / "out", capture_output=True)
    assert b"expected" in done.stdout + done.stderr, done.stderr.decode()
    return done.returncode


DONE = "    return PP_PLUGIN_DONE;"


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("maximum = -INFINITY", "maximum = 0", "MAX-VALUE"),
        ("ox < size[3]", "ox < size[3] / 4 * 4", "MAX-VALUE"),
        (DONE, "return PP_PLUGIN_REJECTED;", "JUDGE-VALID"),
        (DONE, "*y = 0;" + DONE, "FAST-BOUNDS"),
        (DONE, "(void)((volatile float *)call->input.data)[-1];" + DONE, "FAST-BOUNDS"),
        (DONE, "for (;;) {}", "JUDGE-VALID"),
    ],
)
def test_a_plugin_gets_a_c_file(poolproof, old, new, rule):
    manual = poolproof.root / "docs/examples/plugin.c"
    text = manual.read_text().replace(old, new).replace('"example kernel"', json.dumps(HOSTILE))
    case = poolproof.case("a", kernel_shape=[2, 2])
    case["inputs"] = [{"dtype": "float32", "shape": [1, 2, 2, 2], "data": [*range(-8, 0)]}]
    words = "--cases", poolproof.write("cases.jsonl", case), "--no-shrink"
    words += "--timeout", "1" if "(;;)" in new else "30"
    reproducer = reproduced(poolproof, *words, *build(poolproof, poolproof.write("k.c", text)))
    assert reproducer["rule"] == rule
    assert compiled(poolproof, reproducer) != 0
    build(poolproof, manual)
    assert poolproof.call("out/repro").returncode == 0


def test_every_kind_of_call_is_written_as_the_host_makes_it(poolproof):
    """Unshrunk, from a plugin that spoils a right answer while SPOIL is set."""
    source = (poolproof.here / "forwarding_plugin.c").read_text()
    spoil = """
    if (getenv("SPOIL") && call->output.view.length && type == PP_PLUGIN_INT8)
        *(int8_t *)call->output.data ^= 64;
    else if (getenv("SPOIL") && call->output.view.length)
        *(float *)call->output.data = 1e30F;
"""
    source = "#include <stdlib.h>\n" + source.replace(DONE, spoil + DONE)
    library = Path(poolproof.program).parent / ".libs/libpoolproof.a"
    layout = "-DLAYOUT=PP_LAYOUT_CHANNELS_LAST", "-Wl,-Bsymbolic"
    kernel = build(poolproof, *layout, poolproof.write("k.c", source), library, "-lm")
    for dialect, op, dtype in [
        ("onnx", "RoiAlign", "float32"),
        ("onnx", "Col2Im", "float32"),
        ("pytorch", "adaptive_max_pool2d", "float32"),
        ("pytorch", "max_pool2d_with_indices_backward", "float32"),
        ("tflite", "AVERAGE_POOL_2D", "int8"),
    ]:
        selection = "--level", "smoke", "--dialect", dialect, "--op", op, "--dtype", dtype
        words = *selection, "--no-shrink", "--reproducers", "out", *kernel
        finding = poolproof.judged("run", *words, SPOIL="1").report["findings"][0]
        assert len(finding["reproducer"]["script"].splitlines()) <= 40
        assert compiled(poolproof, finding["reproducer"]) == 0
        assert poolproof.call("out/repro", SPOIL="1").returncode == 1


@pytest.mark.parametrize(
    ("dtype", "one", "two"), [("float16", 0x3C00, 0x4000), ("bfloat16", 0x3F80, 0x4000)]
)
def test_kept_results_of_a_plugin_get_a_c_file_too(poolproof, dtype, one, two):
    """The maximum of two cells that tie, in 16 bits and with an index."""
    source = """#include <stdlib.h>
        #include <poolproof/plugin.h>
        static int32_t run(const pp_plugin_call *call) {
            *(uint16_t *)call->output.data = (uint16_t)atoi(getenv("BITS"));
            *(int64_t *)call->indices.data = atoi(getenv("INDEX"));
            return 0;
        }
        const pp_plugin poolproof_plugin = {.interface_version = 1, .run = run};"""
    kernel = build(poolproof, poolproof.write("out.c", source))
    cases = poolproof.write("cases.jsonl", node("MaxPool", tensor([1, 1], dtype), outputs=2))
    poolproof("run", "--cases", cases, "--results", "kept", *kernel, BITS=str(two), INDEX="0")
    reproducer = reproduced(poolproof, cases, "kept", verb="verify")
    files = f"out/{reproducer['script_file']}", "out.c"
    poolproof.compile(f"-I{poolproof.root}/include", *files, "-lm", "-o", "repro")
    for bits, index, status in [
        (two, 0, 1),
        (one, 0, 0),
        (one, 1, 0),
        (one, 2, 1),
        (one + 1, 0, 1),
    ]:
        assert poolproof.call("./repro", BITS=str(bits), INDEX=str(index)).returncode == status


@pytest.mark.parametrize(
    ("dtype", "element", "values", "right_bits", "wrong_bits"),
    [
        (E4M3, "uint8_t", [-1, 448], 0x7E, 0x7F),
        (E5M2, "uint8_t", ["-inf", "-inf"], 0xFC, 0xFB),
        ("int16", "int16_t", [-300, -32768], -300, -44),
        ("int32", "int32_t", [2**24 + 1, 0], 2**24 + 1, 2**24),
        ("int64", "int64_t", [-(2**63), 2**40 + 1], 2**40 + 1, 2**40),
    ],
)
def test_a_c_file_reads_each_type(poolproof, dtype, element, values, right_bits, wrong_bits):
    source = f"""#include <stdlib.h>
        #include <poolproof/plugin.h>
        static int32_t run(const pp_plugin_call *call) {{
            *({element} *)call->output.data = ({element})atoll(getenv("BITS"));
            return 0;
        }}
        const pp_plugin poolproof_plugin = {{.interface_version = 1, .run = run}};"""
    kernel = build(poolproof, poolproof.write("out.c", source))
    case = tosa("MAX_POOL2D", row(values, dtype))
    if dtype in ("int32", "int64"):
        case |= {"dialect": "pytorch", "op": "max_pool2d", "attributes": {"kernel_size": [2, 1]}}
    words = "--cases", poolproof.write("cases.jsonl", case), "--no-shrink", "--reproducers", "out"
    [finding] = poolproof.judged("run", *words, *kernel, BITS=str(wrong_bits)).report["findings"]
    files = f"out/{finding['reproducer']['script_file']}", "out.c"
    poolproof.compile(f"-I{poolproof.root}/include", *files, "-lm", "-o", "repro")
    assert poolproof.call("./repro", BITS=str(wrong_bits)).returncode == 1
    assert poolproof.call("./repro", BITS=str(right_bits)).returncode == 0
