"""A finding's command shows it again, whatever state or luck it needs."""

import json
import signal
import time

import pytest
from unsteady_kit import assert_repeats, backend, lines_in, only_finding, plain, run, twins, wide

QUICK = "--no-shrink"


def test_a_stale_cache_gives_its_two_cases_in_every_report(poolproof):
    first, second = twins(poolproof, data=(2, 4, 9, 1, 7))
    cases = [first, *plain(poolproof, 90), second]
    reports = "--html", "page", "--junit", "xml", "--reproducers", "scripts"
    done = run(poolproof, cases, "cache=count_include_pad", *reports)
    finding = only_finding(done)
    assert (finding["cause"], finding["diagnosed"]) == ("stateful:wrong-answer", False)
    assert finding["common"] is None and finding["shown"] == finding["tries"] > 1
    assert finding["contrast"].startswith("Only in count_include_pad (0, then 1).")
    assert "the one that the earlier count_include_pad would give" in finding["contrast"]
    [earlier] = finding["earlier"]
    assert finding["shrunk"] and earlier["inputs"] == finding["case"]["inputs"]
    assert len(earlier["inputs"][0]["data"]) < 5
    [markdown] = (poolproof.folder / "scripts").glob("*.md")
    for text in done.stdout, poolproof.read("page"), poolproof.read("xml"), markdown.read_text():
        assert "Only after 1 earlier case" in text and "count_include_pad=0" in text
    assert earlier["id"] in markdown.read_text()
    assert_repeats(poolproof, finding)
    stored = run(poolproof, [earlier, finding["case"]], "cache=count_include_pad", "--max-cases=2")
    assert stored.counts == {"pass": 1, "fail": 1}


def test_a_loaded_model_that_keeps_its_size_needs_the_first_of_its_instance(poolproof):
    sizes = {"first": 3, "again": 3, "larger": 6}
    cases = [poolproof.case(name, range(size)) | {"instance": "a"} for name, size in sizes.items()]
    finding = only_finding(run(poolproof, cases, "keeps-size"))
    assert "on the same instance" in finding["shows"]
    assert finding["contrast"].startswith("Only in the shape")
    assert_repeats(poolproof, finding)


@pytest.mark.parametrize(
    ("fault", "cause", "needs_instance"),
    [
        ("rerun-race=1", "stateful-instance:wrong-answer", True),
        ("wears=1", "stateful:wrong-answer", False),
        ("rerun-race=0.4", "intermittent:wrong-answer", True),
        ("race=0.4", "intermittent:wrong-answer", False),
    ],
)
def test_an_account_names_the_instance_if_it_is_needed(poolproof, fault, cause, needs_instance):
    cases = [case | {"instance": "a"} for case in plain(poolproof, 40)]
    finding = only_finding(run(poolproof, cases, fault, QUICK))
    assert finding["cause"] == cause
    assert ("on the same instance" in finding["shows"]) == needs_instance


def test_stale_data_from_standard_input_is_spelt_out(poolproof):
    cases = "".join(json.dumps(poolproof.case(f"c{i}", [i, 9 * i, 2])) + "\n" for i in (1, 2))
    words = "--cases", "-", QUICK, *backend(poolproof, "keeps-data")
    finding = only_finding(poolproof.judged("run", *words, stdin=cases))
    assert finding["contrast"] == (
        "Only in the data. The answer is the one that the earlier data would give."
    )
    assert [each["id"] for each in finding["earlier"]] == ["c1"] and not finding["shrunk"]
    assert_repeats(poolproof, finding)


def test_a_culprit_far_back_is_found(poolproof):
    cases = [*plain(poolproof, 400), poolproof.case("victim")]
    finding = only_finding(run(poolproof, cases, "poisoned=plain123", QUICK))
    assert [each["id"] for each in finding["earlier"]] == ["plain123"]
    assert_repeats(poolproof, finding)


def test_a_stored_failure_gets_its_sequence_too(poolproof):
    cases = [case | {"instance": "a"} for case in twins(poolproof)]
    words = "cache=count_include_pad", "--results", "kept", "--resume", QUICK
    run(poolproof, cases, *words, "--max-cases", "2")
    finding = only_finding(run(poolproof, cases, *words))
    assert (finding["recurrence"], len(finding["earlier"])) == ("stateful", 1)


def test_generated_cases_are_named_by_their_ids_whatever_the_jobs(poolproof):
    words = "--dialect", "onnx", "--op", "MaxPool", "--dtype", "float32", "--shard", "1/11", "-j2"
    done = poolproof.judged("run", *words, QUICK, *backend(poolproof, "keeps-size"))
    finding = only_finding(done)
    assert finding["repeat"].count("--case onnx.MaxPool.float32.reuse.") == 2
    assert_repeats(poolproof, finding)


def test_a_models_cases_are_made_again(poolproof):
    words = "--model", poolproof.root / "docs/examples/model.tflite", "--op", "MEAN"
    second = json.loads(poolproof("generate", *words).stdout.splitlines()[1])["id"]
    done = poolproof.judged("run", *words, QUICK, *backend(poolproof, f"follows={second}"))
    finding = only_finding(done)
    assert [each["id"] for each in finding["earlier"]] == [second]
    assert_repeats(poolproof, finding)


@pytest.mark.parametrize(("fault", "kind"), [("wears=25", "wrong-answer"), ("leaks=26", "crash")])
def test_a_count_of_calls_is_given_as_that(poolproof, fault, kind):
    finding = only_finding(run(poolproof, plain(poolproof, 60), fault, QUICK))
    assert (finding["cause"], len(finding["earlier"])) == (f"stateful:{kind}", 25)
    assert "--repeat 26 " in finding["repeat"]
    assert_repeats(poolproof, finding)


def test_a_race_gives_its_rate_beside_a_plain_fault(poolproof):
    dilated = [poolproof.case(f"d{i}", range(i, 2 * i + 5), dilations=[2]) for i in range(12)]
    done = run(poolproof, dilated + plain(poolproof, 200), "race=0.1 ignores=dilations", QUICK)
    found = {each["cause"]: each for each in done.report["findings"]}
    assert set(found) == {"intermittent:wrong-answer", "ignores:dilations"}
    race, steady = found["intermittent:wrong-answer"], found["ignores:dilations"]
    assert (steady["count"], steady["confirmed"], steady["recurrence"]) == (12, True, "always")
    assert 0.04 < race["shown"] / race["tries"] < 0.25 and race["common"] is None
    assert f"in {race['shown']} of {race['tries']} tries" in done.stdout
    assert_repeats(poolproof, race)


def test_what_each_process_decides_is_tried_in_many(poolproof):
    finding = only_finding(run(poolproof, plain(poolproof, 8), "lottery=0.3", QUICK))
    assert (finding["cause"], finding["count"]) == ("intermittent:wrong-answer", 8)
    assert finding["anew"] and " --anew " in finding["repeat"]
    assert poolproof.call("sh", "-c", finding["repeat"]).returncode == 1


def test_a_fault_may_need_both_an_earlier_case_and_luck(poolproof):
    cases = []
    for i, case in enumerate(plain(poolproof, 60)):
        cases += [poolproof.case(f"d{i}", dilations=[2]), case]
    finding = only_finding(run(poolproof, cases, "warm-race=0.3", QUICK))
    assert finding["recurrence"] == "intermittent"
    assert [each["attributes"].get("dilations") for each in finding["earlier"]] == [[2]]
    assert_repeats(poolproof, finding)


def test_what_nothing_brings_back_still_counts(poolproof):
    finding = only_finding(run(poolproof, plain(poolproof, 3), "once"))
    assert (finding["cause"], finding["shown"]) == ("unrepeated:wrong-answer", 0)
    assert finding["shows"].startswith("Nothing brought it back")
    assert finding["actual"]["outputs"][0]["data"][0] == 77


def test_a_steady_fault_costs_few_starts_and_fewer_if_they_are_slow(poolproof):
    cases = [wide(poolproof, f"w{i}") for i in range(300)]
    finding = only_finding(run(poolproof, cases, "off slow=1.5 starts=starts asked=asked", QUICK))
    assert (finding["recurrence"], finding["tries"], finding["shows"]) == ("always", 1, None)
    assert lines_in(poolproof, "starts") == 3 and lines_in(poolproof, "asked") < 300 + 300


@pytest.mark.parametrize("budget", [2, 8, 40])
def test_the_budget_bounds_all_of_it(poolproof, budget):
    cases = [case | {"instance": "a"} for case in twins(poolproof)]
    faults = "cache=count_include_pad asked=asked"
    finding = only_finding(run(poolproof, cases, faults, "--max-cases", budget))
    assert lines_in(poolproof, "asked") <= budget
    assert (finding["recurrence"] == "not-tried") == (budget == 2)
    assert poolproof.call("sh", "-c", finding["repeat"]).returncode == 1


def test_ctrl_c_ends_the_tries(poolproof):
    words = *poolproof.cases("a"), "--repeat", "1000000", *backend(poolproof, "asked=asked")
    with poolproof.launch("run", *words) as child:
        while not (poolproof.folder / "asked").exists():
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        assert "INTERRUPTED" in child.communicate(timeout=20)[0] and child.returncode == 2


def test_repeat_counts_a_case_once_and_refuses_nonsense(poolproof):
    done = run(poolproof, plain(poolproof, 2), "asked=asked starts=starts", "--repeat=4", "--anew")
    assert (done.returncode, done.counts) == (0, {"pass": 2})
    assert (lines_in(poolproof, "asked"), lines_in(poolproof, "starts")) == (8, 4)
    assert "--repeat is '0'" in poolproof("run", "--repeat", "0").stderr
    assert "--anew needs --repeat" in poolproof("run", "--anew").stderr


PLUGIN = """
#include <poolproof/plugin.h>

/* A maximum of one axis, whose stride is set up by the first call. */
static int32_t run(const pp_plugin_call *call)
{
    static int64_t stride;
    const float *x = call->input.data;
    float *y = call->output.data;
    int64_t in = call->input.view.length, out = call->output.view.length;
    if (call->input.type != PP_PLUGIN_FLOAT32)
        return PP_PLUGIN_UNSUPPORTED;
    stride = stride ? stride : call->pool->axis[0].stride;
    for (int64_t i = 0; i < out; i++) {
        y[i] = x[i * stride % in];
        for (int64_t tap = 1; tap < call->pool->axis[0].kernel; tap++)
            y[i] = x[(i * stride + tap) % in] > y[i] ? x[(i * stride + tap) % in] : y[i];
    }
    return PP_PLUGIN_DONE;
}

const pp_plugin poolproof_plugin = {.interface_version = PP_PLUGIN_VERSION, .run = run};
"""


def test_a_plugin_keeps_state_too(poolproof):
    source = poolproof.write("kernel.c", PLUGIN)
    poolproof.compile("-shared", "-fPIC", f"-I{poolproof.root}/include", source, "-o", "kernel.so")
    cases = [poolproof.case(f"s{step}", range(8), strides=[step]) for step in (1, 2, 3)]
    words = "--cases", poolproof.write("cases.jsonl", *cases), "--plugin", "kernel.so"
    finding = only_finding(poolproof.judged("run", *words))
    assert (finding["cause"], finding["count"]) == ("stateful:wrong-answer", 2)
    assert finding["contrast"].startswith("Only in strides")
    assert_repeats(poolproof, finding)
