"""`run --huge`, and the blank channels that it is built on."""

import json
import shlex

import pytest
from plugin_kit import plugin, said

ROWS, CHANNELS_LAST = "PP_LAYOUT_ROW_MAJOR", "PP_LAYOUT_CHANNELS_LAST"
NAME = "tosa.MAX_POOL2D.int8.huge.0"


def run_huge(poolproof, offset, layout=ROWS, most="INT64_MAX", words=()):
    source = poolproof.here / "plugins/offset_plugin.c"
    kernel = plugin(
        poolproof, f"-DOFFSET={offset}", f"-DLAYOUT={layout}", f"-DMOST_CELLS={most}", source
    )
    done = poolproof("run", "--level", "smoke", "--huge", *kernel, *words)
    if "GiB is available" in done.stdout + done.stderr:
        pytest.skip("too little memory")
    return done


def test_wide_offsets_pass_and_the_scope_says_what_ran(poolproof):
    done = run_huge(poolproof, "int64_t")
    assert done.returncode == 0, done.stdout
    assert f"pooling: {NAME} (4.3 GiB) passed" in said(done)
    assert "past 2^31" not in said(done)
    usual = poolproof("run", "--level", "smoke", "--plugin", "kernel.so")
    assert "tensors past 2^31 cells" in said(usual)


@pytest.mark.parametrize(
    ("offset", "layout", "symptom"),
    [
        ("int32_t", CHANNELS_LAST, "read before the start of input"),
        ("uint32_t", ROWS, "[wrong-value]"),
    ],
)
def test_an_offset_that_wraps_is_found_and_repeats(poolproof, offset, layout, symptom):
    done = run_huge(poolproof, offset, layout)
    assert done.returncode == 1
    assert "1 finding in 1 failing case" in said(done)
    assert symptom in said(done)
    assert "without them it passes" in said(done)
    [repeat] = [line.split(None, 1)[1] for line in done.stdout.splitlines() if " --case " in line]
    assert poolproof.call(*shlex.split(repeat)).returncode == 1
    assert poolproof("run", "--level", "smoke", "--plugin", "kernel.so").returncode == 0


def test_a_refusal_is_no_failure(poolproof):
    done = run_huge(poolproof, "int32_t", most="INT32_MAX")
    assert done.returncode == 0, done.stdout
    assert "declined: the kernel returned 2" in said(done)


def test_a_limit_on_channels_leaves_no_case(poolproof):
    claims = {"dialects": ["tosa"], "ops": ["MAX_POOL2D"], "dtypes": ["int8"], "max_channels": 512}
    done = run_huge(poolproof, "int32_t", words=["--profile", poolproof.write("p.json", claims)])
    assert done.returncode == 0, done.stdout
    assert "pooling: no such case fits" in said(done)


def test_it_stops_at_once_without_the_feature_or_the_memory(poolproof):
    done = poolproof("run", "--huge", *poolproof.mock())
    assert (done.returncode, '"features":["blanks"]' in done.stderr) == (2, True)
    done = poolproof.call("sh", "-c", 'ulimit -v 2000000; exec "$0" run --huge', poolproof.program)
    assert (done.returncode, "needs 4.2 GiB of memory" in done.stderr) == (2, True)


def with_blanks(poolproof, **blanks):
    return poolproof.case("a") | {"blanks": {"axis": 1, "inputs": [7], "outputs": [7]} | blanks}


def test_blanks_leave_the_answer_as_it_is(poolproof):
    done = poolproof("eval", poolproof.write("cases.jsonl", with_blanks(poolproof)))
    assert json.loads(done.stdout)["outputs"] == poolproof.result("a")["outputs"]


@pytest.mark.parametrize("blanks", [{"axis": 2}, {"outputs": [6]}, {"inputs": [0]}])
def test_blanks_that_would_change_it_are_unsupported(poolproof, blanks):
    done = poolproof("eval", poolproof.write("cases.jsonl", with_blanks(poolproof, **blanks)))
    assert json.loads(done.stdout)["status"] == "unsupported"


@pytest.mark.parametrize("blanks", [{"axis": -1}, {"inputs": [1, 1]}, {"outputs": [-1]}])
def test_malformed_blanks_are_named(poolproof, blanks):
    done = poolproof("eval", poolproof.write("cases.jsonl", with_blanks(poolproof, **blanks)))
    assert (done.returncode, f"blanks.{next(iter(blanks))}" in done.stderr) == (2, True)


def test_only_lines_can_hold_blanks(poolproof):
    done = poolproof("generate", "--case", NAME, "--format", "c", "-o", "v")
    assert (done.returncode, "only --format jsonl" in done.stderr) == (2, True)
