"""A case that an adapter fails to pass on is unjudged: no fault of the backend, and no pass."""

import json
import sys

REPLAY = """
import json, sys
results = {result["id"]: result for result in json.loads(sys.argv[1])}
for case in map(json.loads, sys.stdin):
    print(json.dumps(results.get(case["id"], {"id": case["id"], "status": "ok"})), flush=True)
"""


def test_an_adapters_fault_leaves_the_run_inconclusive(poolproof):
    cases = poolproof.cases("a", "b", "c")
    slip = {"id": "b", "status": "unsupported", "adapter_fault": True, "error": "KeyError: 'pads'"}
    results = json.dumps([poolproof.result("a"), slip, poolproof.result("c")])
    backend = "--", sys.executable, "-c", REPLAY, results
    ran = poolproof.judged("run", *cases, "--results", "results.jsonl", *backend)
    verified = poolproof.judged("verify", "cases.jsonl", "results.jsonl")
    for done in (ran, verified):
        assert (done.returncode, done.counts) == (2, {"pass": 2, "unjudged": 1})
        assert "the adapter, not the backend, failed on 1 case" in done.stdout
        assert "such as b: KeyError: 'pads'" in done.stdout
