"""Hardware that rounds in its own way, on the manual's model."""

import json

from plugin_kit import cmsis_example, plugin

DIVISION = "(sums[c] + (sums[c] > 0 ? count : -count) / 2) / count"
FLOORED = DIVISION, "(sums[c] - (sums[c] < 0 ? count - 1 : 0)) / count"
SHIFTED = DIVISION, "(int32_t)((sums[c] * ((1LL << 16) / count)) >> 16)"


def sign_off(poolproof, edit, **keys):
    kernels = plugin(poolproof, *cmsis_example(poolproof, edit))
    poolproof.write("npu.json", json.loads(poolproof.read("profile.json")) | keys)
    model = poolproof.root / "docs/examples/model.tflite"
    return poolproof.judged("run", "--model", model, "--profile", "npu.json", *kernels)


def test_a_known_rule_is_named_and_its_key_passes(poolproof):
    [finding] = sign_off(poolproof, FLOORED).report["findings"]
    assert finding["cause"] == "average-floored"
    assert finding["profile_key"] == '"integer_rounding": "floor"'
    assert sign_off(poolproof, FLOORED, integer_rounding="floor").returncode == 0


def test_a_rule_that_is_only_near_is_not_named(poolproof):
    [finding] = sign_off(poolproof, SHIFTED).report["findings"]
    assert (finding["cause"], finding["profile_key"]) == ("wrong-value", '"integer_tolerance": 1')
    assert finding["worst_error"].startswith("one step: ")


def test_a_sign_off_says_what_was_made_of_the_tolerance(poolproof):
    done = sign_off(poolproof, FLOORED, integer_tolerance=1)
    used = done.report["tolerance"]
    assert done.returncode == 0
    assert used["cells"] > used["off"] == -used["excess"] > 0
    assert f"used in {used['off']} of the {used['cells']} cells" in done.stdout
    rules = {rule["id"]: rule["verdict"] for rule in done.report["requirements"]}
    assert rules["AVG-ROUNDING"] == "not-tested"


def test_no_tolerance_is_offered_for_a_fault_that_is_small_only_here(poolproof):
    x = {"dtype": "int8", "shape": [1, 1, 3, 1], "scale": 1, "zero_point": 0}
    sizes = {"filter_height": 1, "filter_width": 2, "stride_h": 1, "stride_w": 1}
    cases = [
        {"id": f"c{i}", "dialect": "tflite", "op": "AVERAGE_POOL_2D", "attributes": sizes}
        | {"inputs": [x | {"data": [i, 9 * i, 2 + i % 2]}]}
        for i in range(1, 9)
    ]
    kernels = plugin(
        poolproof,
        *cmsis_example(poolproof, (DIVISION, DIVISION.replace("count", "(filter->w * filter->h)"))),
    )
    done = poolproof.judged("run", "--cases", poolproof.write("cases", *cases), *kernels)
    [finding] = done.report["findings"]
    assert finding["worst_error"].startswith("one step: ")
    assert finding["profile_key"] is None
