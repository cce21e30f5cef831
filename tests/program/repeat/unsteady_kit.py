"""What the tests of stateful and intermittent faults share."""

import sys


def backend(poolproof, *faults):
    """The words that name unsteady_backend.py, which lists its faults."""
    script = poolproof.here / "repeat/unsteady_backend.py"
    return ["--", sys.executable, "-S", script, poolproof.program, *faults]


def plain(poolproof, count, prefix="plain"):
    """Cases that differ in their lengths and data."""
    return [poolproof.case(f"{prefix}{i}", range(i, i + 3 + i % 7)) for i in range(count)]


def twins(poolproof, name="twin", data=(2, 4, 9)):
    """The first averages are 2 without the padding, and 1 with it."""
    return [
        poolproof.case(f"{name}{count}", data, "AveragePool", pads=[1, 1], count_include_pad=count)
        for count in (0, 1)
    ]


def wide(poolproof, name, op="MaxPool"):
    """The fault `off` spoils it."""
    case = poolproof.case(name, range(9), op)
    case["inputs"][0]["shape"] = [1, 3, 3]
    return case


def run(poolproof, cases, faults, *options):
    file = poolproof.write("cases.jsonl", *cases)
    return poolproof.judged("run", "--cases", file, *options, *backend(poolproof, *faults.split()))


def only_finding(done):
    assert done.returncode == 1, done.stdout + done.stderr
    [finding] = done.report["findings"]
    return finding


def assert_repeats(poolproof, finding):
    again = poolproof.call("sh", "-c", finding["repeat"])
    assert again.returncode == 1, finding["repeat"] + again.stdout + again.stderr
    assert f"[{finding['cause']}]" in again.stdout


def lines_in(poolproof, name):
    return poolproof.read(name).count("\n")
