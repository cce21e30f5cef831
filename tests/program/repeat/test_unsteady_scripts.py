"""The script of a finding that needs earlier cases, or luck, shows it every time."""

import sys

import pytest
from unsteady_kit import only_finding, plain, run, twins


def script_of(poolproof, cases, faults, *options):
    finding = only_finding(run(poolproof, cases, faults, "--reproducers", "out", *options))
    return finding["reproducer"]


def assert_tells_apart(poolproof, reproducer):
    command = sys.executable, "-IS", f"out/{reproducer['script_file']}"
    faulty = poolproof.call(*command)
    assert faulty.returncode == 1 and "\nactual: " in faulty.stdout, faulty.stdout + faulty.stderr
    mended = poolproof.call(*command, poolproof.program, "eval", "-")
    assert mended.returncode == 0, mended.stdout + mended.stderr


@pytest.mark.parametrize("cells", [3, 6000])
def test_the_earlier_call_comes_first(poolproof, cells):
    cases = twins(poolproof, data=[2 + i * i % 97 for i in range(cells)])
    reproducer = script_of(poolproof, cases, "cache=count_include_pad", "--no-shrink")
    assert len(reproducer["script"].splitlines()) <= 40
    assert len(reproducer["script"]) < 5000
    assert_tells_apart(poolproof, reproducer)


def test_an_instance_keeps_its_name(poolproof):
    cases = [case | {"instance": "a"} for case in plain(poolproof, 2)]
    assert_tells_apart(poolproof, script_of(poolproof, cases, "keeps-size"))


def test_a_race_is_tried_until_it_shows(poolproof):
    reproducer = script_of(poolproof, plain(poolproof, 150), "race=0.15")
    assert "for attempt in range(" in reproducer["script"]
    assert_tells_apart(poolproof, reproducer)


def test_a_long_history_goes_in_the_data_file(poolproof):
    reproducer = script_of(poolproof, plain(poolproof, 70), "wears=60")
    assert len(reproducer["script"].splitlines()) <= 40
    assert_tells_apart(poolproof, reproducer)
