"""Plugins that were compiled, and device logs that were stored, under the first release."""

from plugin_kit import export, mean, plugin, run_harness

AVERAGES = "--level", "smoke", "--dialect", "tflite", "--op", "AVERAGE_POOL_2D", "--dtype", "int8"


def test_the_structs_are_laid_out_as_released(poolproof):
    fields = {
        ("Plugin", "pp_plugin"): "interface_version layout name version profile run",
        ("Call", "pp_plugin_call"): "kind pool roi columns input output indices boxes images",
        ("Tensor", "pp_plugin_tensor"): "data type",
        ("Pool", "pp_pool"): "axis windows count_padding input_zero_point exponent clamp_high",
    }
    facts = ["offsetof(Tensor, rank) == offsetof(pp_plugin_tensor, view)"]
    facts += ["PP_PLUGIN_VERSION == 1 && PP_PLUGIN_COL2IM == 9 && PP_PLUGIN_INT64 == 7"]
    for (old, new), names in fields.items():
        facts.append(f"sizeof({old}) == sizeof({new})")
        facts += [f"offsetof({old}, {name}) == offsetof({new}, {name})" for name in names.split()]
    headers = "stddef.h", "poolproof/plugin.h", "released_plugin.c"
    lines = [f'#include "{name}"' for name in headers]
    source = poolproof.write("facts.c", *lines, *(f'_Static_assert({f}, "");' for f in facts))
    folders = f"-I{poolproof.root}/include", f"-I{poolproof.here}/plugins"
    poolproof.compile(*folders, "-DONLY_TYPES", "-Wno-unused-function", "-c", source)


def test_a_released_plugin_conforms_on_the_host_and_in_the_harness(poolproof):
    source = poolproof.here / "plugins/released_plugin.c"
    done = poolproof.judged("run", *AVERAGES, *plugin(poolproof, source))
    assert (done.returncode, set(done.counts)) == (0, {"pass", "unjudged"}), done.stdout
    count = export(poolproof, *AVERAGES)
    assert run_harness(poolproof, source).counts == {"pass": count}


def test_a_released_plugin_takes_no_requantising_call_for_a_plain_one(poolproof):
    kernel = plugin(poolproof, poolproof.here / "plugins/released_plugin.c")
    cases = "--cases", poolproof.write("cases", mean(1, 2))
    assert poolproof.judged("run", *cases, *kernel).counts == {"unjudged": 1}
    listed = "--profile", poolproof.write("claims", {"features": ["output_quantization"]})
    assert poolproof.judged("run", *cases, *listed, *kernel).counts == {"unsupported": 1}


def test_a_released_log_verifies(poolproof):
    """Its device stopped in the last case, and left no word of that."""
    stored = poolproof.here / "plugins/released_log"
    done = poolproof.judged("verify", stored / "cases.jsonl", stored / "log.txt")
    assert done.counts == {"pass": 2, "missing": 1}
    assert done.report["backend"]["name"] == "released"
