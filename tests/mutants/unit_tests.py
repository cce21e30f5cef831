"""The library's unit tests, built once, and linked again with the objects that a mutant changes."""

import os
import shlex
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

from mutants.sources import INCLUDES
from mutants.store import Store, digest

# A mutant may loop for ever, or ask for a vast tensor. The limit is on the processor's time, so a
# busy machine changes no result.
LIMITED = 'ulimit -c 0 && ulimit -v 4000000 && ulimit -t "$1" && exec "$0"'
ENVIRONMENT = {"CK_FORK": "no", "OMP_WAIT_POLICY": "passive"}


class UnitTests:
    def __init__(
        self, compiler: str, programs: list[str], libraries: str, folder: Path, store: Store
    ) -> None:
        """Each of `programs` is a name and its objects. They are copied, as a build may go on."""
        self.folder = folder
        self.store = store
        self.compiler = shlex.split(compiler)
        self.inputs = digest(compiler, libraries, *programs)
        folder.mkdir()
        self.libraries = [self.keep(word) for word in shlex.split(libraries)]
        self.objects = {
            name: [self.keep(word) for word in objects]
            for name, *objects in map(str.split, programs)
        }
        self.timing = threading.Lock()
        self.seconds: dict[str, float] = {}

    def keep(self, word: str) -> str:
        if word.startswith("-"):
            return word
        self.inputs = digest(self.inputs, Path(word).read_bytes())
        return str(shutil.copy(word, self.folder / word.replace("/", "-")))

    def passes(self, name: str, mutated: list[str], folder: Path, seconds: float) -> bool:
        """The linker takes the first definition: the test's own, the mutant's, the library's."""
        program = str(folder / "program")
        inputs = [*self.objects[name], *mutated, *self.libraries]
        link = [*self.compiler, "-Wl,--allow-multiple-definition", "-o", program, *inputs]
        subprocess.run(link, check=True)
        run = subprocess.run(
            ["sh", "-c", LIMITED, program, str(round(seconds))],
            cwd=folder,
            env=os.environ | ENVIRONMENT,
            capture_output=True,
            check=False,
        )
        if run.returncode == -signal.SIGINT:
            raise KeyboardInterrupt
        return run.returncode == 0

    def time_unmutated(self) -> None:
        with self.timing:
            for name in (name for name in self.objects if name not in self.seconds):
                start = time.monotonic()
                if not self.passes(name, [], self.folder, 600):
                    raise RuntimeError(f"{name} fails with no mutation")
                self.seconds[name] = time.monotonic() - start

    def catch(self, root: Path, changed: dict[str, str]) -> str:
        """The quickest program that fails with the code in `root`, or ""."""
        key = digest(self.inputs, *changed, *changed.values())
        if (known := self.store.get(key)) is not None:
            return known
        self.time_unmutated()
        mutated = [f"{root / unit}.o" for unit in changed]
        for unit, output in zip(changed, mutated, strict=True):
            command = [*self.compiler, "-w", *INCLUDES, "-c", "-o", output, unit]
            subprocess.run(command, cwd=root, check=True)
        for name, seconds in sorted(self.seconds.items(), key=lambda pair: pair[1]):
            if not self.passes(name, mutated, root, 2 + 5 * seconds):
                return self.store.put(key, name)
        return self.store.put(key, "")
