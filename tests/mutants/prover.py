"""Runs spec/prove/prove.sh as far as its first open goal."""

import os
import re
import signal
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from mutants.sources import Target
from mutants.store import Store

OPEN_GOAL = re.compile(r"^\[wp\] \[Failed\] Goal (\S+)\s", re.MULTILINE)


class Unreadable(Exception):
    """Frama-C does not parse the source, or the gate refuses a construct in it."""


class Unjudged(Exception):
    """The run says nothing about the mutant."""


class Prover:
    def __init__(self, root: Path, store: Store) -> None:
        self.root = root
        self.store = store
        self.stopping = threading.Event()
        self.controls: dict[Target, threading.Lock] = {}

    def catch(self, root: Path, targets: list[Target]) -> str:
        """The first goal that is open in `root`, or "". The same run must pass unmutated."""
        for target in targets:
            if goal := self.open_goal(root, target):
                with self.controls.setdefault(target, threading.Lock()):
                    try:
                        control = self.open_goal(self.root, target)
                    except Unreadable as error:
                        raise Unjudged(f"unmutated, {error}") from error
                if control:
                    raise Unjudged(f"{control} is open without the mutation too")
                return goal
        return ""

    def open_goal(self, root: Path, target: Target) -> str:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            environment = {
                "PROOF_LOGS": f"{name}/logs",
                "TMPDIR": name,
                "SMOKE": "",
                "WP_FLAGS": "",
            }
            if target.functions:
                environment["POOLPROOF_PROOF_CACHE"] = ""
            with (scratch / "output").open("w") as output:
                process = subprocess.Popen(
                    [root / "spec/prove/prove.sh", target.unit, ",".join(target.functions)],
                    env=os.environ | environment,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
            try:
                return self.follow(process, scratch)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    def key(self, scratch: Path) -> str:
        """That of the proof cache, which prove.sh leaves among its logs."""
        return "".join(path.read_text().strip() for path in scratch.glob("logs/*.key"))

    def follow(self, process: "subprocess.Popen[bytes]", scratch: Path) -> str:
        while process.poll() is None:
            if self.stopping.wait(0.2):
                raise Unjudged("interrupted")
            # The script removes its folder as it ends.
            with suppress(FileNotFoundError):
                for log in scratch.glob("tmp.*/log"):
                    if (known := self.store.get(self.key(scratch))) is not None:
                        return known
                    if goal := OPEN_GOAL.search(log.read_text(errors="replace")):
                        return self.store.put(self.key(scratch), goal[1])

        output = (scratch / "output").read_text(errors="replace").strip()
        key = self.key(scratch)
        if not key and re.search("^FAILED", output, re.MULTILINE):
            raise Unreadable(output)
        logs = "".join(log.read_text(errors="replace") for log in scratch.glob("logs/*.log"))
        if goal := OPEN_GOAL.search(logs):
            return self.store.put(key, goal[1])
        # The gate also fails on a warning, which is no open goal.
        if re.search(r"^\[wp\] Proved goals: *([1-9]\d*) / \1$", logs, re.MULTILINE):
            return self.store.put(key, "")
        raise Unjudged(output)
