"""Views and sequences, on the host, in the harness and in reproducers."""

import json
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
from plugin_kit import HARNESS, export, plugin, said

CLAIMS = {"dialects": ["onnx"], "ops": ["MaxPool"], "dtypes": ["float32"], "spatial_axes": [2]}
CLAIMS |= {"max_outputs": 1, "features": ["strides", "instance"]}


def case(name, shape=(1, 1, 2, 3), data=None, instance=None, placement=None, **attributes):
    cells = shape[0] * shape[1] * shape[2] * shape[3]
    x = {"dtype": "float32", "shape": shape, "data": data or [*range(1, cells + 1)]}
    head = {"id": name, "dialect": "onnx", "opset": 22, "op": "MaxPool", "instance": instance}
    attributes = {"kernel_shape": [1, 2]} | attributes
    return head | {"attributes": attributes, "inputs": [x | (placement or {})]}


def selecting(poolproof, *cases, **claims):
    files = ("--cases", poolproof.write("cases", *cases)) if cases else ()
    return *files, "--profile", poolproof.write("claims", CLAIMS | claims)


@cache
def suite_lines(program):
    words = program, "generate", "--profile", "/dev/stdin"
    done = subprocess.run(words, input=json.dumps(CLAIMS), capture_output=True, text=True)
    return done.stdout.splitlines()


def of_aims(poolproof, *aims):
    lines = suite_lines(poolproof.program)
    return selecting(poolproof, *(line for line in lines if line.split(".")[3] in aims))


def on_host(poolproof, selection, *flags, **environment):
    kernel = plugin(poolproof, *flags, poolproof.here / "plugins/planning_plugin.c")
    words = *selection, *kernel, "--jobs", "1", "--reproducers", "out"
    return poolproof.judged("run", *words, **environment)


def in_harness(poolproof, selection, *flags, **environment):
    export(poolproof, *selection)
    source = poolproof.here / "plugins/planning_plugin.c"
    poolproof.compile("-O0", *flags, *HARNESS, "v/harness_main.c", source, "-o", "harness")
    poolproof.write("log", poolproof.call("./harness", **environment).stdout)
    return poolproof.judged("verify", "--profile", "claims", "v/cases.jsonl", "log")


anywhere = pytest.mark.parametrize("judged", [on_host, in_harness])


def only_finding(poolproof, done, fault):
    """Where it has a reproducer, that must show the fault, and pass without it."""
    assert done.stderr == ""
    [finding] = done.report["findings"]
    if finding.get("reproducer"):
        script = finding["reproducer"]["script"]
        assert len(script.splitlines()) <= 40, script
        [command] = re.findall(r"(?m)^ \* (cc .*) \*/$", script)
        strict = command.replace("cc ", "cc -std=c11 -Wall -Wextra -Werror ", 1)
        ran = subprocess.run(strict, shell=True, cwd=poolproof.folder / "out", capture_output=True)
        assert ran.returncode == 0, ran.stdout.decode() + ran.stderr.decode()
        assert poolproof.call("out/repro", FAULT=fault).returncode != 0
    return finding


BY_COLUMNS = case("a", placement={"strides": [6, 6, 1, 2]})
STEPPED = case("a", placement={"strides": [12, 12, 6, 2]})


@anywhere
@pytest.mark.parametrize("layout", ["ROW_MAJOR", "CHANNELS_LAST"])
def test_every_kind_of_call_takes_its_views(poolproof, judged, layout):
    """The library reads each view as the call describes it."""
    library = Path(poolproof.program).parent / ".libs/libpoolproof.a"
    sources = f"-DLAYOUT=PP_LAYOUT_{layout}", poolproof.here / "forwarding_plugin.c", library, "-lm"
    claims = "--profile", poolproof.write("claims", {"features": ["strides"]})
    listed = poolproof("generate", "--level", "smoke", "--dtype", "float32", *claims).stdout
    views = [line for line in listed.splitlines() if ".strided." in line]
    cases = "--cases", poolproof.write("cases", *views)
    if judged is on_host:
        kernel = plugin(poolproof, "-Wl,-Bsymbolic", *sources)
        done = poolproof.judged("run", *cases, *claims, *kernel)
    else:
        export(poolproof, *cases, *claims, "--budget", "4M")
        poolproof.compile("-O0", *HARNESS, "v/harness_main.c", *sources, "-o", "harness")
        log = poolproof.call("./harness").stdout
        done = poolproof.judged("verify", *claims, "v/cases.jsonl", "-", stdin=log)
    assert done.report["findings"] == [], done.stdout
    assert done.counts["pass"] > 0.9 * len(views) > 50


@anywhere
def test_a_right_kernel_conforms_with_views_and_instances(poolproof, judged):
    selection = of_aims(poolproof, "strided", "twins", "reuse")
    done = judged(poolproof, selection, "-DLAYOUT=PP_LAYOUT_CHANNELS_LAST")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert not re.search("strides|instance", " ".join(done.report["not_tested"]))


def test_a_plugin_that_lists_no_strides_gets_none(poolproof):
    done = on_host(poolproof, selecting(poolproof, BY_COLUMNS, features=[]), FAULT="ignores-order")
    assert (done.returncode, done.report["findings"]) == (2, [])


@anywhere
@pytest.mark.parametrize(
    ("fault", "view", "symptom", "words"),
    [
        ("ignores-order", BY_COLUMNS, "wrong-value", "strides [6,6,1,2]"),
        ("ignores-gaps", STEPPED, "stale-read", "between or around the cells"),
        ("writes-gap", STEPPED, "stray-write", "wrote to input: at offset 4"),
        ("misaligned-path", case("a", (1, 1, 2, 8), placement={"offset": 1}), "wrong-value", ""),
    ],
)
def test_a_misread_view_is_caught(poolproof, judged, fault, view, symptom, words):
    selection = selecting(poolproof, view) + ("--no-shrink",) * (judged is on_host)
    done = judged(poolproof, selection, FAULT=fault)
    assert only_finding(poolproof, done, fault)["symptom"] == symptom
    assert words in said(done)


def test_the_suite_names_ignored_strides_with_a_small_view(poolproof):
    done = on_host(poolproof, of_aims(poolproof, "strided"), FAULT="ignores-order")
    finding = only_finding(poolproof, done, "ignores-order")
    assert finding["cause"] == "strides-ignored"
    [x] = finding["case"]["inputs"]
    assert "offset" not in x and x["shape"][0] * x["shape"][1] * x["shape"][2] * x["shape"][3] <= 8


@anywhere
def test_alignment_overrules_an_offset(poolproof, judged):
    view = case("a", (1, 1, 2, 8), placement={"offset": 1})
    assert judged(poolproof, selecting(poolproof, view), DEMANDS_ALIGNMENT="1").counts == {
        "fail": 1
    }
    aligned = selecting(poolproof, view, alignment=16)
    assert judged(poolproof, aligned, DEMANDS_ALIGNMENT="1").counts == {"pass": 1}


SEQUENCES = {
    "key-lacks-attributes": [
        case("a", kernel_shape=[1, 2], pads=[0, 1, 0, 0]),
        case("b", pads=[0, 0, 0, 1]),
    ],
    "caches-by-pointer": [case("a"), case("b", data=[9, 8, 7, 6, 5, 4])],
    "lags-behind": [case("a", (1, 1, 2, 5)), case("b")],
    "keeps-smaller-shape": [case("a", instance="i"), case("b", (1, 1, 2, 5), instance="i")],
}


@anywhere
@pytest.mark.parametrize("fault", SEQUENCES)
def test_a_fault_that_needs_the_case_before_is_not_hidden(poolproof, judged, fault):
    selection = selecting(poolproof, *SEQUENCES[fault])
    assert judged(poolproof, selection).counts == {"pass": 2}
    done = judged(poolproof, selection, FAULT=fault)
    assert done.counts == {"pass": 1, "fail": 1}
    script = (only_finding(poolproof, done, fault).get("reproducer") or {}).get("script")
    assert judged is in_harness or "earlier()" in script
    alone = selecting(poolproof, SEQUENCES[fault][1])
    assert judged(poolproof, alone, FAULT=fault).counts == {"pass": 1}


@anywhere
@pytest.mark.parametrize("fault", SEQUENCES)
def test_the_suites_sequences_catch_it(poolproof, judged, fault):
    selection = of_aims(poolproof, "twins", "reuse") + ("--no-shrink",) * (judged is on_host)
    assert judged(poolproof, selection, FAULT=fault).returncode == 1


@anywhere
@pytest.mark.parametrize("change", [{"instance": "j"}, {"instance": "i", "strides": [1, 2]}])
def test_another_name_or_attribute_loads_anew(poolproof, judged, change):
    cases = case("a", instance="i"), case("b", (1, 1, 2, 9), **change)
    done = judged(poolproof, selecting(poolproof, *cases), FAULT="keeps-smaller-shape")
    assert done.counts == {"pass": 2}


@pytest.mark.parametrize(
    ("judged", "fault", "symptom"),
    [
        (on_host, "trusts-scratch", "stale-read"),
        (in_harness, "trusts-scratch", "stale-read"),
        (on_host, "fails-when-planned", "wrong-value"),
        (in_harness, "fails-when-planned", "wrong-value"),
        (on_host, "keeps-pointer", "stale-read"),
        (on_host, "aligned-path", "wrong-value"),
    ],
)
def test_each_of_a_cases_calls_must_be_right(poolproof, judged, fault, symptom):
    done = judged(poolproof, selecting(poolproof, case("a"), case("b", (1, 1, 1, 3))), FAULT=fault)
    assert done.counts == {"fail": 2}
    assert only_finding(poolproof, done, fault)["symptom"] == symptom


def test_a_reproducer_loops_until_a_race_shows(poolproof):
    cases = [case(f"c{n}", data=[n, 2, 3, 4, 5, 6]) for n in range(150)]
    done = on_host(poolproof, selecting(poolproof, *cases), FAULT="races")
    finding = only_finding(poolproof, done, "races")
    assert finding["symptom"] == "wrong-value"
    assert "it showed in" in finding["reproducer"]["script"]


def test_a_reproducer_starts_anew_for_a_fault_of_a_whole_process(poolproof):
    for _ in range(40):
        done = on_host(poolproof, selecting(poolproof, case("a")), FAULT="starts-badly")
        if done.returncode:
            break
    only_finding(poolproof, done, "starts-badly")
    assert all(poolproof.call("out/repro", FAULT="starts-badly").returncode for _ in range(10))
