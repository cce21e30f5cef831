"""Unruly backends, Ctrl-C and full disks.

The machine may be busy, so a short timeout is given only where it is meant to expire.
"""

import json
import os
import shlex
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

HELLO = """read line; echo '{"id":"hello"}'; read line; """
DECLINE = """echo '{"id":"a","status":"unsupported"}'"""
CLOSE_ONCE = "mkdir once && exec sleep 600 >&-; "
CLOSE_ONCE += """{ echo "$line"; cat; } | sed -u 's/,.*/,"status":"unsupported"}/'"""
DAEMON = "rm -f daemon.pid; (setsid sh -c 'echo $$ >daemon.pid; exec sleep 600' &); "
DAEMON += "until [ -s daemon.pid ]; do sleep 0.01; done; "
REQUESTS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    return Path("/proc", pid.strip()).exists()


def start(poolproof, *words, until):
    """Starts poolproof, and waits for its backend to write a file."""
    running = poolproof.launch(*words)
    wait_until(lambda: (poolproof.folder / until).exists() and poolproof.read(until))
    return running


@pytest.mark.parametrize(
    ("script", "timeout", "symptom", "words"),
    [
        ("yes", 0.3, "timeout", "gave no answer"),
        ("yes >&2", 0.3, "timeout", "gave no answer"),
        ("yes | tr -d '\\n'", 60, "malformed", "more than 64000 bytes (--max-line)"),
        ("""printf '{"id":"a","status":"o'""", 60, "malformed", "never closed"),
        (CLOSE_ONCE, 60, "crash", "closed its standard output"),
        ("trap '' TERM; kill -STOP $$", 0.3, "timeout", "gave no answer"),
        ("kill -KILL 0", 60, "crash", "killed by signal 9"),
    ],
)
def test_an_unruly_backend_costs_one_case(poolproof, script, timeout, symptom, words):
    options = ["--timeout", timeout, "--max-line", "64000", *poolproof.cases("a")]
    done = poolproof.judged("run", *options, "--", "sh", "-c", HELLO + script)
    [finding] = done.report["findings"]
    assert (done.returncode, finding["symptom"]) == (1, symptom)
    assert words in finding["actual"]["error"]
    assert len(done.stdout) < 20000


def test_a_hang_costs_one_case_and_leaves_no_process(poolproof):
    """Each start answers one case in the same write as hello, and so cannot be late."""
    for name in "ab":
        poolproof.write(name, {"id": "hello"}, poolproof.result(name))
    script = "sleep 600 & echo $! >>pids; if mkdir once; then cat a; else cat b; fi; wait"
    options = ["--timeout", "0.1", "--start-timeout", "60", *poolproof.cases("a", "hangs", "b")]
    done = poolproof.judged("run", *options, "--", "sh", "-c", script)
    assert done.counts == {"pass": 2, "crash": 1}
    assert done.report["findings"][0]["symptom"] == "timeout"
    assert not any(map(is_running, poolproof.read("pids").split()))


def test_a_backend_that_does_not_read_times_out(poolproof):
    cases = poolproof.write("big.jsonl", poolproof.case("a", [1] * 100000))
    script = """echo '{"id":"hello"}'; sleep 600"""
    done = poolproof.judged("run", "--timeout", "0.1", "--cases", cases, "--", "sh", "-c", script)
    assert done.report["findings"][0]["symptom"] == "timeout"


@pytest.mark.parametrize("frames", [3, 50000])
def test_a_crash_keeps_both_ends_of_its_output(poolproof, frames):
    start = "seq -f 'loading %g' 500; "
    panic = f"(echo no tile; seq -f 'frame %g' {frames}; echo aborting) >&2; exit 3"
    backend = "--", "sh", "-c", start + HELLO + panic
    [finding] = poolproof.judged("run", *poolproof.cases("a"), *backend).report["findings"]
    error = finding["actual"]["error"]
    assert "its last output:\nno tile\nframe 1\n" in error
    assert error.endswith(f"frame {frames}\naborting") and len(error) < 2100
    assert ("\n[...]\n" in error) == (frames > 3)


def test_a_flood_does_not_fill_the_log(poolproof):
    script = HELLO + "head -c 20000000 /dev/zero >&2; " + DECLINE
    poolproof("run", "--log", "log", *poolproof.cases("a"), "--", "sh", "-c", script)
    assert poolproof.read("log")[16 << 20 :].startswith("\n[poolproof: the rest")


@pytest.mark.parametrize("ending", ["exit 3", DECLINE])
def test_a_daemon_ends_with_its_backend(poolproof, ending):
    poolproof("run", *poolproof.cases("a"), "--", "sh", "-c", DAEMON + HELLO + ending)
    assert not is_running(poolproof.read("daemon.pid"))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL, signal.SIGINT])
def test_a_daemon_ends_with_poolproof(poolproof, number):
    backend = ["--", "sh", "-c", HELLO + DAEMON + "sleep 600"]
    with start(poolproof, "run", *poolproof.cases("a"), *backend, until="daemon.pid") as running:
        running.send_signal(number)
        running.communicate()
    assert running.returncode == (2 if number in REQUESTS else -number)
    wait_until(lambda: not is_running(poolproof.read("daemon.pid")))


@pytest.mark.parametrize("number", REQUESTS)
def test_a_request_to_stop_gives_a_partial_report(poolproof, number):
    poolproof("run", *poolproof.cases("a"), "--json", "j", "--results", "r")
    files = shlex.split("--json j --junit x --html h --results r --write-waivers w --timeout 600")
    words = ["run", *files, *poolproof.cases("a", "b", "hangs", "c"), *poolproof.mock()]
    with start(poolproof, *words, until="hanging.pid") as running:
        running.send_signal(number)
        summary, _ = running.communicate()
    assert running.returncode == 2
    assert "INTERRUPTED: a partial report on 2 cases, of which 0 failed" in summary
    report = json.loads(poolproof.read("j"))
    assert (report["partial"], report["verdict"]) == (True, "inconclusive")
    assert "INTERRUPTED" in poolproof.read("h")
    assert "partial" in ElementTree.fromstring(poolproof.read("x")).find(".//error").get("message")
    assert not {"r", "w"} & set(os.listdir(poolproof.folder))
    assert poolproof.judged("verify", "cases.jsonl", "r.part").counts == {"pass": 2, "missing": 2}
    assert not is_running(poolproof.read("hanging.pid"))


def test_ctrl_c_stops_verify_too(poolproof):
    results = poolproof.write("r", {"id": "a", "status": "rejected"})
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    words = ["--json", "j", "--fail-on", "crash", "-", results]
    with poolproof.launch("verify", *words, **pipes) as running:
        print(json.dumps(poolproof.case("a", colour=1)), file=running.stdin, flush=True)
        assert "colour" in running.stderr.readline()  # so the case has been read
        running.send_signal(signal.SIGINT)
        summary, _ = running.communicate(json.dumps(poolproof.case("b")))
    assert running.returncode == 2
    assert "INTERRUPTED" in summary
    report = json.loads(poolproof.read("j"))
    assert (report["partial"], report["gate"]["verdict"]) == (True, "inconclusive")


def with_a_full_disk(poolproof, words):
    """No file may pass 512 bytes."""
    select = ["--level", "smoke", "--dialect", "onnx", "--op", "MaxPool"]
    script = 'ulimit -f 1; exec "$@"'
    command = ["sh", "-c", script, "sh", poolproof.program, *words.split(), *select]
    # The limit would also cut the counters that a coverage build writes.
    done = poolproof.call(*command, GCOV_PREFIX=str(poolproof.folder.parent / "counters"))
    assert done.returncode == 2
    assert "File too large" in done.stderr


@pytest.mark.parametrize(
    "words", ["run --json", "run --junit", "run --html", "run --results", "generate --output"]
)
def test_a_full_disk_leaves_the_old_file(poolproof, words):
    with_a_full_disk(poolproof, f"{words} {poolproof.write('out', 'precious')}")
    assert poolproof.read("out") == "precious\n"
    assert os.listdir(poolproof.folder) == ["out"]


@pytest.mark.parametrize("form", ["npy", "c"])
def test_a_full_disk_leaves_no_cut_file_in_a_folder(poolproof, form):
    with_a_full_disk(poolproof, f"generate --format {form} --output out")
    assert 512 not in [path.stat().st_size for path in poolproof.folder.rglob("*")]


@pytest.mark.parametrize("option", ["--json", "--results", "--write-waivers", "--log"])
def test_a_full_device_is_an_error(poolproof, option):
    done = poolproof("run", option, "/dev/full", *poolproof.cases("a"), *poolproof.mock("banner"))
    assert done.returncode == 2
    assert "cannot write /dev/full: No space left" in done.stderr
