"""A device that stops, and the manual's example on a Cortex-M4."""

import json
import re

import pytest
from plugin_kit import HARNESS, cmsis_example, doing, export, layer, run_harness, said

STDIO = "#include <poolproof/plugin.h>", "#include <stdio.h>\n#include <poolproof/plugin.h>"
SECOND = "call->input.view.shape.size[1] == 2"


def three_layers(poolproof):
    cases = (layer(f"c{channels}", shape=(1, 2, 2, channels)) for channels in (1, 2, 3))
    return "--cases", poolproof.write("cases", *cases)


def harness(poolproof, *edits):
    """Builds it, and returns the ids in its order, of which c2 is not the last."""
    export(poolproof, *three_layers(poolproof))
    poolproof.compile(
        *HARNESS, "v/harness_main.c", *cmsis_example(poolproof, *edits), "-o", "harness"
    )
    ids = [json.loads(line)["id"] for line in poolproof.read("v/cases.jsonl").splitlines()]
    assert ids[-1] != "c2"
    return ids


def verified(poolproof, *logs):
    names = [f"log{number}" for number in range(len(logs))]
    for name, log in zip(names, logs, strict=True):
        (poolproof.folder / name).write_text(log)
    return poolproof.judged("verify", "v/cases.jsonl", *names)


def test_the_case_that_was_running_is_named_and_the_rest_can_follow(poolproof):
    crash = f'if ({SECOND}) {{ printf("tile {{3}}\\n"); fflush(0); __builtin_trap(); }}'
    number = harness(poolproof, doing(crash), STDIO).index("c2") + 1
    first = poolproof.call("./harness").stdout
    done = verified(poolproof, first)
    [finding] = done.report["findings"]
    assert (finding["symptom"], finding["case"]["id"]) == ("crash", "c2")
    assert done.counts["missing"] == 3 - number
    assert "its last output: tile {3}" in said(done)
    assert f"stopped in c2, and never reached the next case. Go on from case {number + 1}" in said(
        done
    )

    second = poolproof.call("./harness", number + 1).stdout
    for logs in [first + second], [second, first], [(first * 2 + second).replace("\n", "\r\n")]:
        done = verified(poolproof, *logs)
        assert (done.returncode, done.counts) == (1, {"pass": 2, "crash": 1})
        assert "cut short" not in done.stdout


def test_the_log_of_other_vectors_is_no_fault_of_the_kernel(poolproof):
    harness(poolproof)
    log = poolproof.write("log", poolproof.call("./harness").stdout)
    export(poolproof, "--cases", poolproof.write("cases", layer("c1", "MAX_POOL_2D", (1, 2, 2, 1))))
    done = poolproof("verify", "v/cases.jsonl", log)
    assert done.returncode == 2
    assert "the device ran another case under the id 'c1'" in done.stderr


def test_a_log_that_is_cut_shows_no_crash(poolproof):
    ids = harness(poolproof)
    log = poolproof.call("./harness").stdout
    mark = log.index(f'{{"running":"{ids[1]}"')
    returned = log.index('{"returned"', mark)
    for end in (
        mark,
        mark + 9,
        returned + 1,
        returned + 10,
        returned + 17,
        returned + 18,
        returned + 40,
    ):
        done = verified(poolproof, log[:end])
        assert done.counts == {"pass": 1, "missing": 2}
        assert f"the log has no result for {ids[1]}" in said(done)
    assert verified(poolproof, log.replace("\n", "\r")).counts == {"pass": 3}
    assert verified(poolproof, log[: returned + 5] + log).counts == {"pass": 3}
    assert verified(poolproof, log[:returned]).counts == {"pass": 1, "crash": 1, "missing": 1}

    done = verified(poolproof, log[:returned], log)
    assert (done.counts, "answered it in another boot" in done.stderr) == ({"pass": 3}, True)


def test_a_stop_that_the_device_reports_outweighs_an_answer(poolproof):
    harness(poolproof)
    stop = {"id": "c2", "status": "crash", "stopped": True, "symptom": "timeout", "error": "hung"}
    logs = poolproof.call("./harness").stdout, json.dumps(stop), json.dumps(stop | {"error": "2"})
    for order in logs, logs[::-1]:
        assert verified(poolproof, *order).counts == {"pass": 2, "crash": 1}


def make(poolproof, *words):
    flags = "CFLAGS=-O2 -std=c99 -Wall -Wextra -Werror -DHANG_SECONDS=2"
    return poolproof.call("make", "-s", f"POOLPROOF={poolproof.program}", flags, *words)


def test_the_examples_makefile_tests_the_host(poolproof):
    cmsis_example(poolproof)
    done = make(poolproof, "host", f"INCLUDE={poolproof.root}/include", "CASES=--level smoke")
    assert (done.returncode, "CONFORMS" in done.stdout) == (0, True), done.stderr


def test_the_example_conforms_on_a_cortex_m(poolproof):
    cmsis_example(poolproof)
    done = make(poolproof, "device")
    assert (done.returncode, "CONFORMS" in done.stdout) == (0, True), done.stdout + done.stderr
    assert "in int8, int16" in done.stdout


@pytest.mark.parametrize(
    ("statement", "symptom", "words"),
    [
        ("__builtin_trap();", "crash", "faulted in this case, at 0x"),
        ("for (;;) {}", "timeout", "hung in this case, at 0x"),
        ("for (;;) { *(volatile uint32_t *)0xe000ed0c = 0x05fa0004; }", "crash", "was reset"),
    ],
)
def test_a_cortex_m_goes_on_after_it_stops(poolproof, statement, symptom, words):
    cmsis_example(poolproof, doing(f"if ({SECOND}) {{ {statement} }}"))
    make(poolproof, "device", "CASES=" + " ".join(three_layers(poolproof)))
    done = poolproof.judged("verify", "vectors/cases.jsonl", "device.log")
    assert done.counts == {"pass": 2, "crash": 1}
    [finding] = done.report["findings"]
    assert (finding["symptom"], finding["case"]["id"]) == (symptom, "c2")
    assert words in said(done)


def test_a_layer_that_does_not_fit_is_named_with_a_budget_that_would_do(poolproof):
    model = "--model", poolproof.root / "docs/examples/model.tflite", "--format", "c", "-o", "v"
    done = poolproof("generate", *model, "--budget", "6K")
    assert re.search(r"node '.*' \(\w+\) is left out", done.stderr)
    budget = re.search(r"--budget (\d+K) would hold", done.stderr)[1]
    done = poolproof("generate", *model, "--budget", budget)
    assert (done.returncode, "left out" in done.stderr) == (0, False)
    assert run_harness(poolproof, *cmsis_example(poolproof)).returncode == 0


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("MIN(x + filter->w, in->w)", "MIN(x + filter->w - 1, in->w)"), "kernel-last-column-lost"),
        (("MAX(x, 0)", "MAX(x, 0) + 1"), "first-column-lost"),
        (("x < in->w; x++", "x < in->w - 1; x++"), "last-column-as-stored-zero"),
    ],
)
def test_a_log_of_a_models_layers_names_a_dropped_column(poolproof, edit, cause):
    export(poolproof, "--model", poolproof.root / "docs/examples/model.tflite")
    done = run_harness(poolproof, *cmsis_example(poolproof, edit))
    assert [finding["cause"] for finding in done.report["findings"]] == [cause]
