"""Faults of fixed-function hardware, planted in the manual's example."""

import json

import pytest
from plugin_kit import cmsis_example, export, plugin, run_harness

OFFSET = "(y * in->w + x) * in->c + c"
DIVISION = "(sums[c] + (sums[c] > 0 ? count : -count) / 2) / count"
SMALL = {"max_size": 64, "max_channels": 320, "max_batch": 2}


def findings(poolproof, edits, *words, **keys):
    kernels = plugin(poolproof, *cmsis_example(poolproof, *edits))
    poolproof.write("npu.json", json.loads(poolproof.read("profile.json")) | keys)
    return poolproof.judged("run", "--profile", "npu.json", *kernels, *words).report["findings"]


@pytest.mark.parametrize("dtype", ["int8", "int16"])
@pytest.mark.parametrize("limits", [{}, SMALL])
def test_a_16_bit_offset_shows_where_no_plane_is_that_large(poolproof, dtype, limits):
    edit = f"{OFFSET}));", f"(uint16_t)({OFFSET})));"
    [finding] = findings(poolproof, [edit], "--op=MAX_POOL_2D", f"--dtype={dtype}", **limits)
    assert finding["kind"] == "wrong-answer"


def test_no_cause_is_cut_out_of_a_fault_that_has_none(poolproof):
    """With no tap left, a window gives what many known mistakes do."""
    narrow = "MIN(x + filter->w, in->w)", "MIN(x + MIN(filter->w, 8), in->w)"
    taps = "(window.bottom - window.top) * (window.right - window.left)"
    found = findings(poolproof, [narrow, (taps, f"MAX({taps}, 1)")], **SMALL)
    assert found and not any(finding["diagnosed"] for finding in found)


def test_the_worst_error_is_the_most_steps_in_any_type(poolproof):
    def constant(dtype, level):
        x = {"dtype": dtype, "shape": [1, 1, 1, 1], "scale": 1, "zero_point": 0, "data": [level]}
        sizes = dict.fromkeys(("filter_height", "filter_width", "stride_h", "stride_w"), 1)
        case = {"id": dtype, "dialect": "tflite", "op": "AVERAGE_POOL_2D", "attributes": sizes}
        return case | {"inputs": [x]}

    cases = poolproof.write("cases", constant("int8", 100), constant("int16", 1000))
    edit = DIVISION, f"{DIVISION} + sums[c] / 50"
    kernels = plugin(poolproof, *cmsis_example(poolproof, edit))
    [finding] = poolproof.judged("run", "--cases", cases, *kernels).report["findings"]
    assert finding["worst_error"] == "20 steps: 1020 for 1000"


def test_one_layer_on_a_device_bears_out_no_choice_among_many_causes(poolproof):
    edit = "- params->padding.w;", "- params->padding.h;"
    sources = cmsis_example(poolproof, edit)
    x = {"dtype": "int8", "shape": [1, 9, 10, 1], "scale": 1, "zero_point": 0}
    sizes = {"filter_height": 3, "filter_width": 3, "stride_h": 2, "stride_w": 2}
    cases = [
        {"id": f"c{i}", "dialect": "tflite", "op": "MAX_POOL_2D", "attributes": sizes}
        | {"inputs": [x | {"data": [cell * (37 + i) % 101 for cell in range(90)]}]}
        for i in range(8)
    ]
    export(poolproof, "--cases", poolproof.write("cases", *cases))
    [finding] = run_harness(poolproof, *sources).report["findings"]
    assert (finding["count"], finding["diagnosed"], finding["common"]) == (8, False, None)
