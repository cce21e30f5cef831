"""Waivers hide what they were written for, and nothing else."""

import json

import pytest

SELECT = ["--level", "smoke", "--dialect", "onnx", "--op", "MaxPool,LpPool", "--dtype", "float32"]
WAIVER = {"dialect": "onnx", "op": "MaxPool", "cause": "crash", "reason": "Known."}


def waive(poolproof, *waivers):
    return ["--waivers", poolproof.write("waivers.json", {"version": 1, "waivers": waivers})]


def test_written_waivers_let_known_failures_pass_and_no_others(poolproof):
    first = poolproof.judged("run", *SELECT, "--write-waivers", "w", *poolproof.mock("no-dilation"))
    assert first.returncode == 1
    known = poolproof.judged("run", *SELECT, "--waivers", "w", *poolproof.mock("no-dilation"))
    assert known.returncode == 0
    assert known.counts == {"pass": first.counts["pass"], "waived": first.counts["fail"]}
    worse = poolproof(
        "run", *SELECT, "--waivers", "w", *poolproof.mock("no-dilation", "off=LpPool")
    )
    assert worse.returncode == 1

    mended = poolproof.judged("run", *SELECT, "--waivers", "w", "--write-waivers", "w")
    assert mended.returncode == 0
    assert {waiver["state"] for waiver in mended.report["waivers"]} == {"stale"}
    assert "no longer applies" in mended.stdout
    assert json.loads(poolproof.read("w"))["waivers"] == []


MAX_POOL = ["--dialect", "onnx", "--op", "GlobalMaxPool", "--dtype", "float32"]
SYMPTOMS = ["values", "crash", "refusal"]


def wide_fault(poolproof, how="values", channels=17, *habits):
    return poolproof.mock(f"channels={channels}", f"how={how}", *habits)


def write(poolproof, how="values", *words):
    done = poolproof.judged(
        "run", *MAX_POOL, *words, "--write-waivers", "w", *wide_fault(poolproof, how)
    )
    assert done.returncode == 1
    return done


@pytest.mark.parametrize("how", SYMPTOMS)
def test_a_fault_that_spreads_is_not_hidden(poolproof, how):
    first = write(poolproof, how)
    worse = poolproof.judged("run", *MAX_POOL, "--waivers", "w", *wide_fault(poolproof, how, 0))
    assert worse.returncode == 1
    assert worse.counts["waived"] == first.counts.get("fail", first.counts.get("crash"))
    assert "when the waivers were written" in worse.stdout


@pytest.mark.parametrize("how", SYMPTOMS)
@pytest.mark.parametrize("other", [[], ["--seed", "1"], ["--level", "smoke", "--seed", "2"]])
def test_the_same_backend_keeps_its_verdict(poolproof, how, other):
    write(poolproof, how)
    done = poolproof("run", *MAX_POOL, *other, "--waivers", "w", *wide_fault(poolproof, how))
    assert done.returncode == 0, done.stdout


def test_waivers_from_smoke_last_at_standard(poolproof):
    words = ["run", "--dialect", "onnx", "--op", "GlobalMaxPool,GlobalAveragePool"]
    words += ["--dtype", "float32,float64,float16,bfloat16"]
    fault = wide_fault(poolproof, channels=4)
    assert poolproof(*words, "--level", "smoke", "--write-waivers", "w", *fault).returncode == 1
    assert poolproof(*words, "--waivers", "w", *fault).returncode == 0


@pytest.mark.parametrize("how", SYMPTOMS)
@pytest.mark.parametrize("seed", "01")
def test_one_case_that_used_to_pass_fails_the_run_at_any_seed(poolproof, how, seed):
    write(poolproof, how)
    case = "onnx.GlobalMaxPool.float32.axis.3"
    words = ["--seed", seed, "--waivers", "w", "--results", "r"]
    done = poolproof.judged(
        "run", *MAX_POOL, *words, *wide_fault(poolproof, how, 17, f"also={case}")
    )
    assert done.returncode == 1
    assert [(each["origin"], each["count"]) for each in done.report["findings"]] == [(case, 1)]
    assert (f'"{case}"' in poolproof.read("r")) == (seed == "0")


@pytest.mark.parametrize(("channels", "status"), [(17, 0), (2, 1), (0, 1)])
def test_verify_at_another_seed_compares_shares(poolproof, channels, status):
    write(poolproof)
    select = [*MAX_POOL, "--seed", "1"]
    poolproof("generate", *select, "-o", "cases")
    poolproof("run", *select, "--results", "r", *wide_fault(poolproof, channels=channels))
    done = poolproof.judged("verify", "--junit", "x", "--waivers", "w", "cases", "r")
    assert (done.returncode, len(done.report["outgrown"])) == (status, status)
    assert ("<error" in poolproof.read("x")) == bool(status)
    gated = poolproof("verify", "--fail-on", "crash", "--waivers", "w", "cases", "r")
    assert gated.returncode == status


def test_a_baseline_from_another_suite_does_not_vouch_for_ids(poolproof):
    write(poolproof)
    file = json.loads(poolproof.read("w"))
    [baseline] = file["baselines"]
    baseline["suite"] = 1
    baseline["passed"] += baseline["failed"]
    baseline["failed"] = [["onnx.GlobalMaxPool.float32.axis.", "9000-9040", ""]]
    poolproof.write("w", file)
    assert poolproof("run", *MAX_POOL, "--waivers", "w", *wide_fault(poolproof)).returncode == 0
    worse = wide_fault(poolproof, channels=0)
    assert poolproof("run", *MAX_POOL, "--waivers", "w", *worse).returncode == 1


def test_a_users_own_cases_have_a_baseline_too(poolproof):
    cases = poolproof.cases("a", "layer 7", "layer 8", "layer 09")
    poolproof("run", *cases, "--write-waivers", "w", *poolproof.mock("also=layer 7"))
    for name, status in {"layer 7": 0, "a": 1, "layer 8": 1, "layer 09": 1}.items():
        done = poolproof("run", *cases, "--waivers", "w", *poolproof.mock(f"also={name}"))
        assert done.returncode == status


def test_a_finding_that_reaches_a_related_operator_is_written_for_it(poolproof):
    def cases(*names):
        pairs = [(name, op) for name in names for op in ("MaxPool", "GlobalMaxPool")]
        lines = [poolproof.case(op + name, op=op) for name, op in pairs]
        for line in lines[1::2]:
            line["attributes"] = {}
        return ["--cases", poolproof.write("c", *lines)]

    poolproof("run", *cases("A", "B"), "--write-waivers", "w", *poolproof.mock("also=MaxPoolA"))
    later = [*cases("B", "C"), "--waivers", "w"]
    backend = poolproof.mock("also=GlobalMaxPoolC")
    assert poolproof("run", *later, "--write-waivers", "w", *backend).returncode == 0
    assert poolproof("run", *later, *backend).returncode == 0
    assert "GlobalMaxPool" in [each["op"] for each in json.loads(poolproof.read("w"))["waivers"]]


@pytest.mark.parametrize("seed", "01")
def test_what_was_declined_is_not_waived_once_it_is_answered(poolproof, seed):
    words = ["run", "--dialect", "onnx", "--op", "GlobalMaxPool", "--dtype", "float32"]
    poolproof(
        *words, "--write-waivers", "w", *wide_fault(poolproof, "values", 17, "decline=axis.3")
    )
    answered = wide_fault(poolproof, "values", 17, "also=onnx.GlobalMaxPool.float32.axis.3")
    assert poolproof(*words, "--seed", seed, "--waivers", "w", *answered).returncode == 1


def test_nor_is_a_type_that_the_baseline_lacks(poolproof):
    write(poolproof)
    words = [*MAX_POOL, "--dtype", "float64", "--waivers", "w", *wide_fault(poolproof)]
    done = poolproof.judged("run", *words)
    failing = {row["dtype"] for row in done.report["operators"] if row["counts"]["fail"]}
    assert (done.returncode, failing) == (1, {"float64"})


def test_declining_a_case_that_passed_is_a_doubt(poolproof):
    write(poolproof)
    backend = wide_fault(poolproof, "values", 17, "decline=axis.3")
    done = poolproof("run", *MAX_POOL, "--waivers", "w", *backend)
    assert done.returncode == 2
    assert "declines 1 case that passed when" in done.stdout


def test_writing_for_other_cases_keeps_the_baseline(poolproof):
    write(poolproof, "values", "--shard", "1/2")
    write(poolproof, "values", "--shard", "2/2")
    in_parts = json.loads(poolproof.read("w"))["baselines"][0]
    (poolproof.folder / "w").unlink()
    write(poolproof)
    whole = json.loads(poolproof.read("w"))["baselines"][0]
    assert (in_parts["passed"], in_parts["failed"]) == (whole["passed"], whole["failed"])


def test_a_deleted_waiver_stays_deleted_at_another_seed(poolproof):
    words = ["run", "--dialect", "pytorch", "--op", "adaptive_avg_pool2d,adaptive_avg_pool3d"]
    words += ["--dtype", "float32", "--shard", "1/4"]
    poolproof(*words, "--write-waivers", "w", *wide_fault(poolproof))
    file = json.loads(poolproof.read("w"))
    assert len(file["waivers"]) == 2
    poolproof.write("w", file | {"waivers": file["waivers"][:1]})
    assert (
        poolproof(*words, "--seed", "1", "--waivers", "w", *wide_fault(poolproof)).returncode == 1
    )


def test_an_edited_waiver_is_never_lost(poolproof):
    write(poolproof)
    file = json.loads(poolproof.read("w"))
    file["waivers"][0]["reason"] = "Ticket 7."
    words = ["run", *MAX_POOL, "--waivers", poolproof.write("w", file), "--write-waivers", "w"]
    poolproof(*words, *wide_fault(poolproof, "crash", 0))
    assert json.loads(poolproof.read("w"))["waivers"][0] == file["waivers"][0]
    poolproof(*words)
    mended = json.loads(poolproof.read("w"))
    assert (mended["waivers"], mended["retired"]) == ([], file["waivers"])


def test_a_waiver_is_not_stale_where_its_failures_were_not_tried(poolproof):
    write(poolproof)
    done = poolproof.judged("run", "--case", "onnx.GlobalMaxPool.float32.axis.3", "--waivers", "w")
    assert [each["state"] for each in done.report["waivers"]] == ["not-tested"]


# As the first release writes them, with a reason and an owner typed in.
RELEASED = """{
  "version": 1,
  "waivers": [
    {
      "dialect": "onnx",
      "op": "GlobalMaxPool",
      "cause": "wrong-value",
      "dtypes": [
        "float32"
      ],
      "owner": "kernels team",
      "reason": "The tail of the channel loop."
    },
    {"dialect": "onnx", "op": "GlobalMaxPool", "cause": "crash", "reason": "Seen once."}
  ]
}"""


def test_a_released_file_that_is_too_broad_is_migrated_by_one_command(poolproof):
    words = ["run", *MAX_POOL, "--waivers", poolproof.write("w", RELEASED)]
    for channels in (0, 17):
        done = poolproof.judged(*words, *wide_fault(poolproof, channels=channels))
        assert (done.returncode, done.report["verdict"]) == (2, "inconclusive")
        assert [each["too_broad"] for each in done.report["waivers"]] == [True, False]
    assert "too broad" in done.stdout
    assert "run once more with --write-waivers w" in done.stdout
    done = poolproof(*words, "--write-waivers", "w", *wide_fault(poolproof))
    assert "This run has migrated the file" in done.stdout
    assert json.loads(poolproof.read("w"))["waivers"][:2] == json.loads(RELEASED)["waivers"]
    assert poolproof(*words, *wide_fault(poolproof)).returncode == 0
    assert poolproof(*words, *wide_fault(poolproof, channels=9)).returncode == 1


def test_a_waiver_that_names_a_cause_needs_no_baseline(poolproof):
    cases = [poolproof.case("a"), poolproof.case("b", [1, 5, 2, 3], dilations=[2])]
    words = ["--cases", poolproof.write("c", *cases), *poolproof.mock("no-dilation")]
    waivers = waive(poolproof, WAIVER | {"cause": "ignores:dilations"})
    done = poolproof.judged("run", *waivers, *words)
    assert (done.returncode, done.counts) == (0, {"pass": 1, "waived": 1})


BY_HAND = """// Reviewed in March.
{"board": "rev B", "waivers": [
  /* See the errata sheet. */
  {'dialect': "onnx", "op": "LpPool", // no kernel yet
   "cause": "crash", "reason": "Erratum 12.", "owner": "me",},
  // Keep this list short.
]} // the end"""


@pytest.mark.parametrize("reading", [[], ["--waivers", "w"], ["--waivers", "other"]])
def test_writing_keeps_what_was_typed(poolproof, reading):
    poolproof.write("w", BY_HAND)
    poolproof.write("other", [WAIVER | {"op": "AveragePool"}])
    words = [*poolproof.cases("a", "exits"), *poolproof.mock()]
    poolproof("run", *reading, "--write-waivers", "w", *words)
    once = poolproof.read("w")
    poolproof("run", *reading, "--write-waivers", "w", *words)
    assert poolproof.read("w") == once
    for text in ("March", "rev B", "errata sheet", "no kernel yet", "list short", "the end"):
        assert once.count(text) == 1
    done = poolproof.judged("run", "--waivers", "w", *words)
    assert done.returncode == 0
    assert len(done.report["waivers"]) == 2 + ("other" in reading)
    assert "Erratum 12." in [each["reason"] for each in done.report["waivers"]]


def test_a_smaller_run_prunes_nothing_and_keeps_the_baseline(poolproof):
    write(poolproof)
    before = json.loads(poolproof.read("w"))
    one = ["--case", "onnx.GlobalMaxPool.float32.axis.3"]
    assert poolproof("run", *one, "--waivers", "w", "--write-waivers", "w").returncode == 0
    assert json.loads(poolproof.read("w")) == before


def test_a_file_that_is_not_waivers_is_not_written_over(poolproof):
    done = poolproof("run", *poolproof.cases("a"), "--write-waivers", poolproof.write("w", "notes"))
    assert (done.returncode, poolproof.read("w")) == (2, "notes\n")


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ({}, "applied"),
        ({"attributes": {"kernel_shape": [2], "strides": None}, "dtypes": ["float32"]}, "applied"),
        ({"attributes": {"kernel_shape": [3]}}, "not-tested"),
        ({"dtypes": ["int8"]}, "not-tested"),
        ({"op": "LpPool"}, "not-tested"),
        ({"dialect": "openvino"}, "not-tested"),
        ({"cause": "wrong-value"}, "stale"),
    ],
)
def test_a_waiver_matches_by_operator_attributes_and_cause(poolproof, change, state):
    waivers = waive(poolproof, WAIVER | change)
    done = poolproof.judged("run", *waivers, *poolproof.cases("a", "exits"), *poolproof.mock())
    assert done.report["waivers"][0]["state"] == state
    assert done.returncode == (2 if state == "applied" else 1)


def test_waivers_are_read_as_an_editor_saves_them(poolproof):
    text = "\ufeff" + json.dumps({"waivers": [WAIVER]}, indent=2).replace("\n", "\r\n") + "\r\n\r\n"
    (poolproof.folder / "w").write_bytes(text.encode())
    done = poolproof("run", "--waivers", "w", *poolproof.cases("a", "exits"), *poolproof.mock())
    assert "1 waived" in done.stdout


def with_baseline(passed):
    baseline = {"dialect": "onnx", "op": "MaxPool", "kind": "maximum", "suite": 1, "spared": {}}
    return json.dumps(
        {"waivers": [], "baselines": [baseline | {"failed": [], "passed": passed, "declined": []}]}
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"waivers": [WAIVER | {"reason": " "}]}), 'w:1: waivers[0]: "reason"'),
        (json.dumps({"waivers": [WAIVER | {"atributes": {}}]}), 'no key "atributes"'),
        (json.dumps({"waivers": [WAIVER | {"dtypes": ["half"]}]}), 'no type "half"'),
        (json.dumps({"waivers": [WAIVER | {"op": "Maxpool"}]}), 'no operator "Maxpool"'),
        ('{"version": 3, "waivers": []}', "reads versions 1 to 2"),
        (with_baseline([["a.", "0-999999999", ""]]), "baselines[0]: the baselines name more"),
        (with_baseline([["a.", "7-3", ""]]), '"7-3" is neither'),
        (with_baseline([7]), "must be an id"),
        ('{"waivers": [], "baselines": [{}]}', "baselines[0]: it needs"),
        ('{\n"waivers": [\n{"op" "MaxPool"}]}', "w:3: "),
        ('{"waivers": []}\n7', "w:2: this is not a JSON object"),
        ("", "w:2: the file is empty"),
    ],
)
def test_a_bad_waiver_is_refused(poolproof, text, cause):
    done = poolproof("run", "--waivers", poolproof.write("w", text))
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
