"""Quantisation, scratch, shape functions and a profile's terms for memory. Each is tried on the
host, in the harness and in a reproducer, with an edit of the manual's CMSIS example."""

import json
import re
import subprocess

import pytest
from plugin_kit import HARNESS, SOURCES, cmsis_example, doing, export, layer, mean, plugin, said

X = "((volatile int8_t *)call->input.data)"
END = "call->input.view.length"


def one_layer(poolproof, case=None, **profile):
    cases = poolproof.write("cases", case or layer())
    return "--cases", cases, "--profile", poolproof.write("claims", profile)


def on_host(poolproof, selection, *edits):
    kernel = plugin(poolproof, *cmsis_example(poolproof, *edits))
    return poolproof.judged("run", *selection, *kernel, "--reproducers", "out")


def in_harness(poolproof, selection, *edits, flags=()):
    export(poolproof, *selection)
    sources = cmsis_example(poolproof, *edits)
    poolproof.compile("-O0", *flags, *HARNESS, "v/harness_main.c", *sources, "-o", "harness")
    poolproof.write("log", poolproof.call("./harness").stdout)
    profile = selection[selection.index("--profile") :][:2]
    return poolproof.judged("verify", *profile, "v/cases.jsonl", "log")


anywhere = pytest.mark.parametrize("judged", [on_host, in_harness])


def only_finding(poolproof, done):
    """Where it has a reproducer, that must fail, and pass once the kernel is mended."""
    [finding] = done.report["findings"]
    if finding.get("reproducer"):
        [command] = re.findall(r"(?m)^ \* (cc .*) \*/$", finding["reproducer"]["script"])
        assert len(finding["reproducer"]["script"].splitlines()) <= 40
        strict = command.replace("cc ", "cc -std=c11 -Wall -Wextra -Werror ", 1)
        ran = subprocess.run(strict, shell=True, cwd=poolproof.folder / "out", capture_output=True)
        assert ran.returncode != 0 and b"Rule" in ran.stdout + ran.stderr, ran.stderr.decode()
        plugin(poolproof, *cmsis_example(poolproof))
        assert poolproof.call("out/repro").returncode == 0
    return finding


def suite(*words):
    return "--profile", "profile.json", "--level", "smoke", *words


@anywhere
def test_the_example_conforms(poolproof, judged):
    cmsis_example(poolproof)
    done = judged(poolproof, suite())
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert not any(re.search(r"\b(shape|sizes)", gap) for gap in done.report["not_tested"])


@anywhere
@pytest.mark.parametrize(
    ("activation", "low", "high"), [("NONE", -128, 127), ("RELU", -3, 127), ("RELU6", -3, 21)]
)
def test_a_call_has_its_quantisation(poolproof, judged, activation, low, high):
    """6 / 0.25 - 3 is 21, and 2^30 * 2^(1 - 31) is 1."""
    wanted = f"{{0.25F, 0.25F, -3, -3, 1 << 30, 1, {low}, {high}, {{0}}}}"
    check = f"""static const pp_plugin_quantization wanted = {wanted};
        if (__builtin_memcmp(&wanted, call->quantization, sizeof wanted)) {{ return 7; }}"""
    selection = one_layer(poolproof, layer(fused_activation_function=activation))
    assert judged(poolproof, selection, doing(check)).counts == {"pass": 1}


@anywhere
@pytest.mark.parametrize(
    ("scales", "multiplier", "shift"),
    [((0.75, 0.125), 3 << 29, 3), ((1, 3), 1431655765, -1), ((2**-20, 2**13), 0, 0)],
)
def test_the_multiplier_is_the_quotient_of_the_scales(poolproof, judged, scales, multiplier, shift):
    """6 is 0.75 * 2^3, and 1 / 3 is 2 / 3 * 2^-1."""
    wanted = f"{{{scales[0]}, {scales[1]}, 1, -2, {multiplier}, {shift}, -128, 127, {{0}}}}"
    check = f"""static const pp_plugin_quantization wanted = {wanted};
        if (__builtin_memcmp(&wanted, given, sizeof wanted)) {{ return 7; }}"""
    selection = one_layer(poolproof, mean(*scales), features=["output_quantization"])
    start = "    const mean_params params ="
    assert judged(poolproof, selection, (start, check + start)).counts == {"pass": 1}


def test_a_requantising_call_has_a_reproducer(poolproof):
    selection = one_layer(poolproof, mean(0.75, 0.125), features=["output_quantization"])
    done = on_host(poolproof, selection, (".shift = given->shift", ".shift = 1"))
    assert only_finding(poolproof, done)["symptom"] == "wrong-value"


@anywhere
@pytest.mark.parametrize(
    ("edit", "symptom", "words"),
    [
        (("* (int32_t)sizeof(int32_t)", "* 4 - 1"), "stray-write", "past the end of scratch"),
        (("sums[c] = 0;", "sums[c] = sums[-1] = 0;"), "stray-write", "before the start of scratch"),
        (("sums[c] = 0;", "sums[c] *= !pixel;"), "stale-read", "what scratch held on entry"),
        (("return channels *", "return -channels *"), "malformed", "bytes of scratch"),
    ],
)
def test_a_misuse_of_scratch_is_named(poolproof, judged, edit, symptom, words):
    done = judged(poolproof, one_layer(poolproof), edit)
    assert words in said(done)
    if symptom == "malformed":
        done.report["findings"][0]["reproducer"] = None
    assert only_finding(poolproof, done)["symptom"] == symptom


def test_scratch_that_the_harness_lacks_is_no_fault_of_the_kernel(poolproof):
    edit = "return channels *", "return 1000 * channels *"
    done = in_harness(poolproof, one_layer(poolproof), edit)
    assert (done.returncode, done.report["findings"]) == (2, [])
    flags = re.findall(r"-DPP_HARNESS_SCRATCH=\d+", done.stdout)[:1]
    assert in_harness(poolproof, one_layer(poolproof), edit, flags=flags).counts == {"pass": 1}


def test_the_harness_has_scratch_for_whole_vectors_of_wide_sums(poolproof):
    edit = "return channels *", "return 2 * ((channels + 63) / 64 * 64) *"
    assert in_harness(poolproof, one_layer(poolproof), edit).counts == {"pass": 1}


def demanding(alignment):
    bits = " | ".join(
        f"(uintptr_t)call->{each}" for each in ("input.data", "output.data", "scratch")
    )
    return doing(f"if (({bits}) % {alignment}) {{ return PP_PLUGIN_REJECTED; }}")


@anywhere
def test_buffers_are_aligned_as_the_profile_says_and_no_better(poolproof, judged):
    """Every size is a multiple of 64, so a buffer that ends at a guard is aligned better."""
    selection = one_layer(poolproof, layer(shape=(1, 2, 2, 64)), alignment=32)
    assert judged(poolproof, selection, demanding(32)).counts == {"pass": 1}
    assert only_finding(poolproof, judged(poolproof, selection, demanding(64)))
    selection = one_layer(poolproof, alignment=32)
    assert judged(poolproof, selection, demanding(32)).counts == {"pass": 1}


def test_a_plugins_own_profile_holds_too(poolproof):
    own = "    .run = run,", '.run = run, .profile = "{\\"alignment\\": 32}",'
    cases = one_layer(poolproof)[:2]
    assert on_host(poolproof, cases, own, demanding(32)).counts == {"pass": 1}

    export(poolproof, *cases)
    poolproof.compile(*HARNESS, "v/harness_main.c", *SOURCES, "-o", "harness")
    done = poolproof("verify", "v/cases.jsonl", "-", stdin=poolproof.call("./harness").stdout)
    assert (done.returncode, "give the profile to generate too" in done.stderr) == (2, True)


def reading(count):
    return doing(f"for (int i = 0; i < {count}; i++) {{ (void){X}[{END} + i]; }}")


def test_a_read_just_past_an_input_names_the_key_that_allows_it(poolproof):
    done = on_host(poolproof, one_layer(poolproof, may_read_past=12), reading(13))
    assert "it reads up to 13 bytes past the end" in said(done)
    finding = only_finding(poolproof, done)
    assert (finding["symptom"], finding["profile_key"]) == ("stray-read", '"may_read_past": 13')
    assert on_host(poolproof, one_layer(poolproof, may_read_past=13), reading(13)).returncode == 0


def test_a_reach_that_alignment_hides_is_given_as_a_range(poolproof):
    text = said(on_host(poolproof, one_layer(poolproof, alignment=16), reading(20)))
    least, most = re.search(r"at least (\d+) bytes past .* at most (\d+), a bound", text).groups()
    assert int(least) <= 20 <= int(most) < int(least) + 16


def test_the_key_that_is_named_serves_every_case(poolproof):
    cmsis_example(poolproof)
    vector = doing(f"if ({END}) {{ (void){X}[({END} - 1) / 16 * 16 + 15]; }}")
    cases = [layer(f"c{n}", shape=(1, 1, 1, n)) for n in (15, 17, 30)]
    done = on_host(poolproof, ("--cases", poolproof.write("cases", *cases)), vector)
    assert done.report["findings"][0]["profile_key"] == '"may_read_past": 15'


USING = (
    "    return status == ARM",
    f"if ({X}[{END} + 2] > 0) {{ ++*(int8_t *)call->output.data; }} return status == ARM",
)


def test_no_key_is_offered_for_a_read_that_changes_the_output(poolproof):
    done = on_host(poolproof, one_layer(poolproof), USING)
    assert "3 bytes past the end, and its output depends on them" in said(done)
    assert only_finding(poolproof, done)["profile_key"] is None


@anywhere
@pytest.mark.parametrize(
    ("edit", "symptom"), [(USING, "stale-read"), (doing(f"{X}[{END} + 39] = 127;"), "stray-write")]
)
def test_what_may_be_read_is_neither_used_nor_written(poolproof, judged, edit, symptom):
    done = judged(poolproof, one_layer(poolproof, may_read_past=40), edit)
    assert only_finding(poolproof, done)["symptom"] == symptom


def test_a_write_that_alignment_keeps_from_the_guard_is_seen(poolproof):
    edit = doing("((int8_t *)call->output.data)[call->output.view.length] = 0;")
    done = on_host(poolproof, one_layer(poolproof, alignment=16), edit)
    assert only_finding(poolproof, done)["symptom"] == "stray-write"


@anywhere
@pytest.mark.parametrize(
    ("edit", "symptom", "cause"),
    [
        (("total_pad / 2", "(total_pad + 1) / 2"), "wrong-value", "same-sides-swapped"),
        (("- kernel + stride) /", "- kernel + 2 * stride - 1) /"), "wrong-shape", "rounds-size-up"),
    ],
)
def test_a_wrong_shape_function_is_diagnosed(poolproof, judged, edit, symptom, cause):
    cmsis_example(poolproof)
    selection = "--profile", "profile.json", "--dtype", "int8", "--op", "MAX_POOL_2D"
    finding = only_finding(poolproof, judged(poolproof, selection, edit))
    assert (finding["symptom"], finding["cause"]) == (symptom, cause)


@anywhere
@pytest.mark.parametrize("validates", [True, False])
def test_a_shape_function_must_refuse_if_it_validates(poolproof, judged, validates):
    cases = poolproof.write("both", layer(), layer("b", stride_w=0) | {"class": "invalid"})
    profile = poolproof.write("claims", {"shape_inference": True, "validates": validates})
    edit = "if (stride < 1)", "if (stride < 1)\n            return 0;\n        if (0)"
    done = judged(poolproof, ("--cases", cases, "--profile", profile), edit)
    assert done.returncode == validates
    assert not validates or only_finding(poolproof, done)["symptom"] == "accepted-invalid"


@anywhere
def test_a_shape_function_may_follow_another_convention(poolproof, judged):
    """Before opset 22, ceil mode may keep a last window that starts past the input, or drop it."""
    x = {"dtype": "int8", "shape": [1, 1, 2, 2], "data": [1, 2, 3, 4]}
    attributes = {"kernel_shape": [1, 1], "strides": [2, 2], "ceil_mode": 1}
    case = {"id": "a", "dialect": "onnx", "opset": 12, "op": "MaxPool", "attributes": attributes}
    selection = one_layer(poolproof, case | {"inputs": [x]})
    fates = [
        judged(poolproof, selection, ("[axis + 2] = windows", f"[axis + 2] = {size}")).counts
        for size in (1, 2, 3)
    ]
    assert sorted(map(json.dumps, fates[:2])) == ['{"pass": 1}', '{"unjudged": 1}']
    assert fates[2] == {"fail": 1}
