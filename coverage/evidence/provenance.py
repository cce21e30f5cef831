"""Which sources and tools the evidence is about, and how to repeat it."""

import platform
import shlex
import subprocess
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path

from poolproof.audit.files import digest
from poolproof.audit.page import Page, State, badge, table, tag

from evidence.gathered import Evidence
from evidence.runs import WORK

TOOLS = ("frama-c", "why3", "z3", "cvc4", "clang-query", "lcov", "valgrind", "cppcheck", "make")


def _output(*command: str) -> str | None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.strip()


def revision(source: Path) -> str:
    commit = _output("git", "-C", str(source), "rev-parse", "HEAD")
    if commit is None or not (source / ".git").exists():
        return "not a Git checkout"
    changed = _output("git", "-C", str(source), "status", "--porcelain") != ""
    return commit + (", with uncommitted changes" if changed else "")


def repeat_command(arguments: Namespace) -> str:
    return (
        "sha256sum --check /path/to/audit/sources.sha256     # at the root of the source tree\n"
        "autoreconf --install && mkdir -p build/audit && cd build/audit\n"
        f"../../configure {arguments.configuration}\n"
        "make -j2 audit"
    )


def _version(tool: str) -> str:
    text = _output(*shlex.split(tool), "--version")
    return text.partition("\n")[0] if text else badge(State.MISSING, "not installed")


def provenance_page(evidence: Evidence, arguments: Namespace) -> Page:
    page = Page("provenance.html", "Sources and tools")
    written = datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC")
    page.add(tag("p", f"Revision {revision(evidence.source)}."))
    page.add(tag("p", f"Written {written} on {platform.system()} {platform.machine()}."))
    tools = dict.fromkeys([arguments.compiler, *arguments.tool, *TOOLS])
    versions = [[tool, _version(tool)] for tool in tools] + [["python", platform.python_version()]]
    page.section("Tools", table(["Tool", "Version"], versions))

    flags = [["The build", tag("code", f"{arguments.compiler} {arguments.flags}")]]
    for name, folder in (
        ("Line and branch coverage", "gcov"),
        ("The same, in the program's tests", "threads"),
        ("MC/DC", "mcdc"),
    ):
        if evidence.coverage:
            flags.append([name, tag("code", "configure ", (WORK / folder / "flags").read_text())])
    if proof := next(filter(None, evidence.proofs.values()), None):
        flags.append(["A proof", tag("code", shlex.join(shlex.split(proof.command)))])
    flags.append(["The solvers", page.link("source/spec/prove/provers.sh.html", "provers.sh")])
    page.section("Flags", table(["Of", "Flags"], flags))

    hashes = (
        [page.link(f"source/{file}.html", file), tag("code", digest(evidence.source / file))]
        for file in evidence.files
    )
    page.section("Files", tag("p", "Also as ", page.link("sources.sha256", "sources.sha256"), "."))
    page.add(table(["File", "SHA-256"], hashes))
    return page
