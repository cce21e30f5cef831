"""`poolproof audit`, on a kernel so small that its coverage can be worked out by hand."""

import json
import re
import shutil
import signal
import subprocess
import time
from urllib.parse import unquote

import pytest
from plugin_kit import cmsis_example, plugin

KERNEL = """#include <poolproof/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static int32_t run(const pp_plugin_call *call)
{
    const float *x = call->input.data;
    float *y = call->output.data;
    for (int64_t o = 0; o < call->output.view.length; o++)
        y[o] = x[o] > x[o + 1] ? x[o] : x[o + 1];
    BODY
    return PP_PLUGIN_DONE;
}
const pp_plugin poolproof_plugin = {
    .interface_version = PP_PLUGIN_VERSION, .name = "<i>k</i>", .run = run};
"""
BODY = 11  # its line


def prepare(poolproof, body="", firsts=(1,), before=""):
    """Each case's input starts with one of `firsts`, by which `body` can tell it."""
    poolproof.write("kernel.c", KERNEL.replace("BODY", body).replace("static", before + "static"))
    cases = (poolproof.case(f"c{n}", (first, 5, 2)) for n, first in enumerate(firsts))
    return ["audit", "-o", "out", "--cases", poolproof.write("mine.jsonl", *cases)]


def audit(poolproof, *words, **options):
    done = poolproof(*words, **options)
    assert (poolproof.folder / "out").is_dir(), done.stderr
    done.summary = json.loads(poolproof.read("out/audit.json"))
    done.gaps = [(gap["line"], gap["text"]) for gap in done.summary["gaps"]]
    done.figures = {m: (t["covered"], t["total"]) for m, t in done.summary["coverage"].items()}
    return done


def files(poolproof):
    return sorted(path.name for path in poolproof.folder.iterdir())


def test_the_example_gets_a_whole_folder_that_needs_nothing_else(poolproof):
    sources = cmsis_example(poolproof)
    before = files(poolproof)
    options = ["--level=smoke", "-j2", "--profile", "profile.json"]
    flags = ["-O2", "-Werror", "-lm", f"-ffile-prefix-map={poolproof.folder}=/elsewhere"]
    done = audit(poolproof, "audit", "-o", "out", *options, "--", *sources, *flags, CC="")
    assert done.returncode == 0, done.stdout + done.stderr
    assert files(poolproof) == sorted([*before, "out"])
    assert "AVG-ROUNDING" in done.summary["rules_exercised"]
    assert "COL-SUM" in done.summary["rules_not_exercised"]
    assert done.summary["not_measured"] == ["-lm"]
    assert "max_channels" in poolproof.read("out/index.html")

    theirs = poolproof.read("out/lcov.info")
    for measure, keys in (("lines", ("LH", "LF")), ("functions", ("FNH", "FNF"))):
        sums = tuple(sum(map(int, re.findall(rf"^{key}:(\d+)", theirs, re.M))) for key in keys)
        assert done.figures[measure] == sums
    assert poolproof.call("sha256sum", "--check", "out/sources.sha256").returncode == 0

    moved = (poolproof.folder / "out").rename(poolproof.folder / "moved")
    assert poolproof.call("sh", "-c", "cd moved && sha256sum --check SHA256SUMS").returncode == 0
    for page in moved.rglob("*.html"):
        assert not re.search(r"<script|<link|\bsrc=\"", page.read_text())
        for target, anchor in re.findall(r'href="([^"#]*)#?([^"]*)', page.read_text()):
            linked = (page.parent / unquote(target) if target else page).read_text()
            assert not anchor or f'id="{anchor}"' in linked, f"{page}: {target}#{anchor}"


def test_it_points_at_what_no_case_reached(poolproof):
    body = """if (x[0] > 2 && x[0] < 100) /* <b> */
        (void)BIG(x[0]);
    if (x[0] < 0) {
        y[0] = idle();
    }
    if (x[1] > 0 && !(x[1] > 1 && x[2] > 1))
        y[0] = 0;
#if defined NEVER
    y[0] = 1;
#else
    (void)y;
#endif"""
    poolproof.write("a b<.h", "#define BIG(v) ((v) > 50 ? 1 : 0)", "int idle(void) { return 0; }")
    words = prepare(poolproof, body, (1, 3))
    done = audit(poolproof, *words, "--", "kernel.c", "-include", "a b<.h", "-Werror", "-w")
    assert done.returncode == 0
    assert sorted(done.gaps) == [
        (2, "the function idle never ran"),
        (BODY, "`x[0] < 100` was never false"),
        (BODY + 1, "`(v) > 50`, of the macro at a b<.h:1, was never true"),
        (BODY + 2, "`x[0] < 0` was never true"),
        (BODY + 3, "lines 14 to 15 never ran"),
        (BODY + 5, "Clang cannot measure this decision; give its inner one a variable of its own"),
        (BODY + 5, "`x[1] > 0` was never false"),
        (BODY + 5, "`x[1] > 1` was never false"),
        (BODY + 5, "`x[2] > 1` was never false"),
        (BODY + 6, "the line never ran"),
    ]
    assert done.figures == {
        "lines": (13, 17),
        "functions": (1, 2),
        "branches": (12, 18),
        "conditions": (1, 3),
    }
    arm = {"file": "kernel.c", "line": BODY + 8, "last_line": BODY + 8}
    assert done.summary["not_compiled"] == [arm]
    assert "kernel.c:11: `x[0] < 100` was never false" in done.stdout
    assert "/* &lt;b&gt; */" in poolproof.read("out/source/2-kernel.c.html")
    for page in (poolproof.folder / "out").rglob("*.html"):
        assert not re.search(r"<i>k|/\* <b>|b<\.h", page.read_text()), page


def test_both_ways_of_each_branch_are_not_mcdc_and_a_constant_needs_none(poolproof):
    body = """if ((x[0] == 1 || x[0] == 2) && x[0] > 1) (void)y;
    if (sizeof *x == 4 && x[0] == 1) (void)y;"""
    done = audit(poolproof, *prepare(poolproof, body, (1, 2, 3)), "--", "kernel.c")
    unshown = [f"`x[0] {test} 1` never changed its decision by itself" for test in ("==", ">")]
    assert done.gaps == [(BODY, text) for text in unshown]
    assert done.figures["conditions"] == (2, 4)


def test_namesakes_and_a_macros_functions_are_counted_apart(poolproof):
    for name in "ab":
        (poolproof.folder / name).mkdir()
        helper = "static int sign(float v) { return v > 2 ? 1 : 0; }"
        poolproof.write(f"{name}/f.c", helper, f"int {name}(float v) {{ return sign(v); }}")
    before = "int a(float), b(float);\n#define F(T) int of_##T(T v) { return v; }\nF(int) F(char)\n"
    words = prepare(poolproof, "a(1), b(3), of_int(1);", before=before)
    done = audit(poolproof, *words, "--", "kernel.c", "a/f.c", "b/f.c")
    assert [(gap["file"], gap["function"], gap["text"]) for gap in done.summary["gaps"]] == [
        ("a/f.c", "sign", "`v > 2` was never true"),
        ("b/f.c", "sign", "`v > 2` was never false"),
        ("kernel.c", "of_char", "the function of_char never ran"),
    ]


def test_a_function_that_nothing_calls_still_has_its_branches(poolproof):
    before = "int absent(void);\nstatic int dead(int a, int b) { return a && b ? absent() : 0; }\n"
    done = audit(poolproof, *prepare(poolproof, before=before), "--", "kernel.c", "-O2")
    assert done.gaps == [(6, "the function dead never ran")]
    assert (done.figures["branches"], done.figures["conditions"]) == ((4, 8), (0, 2))


def test_a_switch_without_a_default_is_no_condition(poolproof):
    body = """switch ((int)x[0]) { case 1: case 2: break; }
    switch (x[0] > 9 ? 0 : 1) { case 0: break; }"""
    done = audit(poolproof, *prepare(poolproof, body, (1, 2)), "--", "kernel.c")
    assert done.gaps == [
        (BODY, "`(int)x[0]` always matched a case"),
        (BODY + 1, "`case 0` was never true"),
        (BODY + 1, "`x[0] > 9 ? 0 : 1` never matched a case"),
        (BODY + 1, "`x[0] > 9` was never true"),
    ]


def test_a_process_that_dies_keeps_its_answered_cases_and_not_its_last(poolproof):
    body = """if (x[0] == 1)
        (void)y;
    if (x[0] == 2)
        (void)y;
    if (x[0] == 3)
        abort();
    if (x[0] == 4)
        sleep(60);"""
    words = prepare(poolproof, body, (1, 3, 2, 4, 0))
    done = audit(poolproof, *words, "--timeout=0.5", "--no-shrink", "--", "kernel.c")
    assert done.returncode == 1
    assert (done.summary["cases_counted"], done.summary["doubts"]) == (3, [])
    assert [line for line, text in done.gaps if "never ran" in text] == [BODY + 5, BODY + 7]
    assert "2 cases crashed or hung" in done.stdout


def test_a_kernel_that_answers_nothing_has_covered_nothing(poolproof):
    done = audit(poolproof, *prepare(poolproof, "abort();"), "--no-shrink", "--", "kernel.c")
    assert (done.returncode, done.figures["lines"][0]) == (1, 0)


def test_a_failure_gets_its_folder_and_shrinking_it_covers_nothing(poolproof):
    body = """y[0] = 0;
    if (x[1] != 5)
        (void)y;"""
    words = prepare(poolproof, body)
    done = audit(poolproof, *words, "--", "kernel.c")
    assert (done.returncode, done.summary["verdict"]) == (1, "does-not-conform")
    [finding] = json.loads(poolproof.read("out/report.json"))["findings"]
    assert finding["case"]["inputs"][0]["data"][1] != 5
    assert (BODY + 2, "the line never ran") in done.gaps
    repeat = finding["repeat"].replace("poolproof", poolproof.program, 1)
    assert poolproof.call("sh", "-c", f"cd out && {repeat}").returncode == 1


def test_waivers_are_applied_shown_and_kept(poolproof):
    words = prepare(poolproof, "if (x[0] == 9) y[0] = 0;", (1, 2, 3, 9))
    poolproof("run", *words[3:], *plugin(poolproof, "kernel.c"), "--write-waivers=w")
    waivers = json.loads(poolproof.read("w"))
    waivers["waivers"][0]["reason"] = "<u>Known."
    done = audit(poolproof, *words, "--waivers", poolproof.write("w", waivers), "--", "kernel.c")
    assert (done.returncode, done.summary["doubts"]) == (0, [])
    assert done.summary["cases_waived"] == 1
    assert "apart from 1 waived case" in poolproof.read("out/index.html")
    assert "&lt;u&gt;Known." in poolproof.read("out/index.html")
    assert poolproof.read("out/waivers.json") == poolproof.read("w")


def test_coverage_of_another_behaviour_is_in_doubt(poolproof):
    words = prepare(poolproof, "#ifndef MINE\ny[0] = 0;\n#endif")
    done = audit(poolproof, *words, "--cc", "cc -DMINE", "--", "kernel.c")
    assert (done.returncode, done.summary["verdict"]) == (2, "conforms")
    assert "IN DOUBT: the two builds fared differently, in onnx MaxPool float32" in done.stdout


def test_counts_that_were_lost_are_missed(poolproof):
    script = poolproof.write("exports", "{ global: poolproof_plugin; local: *; };")
    done = audit(poolproof, *prepare(poolproof), "--", "kernel.c", f"-Wl,--version-script={script}")
    assert done.returncode == 2
    assert "the counts of 1 answered cases were not kept" in poolproof.read("out/index.html")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--", "-O2"], "no C source follows --"),
        (["kernel.c"], "sources and compiler flags follow --"),
        (["--", "absent.c"], "there is no file absent.c"),
        (["--", "kernel.c", "-o", "k.so"], "leave -o out"),
        (["--time=1", "--", "kernel.c"], "audit has no option --time"),
        (["--profile=absent", "--", "kernel.c"], "absent: No such file"),
        (["--cc=absent", "--", "kernel.c"], "there is no compiler absent"),
        (["--clang=absent", "--", "kernel.c"], "cannot run absent; on Debian 12: apt-get install"),
        (["--clang=cc", "--", "kernel.c"], "needs Clang 19 to measure coverage, not"),
        (["--", "kernel.c", "-Dx=1"], "cannot build the plugin:\n$ "),
        (["--fail-on=none", "--", "kernel.c"], "--fail-on is 'none'"),
    ],
)
def test_what_cannot_run_says_why_and_leaves_nothing(poolproof, words, message):
    done = poolproof(*prepare(poolproof), *words, CC="")
    assert (done.returncode, files(poolproof)) == (2, ["kernel.c", "mine.jsonl"])
    assert message in done.stderr


def test_a_missing_python_is_named(poolproof):
    done = poolproof(*prepare(poolproof), "--", "kernel.c", POOLPROOF_PYTHON="absent")
    assert done.returncode == 2
    assert "audit needs Python 3.11" in done.stderr


def test_it_replaces_only_an_audit_as_it_was_written(poolproof):
    words = [*prepare(poolproof), "--", "kernel.c"]
    audit(poolproof, *words)
    shutil.copytree(poolproof.folder / "out", poolproof.folder / "kept")
    assert "is in it" in poolproof(*words[:3], "--cases=out/cases.jsonl", *words[5:]).stderr
    poolproof.write("kept/notes.txt", "mine")
    assert "is in the way" in poolproof("audit", "-o", "kept", *words[3:]).stderr
    assert poolproof.read("kept/notes.txt") == "mine\n"
    assert poolproof(*words, "-Dx=1").returncode == 2
    assert files(poolproof) == ["kept", "kernel.c", "mine.jsonl", "out"]
    assert poolproof.read("out/SHA256SUMS") == poolproof.read("kept/SHA256SUMS")


def test_a_source_that_changes_meanwhile_voids_the_audit(poolproof):
    edit = f'FILE *f = fopen("{poolproof.folder}/kernel.c", "a"); fputs("\\n", f); fclose(f);'
    done = poolproof(*prepare(poolproof, edit), "--", "kernel.c")
    assert (done.returncode, files(poolproof)) == (2, ["kernel.c", "mine.jsonl"])
    assert "kernel.c changed during the audit" in done.stderr


def test_an_interrupted_audit_leaves_nothing(poolproof):
    begun = poolproof.folder / "begun"
    words = prepare(poolproof, f'fclose(fopen("{begun}", "w")); sleep(60);')
    process = poolproof.launch(*words, "--", "kernel.c", stderr=subprocess.PIPE)
    while not begun.exists() and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(signal.SIGTERM)
    assert "interrupted" in process.communicate(timeout=30)[1]
    assert (process.returncode, files(poolproof)) == (2, ["begun", "kernel.c", "mine.jsonl"])
