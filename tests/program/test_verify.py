import json

import pytest

SELECT = [
    "--level",
    "smoke",
    "--dialect",
    "onnx",
    "--op",
    "MaxPool,AveragePool",
    "--dtype",
    "float32",
]


def verify(poolproof, *results):
    poolproof.cases("a", "b")
    return poolproof.judged("verify", "cases.jsonl", poolproof.write("results.jsonl", *results))


def test_generate_eval_verify(poolproof):
    whole = poolproof.judged("run", *SELECT, "--results", "run.jsonl")
    as_for = ["--as-for", "run.jsonl"]
    assert poolproof("generate", *SELECT, *as_for, "-o", "cases.jsonl").returncode == 0
    results = poolproof("eval", "cases.jsonl").stdout
    done = poolproof.judged("verify", "cases.jsonl", "-", stdin=results)
    assert (done.returncode, done.counts) == (0, {"pass": len(results.splitlines())})
    assert done.report["suite"]["digest"] == whole.report["suite"]["digest"]


def test_generate_adds_the_answers_on_request(poolproof):
    plain = json.loads(poolproof("generate", *poolproof.cases("a")).stdout)
    assert (plain["class"], "expected" in plain) == ("valid", False)
    assert "MAX-VALUE" in plain["requirements"]
    answered = json.loads(poolproof("generate", "--expected", *poolproof.cases("a")).stdout)
    assert answered["expected"]["outputs"][0]["bytes"] == "AACgQAAAoEA="  # 5.0f twice


def test_generate_writes_numpy_files(poolproof):
    done = poolproof(
        "generate", *poolproof.cases("a"), "--format", "npy", "--expected", "-o", "out"
    )
    assert done.returncode == 0
    assert (poolproof.folder / "out/a/output_0.npy").read_bytes().endswith(b"\0\0\xa0\x40" * 2)


def test_a_failed_generate_keeps_the_old_file(poolproof):
    poolproof.write("old.jsonl", "precious")
    cases = poolproof.write("cases.jsonl", poolproof.case("a"), "{oops")
    assert poolproof("generate", "--cases", cases, "-o", "old.jsonl").returncode == 2
    assert poolproof.read("old.jsonl") == "precious\n"


def test_shards_merge_into_the_report_of_one_run(poolproof):
    mock = poolproof.mock("no-dilation")
    whole = poolproof.judged("run", *SELECT, *mock).report
    for part in "123":
        poolproof("run", *SELECT, "--shard", f"{part}/3", "--results", part, *mock)
    cases = poolproof("generate", *SELECT).stdout
    merged = poolproof.judged("verify", "-", "3", "1", "2", stdin=cases).report
    for key in ("verdict", "backend", "counts", "operators", "requirements", "conventions"):
        assert merged[key] == whole[key]
    assert merged["suite"]["digest"] == whole["suite"]["digest"]
    assert whole["findings"]
    assert [each["parts"] for each in merged["findings"]] == [
        each["parts"] for each in whole["findings"]
    ]

    short = poolproof.judged("verify", "-", "1", "2", stdin=cases)
    assert short.counts["missing"] == len(poolproof.read("3").splitlines()) - 1


def test_a_crash_survives_in_the_results(poolproof):
    poolproof("run", *poolproof.cases("a", "exits"), "--results", "kept", *poolproof.mock())
    done = poolproof.judged("verify", "cases.jsonl", "kept")
    assert done.counts == {"pass": 1, "crash": 1}
    assert "out of tiles" in done.stdout


def test_a_serial_log_is_read_as_it_was_captured(poolproof):
    a, b = (json.dumps(poolproof.result(name)) for name in "ab")
    poolproof.cases("a", "b")
    log = f"\ufeff{b}\r\n\r\nU-Boot 2024\r\n{b}\r\n".encode() + b"\x00\xfa noise\r\n" + a.encode()
    (poolproof.folder / "log").write_bytes(log)
    done = poolproof.judged("verify", "cases.jsonl", "log")
    assert (done.returncode, done.counts, done.stderr) == (0, {"pass": 2}, "")


def test_a_wrong_result_fails_and_can_be_repeated(poolproof):
    done = verify(poolproof, poolproof.result("a"), poolproof.result("b", [5, 2]))
    assert (done.returncode, done.counts) == (1, {"pass": 1, "fail": 1})
    [finding] = done.report["findings"]
    assert [finding["element"][key] for key in ("cell", "expected", "actual")] == [1, 5, 2]
    assert "1: 1 fail" in poolproof.call("sh", "-c", finding["repeat"]).stdout


def test_a_missing_result_does_not_conform(poolproof):
    done = verify(poolproof, poolproof.result("a"), poolproof.result("z"), '{"id":"b","sta')
    assert (done.returncode, done.counts) == (1, {"pass": 1, "missing": 1})
    assert "results.jsonl:3: " in done.stderr
    assert "results.jsonl:2: no case has the id 'z'" in done.stderr


def test_a_malformed_result_costs_one_case(poolproof):
    done = verify(poolproof, poolproof.result("a"), {"id": "b", "status": "fine"})
    assert done.counts == {"pass": 1, "crash": 1}


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ({"id": "a", "status": "rejected"}, {"id": "a", "status": "unsupported"}, "different"),
        ({"id": "hello", "version": "1"}, {"id": "hello", "version": "2"}, "another backend"),
    ],
)
def test_results_that_disagree_are_refused(poolproof, first, second, cause):
    poolproof.cases("a")
    done = poolproof(
        "verify", "cases.jsonl", poolproof.write("1", first), poolproof.write("2", second)
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert "2:1: " in done.stderr
    assert cause in done.stderr
