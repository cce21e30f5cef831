"""Builds the plugin twice: as its author does, and with Clang's counters."""

import os
import re
import shlex
from pathlib import Path

from ..program import CouldNotRun
from .tools import Tools, call

SOURCES = (".c", ".cc", ".cpp")
PREBUILT = (".o", ".a", ".so", ".s", ".S")
TAKE_A_FILE = ("-include", "-imacros", "-Xlinker")
OURS_TO_GIVE = ("-o", "-c", "-S", "-E")

COUNTERS = ["-fprofile-instr-generate", "-fprofile-update=atomic"]
MAPPING = ["-fcoverage-mapping", "-fcoverage-mcdc", "-fcoverage-prefix-map=/=/"]
# These follow the user's flags, which were chosen for another compiler.
TOLERANT = ["-Wno-everything", "-Qunused-arguments", "-fno-lto", "-fno-color-diagnostics"]
UNMEASURED = re.compile(r"^(.*):(\d+):\d+: \w+: unsupported MC/DC boolean expression", re.M)


class Build:
    def __init__(self, tools: Tools, words: list[str], headers: Path) -> None:
        """`words` are sources, flags and libraries, as a compiler takes them."""
        for word in set(words) & set(OURS_TO_GIVE):
            raise CouldNotRun(f"leave {word} out of the compiler's flags: audit names the output")
        files = [
            word
            for before, word in zip(["", *words], words, strict=False)
            if not word.startswith("-") and before not in TAKE_A_FILE
        ]
        self.sources = [file for file in files if file.endswith(SOURCES)]
        self.prebuilt = [file for file in files if file.endswith(PREBUILT)]
        self.prebuilt += [word for word in words if word.startswith("-l")]
        if not self.sources:
            raise CouldNotRun("no C source follows --, and coverage is measured from the source")
        for source in self.sources:
            if not os.path.isfile(source):
                raise CouldNotRun(f"there is no file {source}")
        # As a system folder, it comes after the user's own and is not measured.
        self.words = ["-fPIC", *words, "-isystem", str(headers)]
        self.flags = [word for word in self.words if word not in self.sources + self.prebuilt]
        self.tools = tools
        self.log = ""
        self.mapped: list[str] = []  # the objects that say where each counter is

    def _compile(self, purpose: str, *command: str | Path) -> str:
        warnings = os.fsdecode(call(purpose, *command).stderr)
        self.log += f"$ {shlex.join(map(str, command))}\n{warnings}"
        return warnings

    def plain(self, library: Path) -> None:
        self._compile("build the plugin", *self.tools.cc, "-shared", *self.words, "-o", library)

    def preprocessed(self, source: str) -> bytes:
        command = [*self.tools.clang, *self.flags, *TOLERANT, "-E", "-dI", "-o", "-", source]
        return call("preprocess the plugin with Clang", *command).stdout

    def instrumented(self, library: Path) -> set[tuple[str, int]]:
        """Returns the file and line of each decision whose conditions Clang cannot measure."""
        purpose, clang = "build the plugin with Clang's counters", self.tools.clang
        keeper, objects, unmeasured = library.with_name("keep_counts.o"), {}, set()
        own = Path(__file__).with_name("keep_counts.c")
        self._compile(
            purpose, *clang, *TOLERANT, "-fPIC", "-D_GNU_SOURCE", "-xc", "-c", own, "-o", keeper
        )
        for number, source in enumerate(self.sources):
            objects[source] = str(library.with_name(f"{number}.o"))
            # Clang names a static function after its file, less the folder, and of two that have
            # one name it keeps one.
            unit = ["-Xclang", "-main-file-name", "-Xclang", f"{number}-{Path(source).name}"]
            flags = [*self.flags, *TOLERANT, *COUNTERS, *MAPPING, *unit]
            warnings = self._compile(purpose, *clang, *flags, "-c", source, "-o", objects[source])
            # Clang maps no branch of a static function that nothing calls, unless told to emit it.
            # Such an object is only read, since it may name symbols that exist nowhere.
            self.mapped.append(objects[source])
            if source.endswith(".c"):
                self.mapped[-1] = str(library.with_name(f"{number}-whole.o"))
                whole = ["-femit-all-decls", "-c", source, "-o", self.mapped[-1]]
                warnings = self._compile(purpose, *clang, *flags, *whole)
            unmeasured |= {(file, int(line)) for file, line in UNMEASURED.findall(warnings)}
        words = [objects.get(word, word) for word in self.words]
        self._compile(
            purpose, *clang, "-shared", keeper, *words, *TOLERANT, *COUNTERS, "-o", library
        )
        return unmeasured
