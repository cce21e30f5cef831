"""The verdict for each tier, --fail-on, and operators that are not implemented."""

import json
from xml.etree import ElementTree

import pytest

TIERS = ["memory", "crash", "ordinary", "corner", "precision", "refusal", "leniency"]
REFUSED = {"status": "rejected", "error": "no"}
CRASHED = {"status": "crash", "error": "out of tiles"}
DECLINED = {"status": "unsupported"}


def sitting(poolproof, *groups):
    """Files of cases and results. A group is (operator, count, result); None is the right one."""
    cases, results = [], []
    for op, count, result in groups:
        for _ in range(count):
            name = f"c{len(cases)}"
            case = poolproof.case(name, [4, 4, 4], op=op)
            cases.append(case)
            results.append({"id": name} | result if result else poolproof.result(name, [4, 4]))
    return poolproof.write("c", *cases), poolproof.write("r", *results)


def gated(poolproof, tier, *words):
    """Verifies, and holds the JSON and JUnit to the exit status."""
    done = poolproof.judged("verify", "--junit", "x", "--fail-on", tier, *words)
    verdict = ["pass", "fail", "inconclusive"][done.returncode]
    assert done.report["gate"] == {"fail_on": tier, "verdict": verdict}
    done.suite = ElementTree.fromstring(poolproof.read("x")).find("testsuite")
    red = int(done.suite.get("failures")) + int(done.suite.get("errors"))
    assert bool(red) == bool(done.returncode)
    done.last = done.stdout.splitlines()[-1]
    return done


def tiers(done):
    return {row["tier"]: row["verdict"] for row in done.report["tiers"]}


@pytest.mark.parametrize(("tier", "status"), [("crash", 0), ("precision", 0), ("refusal", 1)])
def test_the_gate_fails_on_its_tier_or_worse(poolproof, tier, status):
    files = sitting(poolproof, ("MaxPool", 12, None), ("MaxPool", 2, REFUSED))
    done = gated(poolproof, tier, *files)
    assert (done.returncode, done.report["verdict"]) == (status, "does-not-conform")
    assert "CONFORMS" not in done.stdout
    assert done.last.startswith(["PASSES THE GATE", "DOES NOT CONFORM"][status])
    assert f"tier {tier} or worse" in done.last
    assert ("Below the gate: 1 finding in 2 cases (refusal)" in done.last) == (status == 0)
    assert (done.suite.find("testcase/skipped") is not None) == (status == 0)
    gates = [row["tier"] for row in done.report["tiers"] if row["gated"]]
    assert gates == TIERS[: TIERS.index(tier) + 1]
    assert poolproof("verify", *files).returncode == 1


def test_a_worse_finding_fails_a_milder_gate(poolproof):
    groups = ("MaxPool", 12, None), ("MaxPool", 1, CRASHED), ("MaxPool", 2, REFUSED)
    done = gated(poolproof, "corner", *sitting(poolproof, *groups))
    assert done.returncode == 1
    assert "fails on 1 of tier corner or worse. Below the gate: 1 finding" in done.last


@pytest.mark.parametrize("answered", [0, 1, 10])
def test_refusals_below_the_gate_are_no_evidence(poolproof, answered):
    files = sitting(poolproof, ("MaxPool", answered, None), ("MaxPool", 120, REFUSED))
    done = gated(poolproof, "corner", *files)
    assert (done.returncode, done.last.split(":")[0]) == (2, "INCONCLUSIVE")
    assert "pass" not in tiers(done).values()


def test_crashes_below_the_gate_are_no_evidence(poolproof):
    hello = poolproof.write("h", {"id": "hello", "status": "ok", "kernel_only": True})
    for crashes, status in {1: 0, 120: 2}.items():
        files = sitting(poolproof, ("MaxPool", 10, None), ("MaxPool", crashes, CRASHED))
        assert gated(poolproof, "memory", *files, hello).returncode == status


def test_a_claimed_operator_that_is_refused_does_not_pass_the_gate(poolproof):
    files = sitting(poolproof, ("MaxPool", 12, None), ("AveragePool", 6, REFUSED))
    assert gated(poolproof, "corner", *files).returncode == 0
    profile = poolproof.write("p", {"ops": ["MaxPool", "AveragePool"]})
    done = gated(poolproof, "corner", "--profile", profile, *files)
    assert done.returncode == 2
    assert "not tested: operator AveragePool" in done.last


def test_missing_and_stray_results_do_not_pass_the_gate(poolproof):
    files = sitting(poolproof, ("MaxPool", 12, None), ("MaxPool", 1, REFUSED))
    stray = poolproof.write("s", poolproof.result("stray"))
    assert gated(poolproof, "crash", *files, stray).returncode == 2
    poolproof.write("r", *poolproof.read("r").splitlines()[1:])
    done = gated(poolproof, "crash", *files)
    assert (done.returncode, tiers(done)["crash"]) == (1, "inconclusive")
    assert "no result for 1 case" in done.last


def test_a_tier_that_could_not_be_tested_has_not_passed(poolproof):
    files = sitting(poolproof, ("MaxPool", 3, None))
    done = gated(poolproof, "leniency", *files)
    assert (done.returncode, tiers(done)["crash"]) == (0, "pass")
    assert tiers(done)["memory"] == tiers(done)["leniency"] == "not-tested"
    assert "no verdict  memory" in done.stdout
    assert gated(poolproof, "memory", *files).returncode == 2


def test_a_whole_run_passes_each_tier_but_memory(poolproof):
    done = poolproof.judged("run", "--level", "smoke", "--dialect", "onnx")
    assert tiers(done) == dict.fromkeys(TIERS, "pass") | {"memory": "not-tested"}


def test_corners_alone_clear_no_ordinary_layer(poolproof):
    case, result = poolproof.case("a", ["inf"] * 3), poolproof.result("a", ["inf"] * 2)
    done = gated(poolproof, "ordinary", poolproof.write("c", case), poolproof.write("r", result))
    assert done.returncode == 2
    assert (tiers(done)["ordinary"], tiers(done)["corner"]) == ("not-tested", "pass")


def test_a_tier_with_waived_failures_has_not_passed(poolproof):
    files = sitting(poolproof, ("MaxPool", 12, None), ("MaxPool", 1, CRASHED))
    poolproof("verify", "--write-waivers", "w", *files)
    done = gated(poolproof, "crash", "--waivers", "w", *files)
    assert (done.returncode, tiers(done)["crash"]) == (0, "waived")


def test_an_unknown_tier_is_refused(poolproof):
    done = poolproof("run", "--fail-on", "serious")
    assert done.returncode == 2
    assert ", ".join(TIERS) in done.stderr


def test_an_operator_that_is_refused_outright_is_not_implemented(poolproof):
    """ONNX's refusal of pads of zero beside auto_pad is an allowed convention."""
    poolproof("generate", "--level", "smoke", "--op", "MaxPool", "--dialect", "onnx", "-o", "c")
    cases = [json.loads(line) for line in poolproof.read("c").splitlines()]
    cases.append(poolproof.case("open", auto_pad="VALID", pads=[0, 0]))
    results = [{"id": case["id"]} | REFUSED for case in cases]
    other = poolproof.case("a", [4, 4, 4], op="AveragePool")
    poolproof.write("c", *cases, other)
    poolproof.write("r", *results, poolproof.result("a", [4, 4]))
    for waivers in ("--write-waivers", "--waivers"):
        done = poolproof.judged("verify", waivers, "w", "--html", "h", "--junit", "x", "c", "r")
        assert "tested      1 operator of onnx; in float32\n" in done.stdout
        assert "not tested  not implemented  onnx MaxPool\n" in done.stdout
        assert (done.report["conventions"], tiers(done)["leniency"]) == ([], "not-tested")
        rows = {(r["op"], r["tested"], r["not_implemented"]) for r in done.report["operators"]}
        assert rows == {("MaxPool", False, True), ("AveragePool", True, False)}
        verdicts = {row["id"]: row["verdict"] for row in done.report["requirements"]}
        assert (verdicts["MAX-VALUE"], verdicts["AVG-SUM"]) == ("not-tested", "pass")
        assert ">not implemented</td>" in poolproof.read("h")
    assert "not implemented" in ElementTree.fromstring(poolproof.read("x")).find(".//skipped").get(
        "message"
    )


def test_a_refusal_shows_a_convention_of_an_operator_that_works(poolproof):
    cases = poolproof.case("a"), poolproof.case("open", auto_pad="VALID", pads=[0, 0])
    results = poolproof.result("a"), {"id": "open"} | REFUSED
    done = poolproof.judged("verify", poolproof.write("c", *cases), poolproof.write("r", *results))
    assert [row["question"] for row in done.report["conventions"]] == ["zero-pads"]


def test_one_refusal_does_not_show_that_an_operator_is_missing(poolproof):
    done = poolproof("verify", *sitting(poolproof, ("MaxPool", 1, REFUSED)))
    assert "not implemented" not in done.stdout


def test_types_that_the_same_operators_lack_share_a_row(poolproof):
    cases, results = [], []
    for op in ("MaxPool", "AveragePool"):
        for dtype in ("float32", "float64", "float16", "bfloat16"):
            case, result = poolproof.case(op + dtype, [4] * 3, op=op), poolproof.result("", [4, 4])
            case["inputs"][0]["dtype"] = result["outputs"][0]["dtype"] = dtype
            taken = dtype == "float32" or (op, dtype) == ("MaxPool", "float16")
            cases.append(case)
            results.append((result if taken else DECLINED) | {"id": case["id"]})
    done = poolproof("verify", poolproof.write("c", *cases), poolproof.write("r", *results))
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert {"float64, bfloat16 in any operator", "float16 in onnx AveragePool"} <= set(rows)
