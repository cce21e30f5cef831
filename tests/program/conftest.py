"""`make check-program` sets POOLPROOF and CC."""

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAM = os.environ["POOLPROOF"]


class Shell:
    """Runs commands in a test's own folder."""

    program = PROGRAM
    root = ROOT
    here = HERE

    def __init__(self, folder):
        self.folder = folder

    def call(self, *words, stdin="", **environment):
        return subprocess.run(
            [str(word) for word in words],
            input=stdin,
            capture_output=True,
            text=True,
            cwd=self.folder,
            env=os.environ | {"POOLPROOF_PYTHON": sys.executable} | environment,
            timeout=300,
            check=False,
        )

    def __call__(self, *words, **options):
        return self.call(PROGRAM, *words, **options)

    def launch(self, *words, **streams):
        """Starts the program. It heeds signals, even if the tests' own shell ignores them."""
        ignored = [each for each in signal.Signals if signal.getsignal(each) == signal.SIG_IGN]
        return subprocess.Popen(
            [self.program, *map(str, words)],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: [signal.signal(number, signal.SIG_DFL) for number in ignored],
            **streams,
        )

    def judged(self, verb, *words, **options):
        """`run` or `verify`, with the JSON report as `.report` and its nonzero counts."""
        done = self(verb, "--json", "report.json", *words, **options)
        assert (self.folder / "report.json").exists(), done.stderr
        done.report = json.loads(self.read("report.json"))
        done.counts = {fate: count for fate, count in done.report["counts"].items() if count}
        (self.folder / "report.json").unlink()
        return done

    def mock(self, *habits):
        """The words that name the mock backend; mock_backend.py lists its habits."""
        return ["--", sys.executable, "-S", HERE / "mock_backend.py", PROGRAM, *habits]

    def sent(self):
        """The ids of the cases that the mock has recorded since the last call."""
        names = [json.loads(line)["id"] for line in self.read("sent.jsonl").splitlines()]
        (self.folder / "sent.jsonl").unlink()
        return [name for name in names if name != "hello"]

    def compile(self, *words):
        compiler = shlex.split(os.environ.get("CC", "cc"))
        done = self.call(*compiler, "-std=c11", "-O1", "-Wall", "-Wextra", "-Werror", *words)
        assert done.returncode == 0, done.stderr

    def write(self, name, *objects):
        lines = (each if isinstance(each, str) else json.dumps(each) for each in objects)
        (self.folder / name).write_text("".join(line + "\n" for line in lines))
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    @staticmethod
    def case(name, data=(1, 5, 2), op="MaxPool", **attributes):
        """With the defaults, the answer is [5, 5]."""
        x = {"dtype": "float32", "shape": [1, 1, len(data)], "data": list(data)}
        attributes = {"kernel_shape": [2]} | attributes
        head = {"id": name, "dialect": "onnx", "opset": 22, "op": op}
        return head | {"attributes": attributes, "inputs": [x]}

    @staticmethod
    def result(name, data=(5, 5)):
        y = {"dtype": "float32", "shape": [1, 1, len(data)], "data": list(data)}
        return {"id": name, "status": "ok", "outputs": [y]}

    def cases(self, *names):
        """The words that select a file of default cases."""
        return ["--cases", self.write("cases.jsonl", *map(self.case, names))]


@pytest.fixture
def poolproof(tmp_path):
    return Shell(tmp_path)
