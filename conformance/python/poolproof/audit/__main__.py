"""Started by `poolproof audit`, with its program, headers and rules before the user's words."""

import json
import os
import shlex
import signal
import subprocess
import sys
import traceback
from pathlib import Path

from ..program import CouldNotRun
from .build import Build
from .files import Place, checksums
from .folder import SUMMARY, replacing
from .gaps import unmeasured
from .measure import collect
from .options import COPIED, Options, read_options
from .outcome import STATUSES, Outcome, Report
from .plugin_pages import write_pages
from .rules import read_rules
from .sources import name_of, read_sources
from .tools import find_tools

COULD_NOT_RUN = 2
LIBRARY = "kernel.so"


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def run(program: str, words: list[str], folder: Path, report: Path, counts: Path | None) -> Report:
    """It runs in `folder`, so that the commands in its report work from there."""
    done = subprocess.run(
        ["poolproof", "run", *words, f"--json={report}"],
        executable=program,
        cwd=folder,
        env=os.environ | ({"POOLPROOF_COUNTS": str(counts)} if counts else {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL if counts else None,
    )
    result: Report = json.loads(report.read_bytes()) if report.exists() else {}
    if result.get("partial"):
        raise KeyboardInterrupt
    if not result or done.returncode != STATUSES[result["gate"]["verdict"]]:
        which = "the build with counters" if counts else "the plugin"
        raise CouldNotRun(f"there is no verdict on {which}, so no folder was written")
    return result


def audit(program: str, headers: Path, spec: Path, options: Options) -> Outcome:
    named = [Path(word) for word in options.words if not word.startswith("-")]
    with replacing(options.output, [*named, *options.copied.values()]) as (folder, scratch):
        tools = find_tools(options.cc, options.clang)
        build = Build(tools, options.words, headers)
        for option, path in options.copied.items():
            (folder / COPIED[option]).write_bytes(path.read_bytes())
        sources = read_sources(map(build.preprocessed, build.sources))
        build.plain(folder / LIBRARY)
        unmeasurable = build.instrumented(scratch / LIBRARY)

        files = {option: f"{option}={COPIED[option]}" for option in options.copied}
        words = [*options.passed_on, *files.values(), f"--plugin={LIBRARY}"]
        reports = ["--html=report.html", "--junit=junit.xml"]
        report = run(program, words + reports, folder, folder / "report.json", None)

        # Waivers would ask for other cases again, to see that those still pass.
        files.pop("--waivers", None)
        words = [*options.passed_on, *files.values(), f"--plugin={scratch / LIBRARY}"]
        counts = scratch / "counts"
        counts.mkdir()
        measured = run(program, [*words, "--cases-only"], folder, scratch / "report.json", counts)
        cases, items = collect(tools, build.mapped, counts, folder)
        items |= {unmeasured(Place(name_of(file), line)): False for file, line in unmeasurable}

        (folder / "sources.sha256").write_bytes(os.fsencode(checksums(Path(), sources)))
        for name, source in sources.items():
            if Path(name).read_bytes() != source.content:
                raise CouldNotRun(f"{name} changed during the audit, so no folder was written")
        command = shlex.join(["poolproof", "audit", *options.typed])
        outcome = Outcome(
            report,
            measured,
            cases,
            items,
            sources,
            build.prebuilt,
            read_rules(spec),
            tools.versions(),
            f"cd {shlex.quote(os.getcwd())}\n{command}",
        )
        (folder / "build.txt").write_bytes(os.fsencode(build.log))
        (folder / SUMMARY).write_text(json.dumps(outcome.as_json(), indent=2) + "\n")
        write_pages(outcome, folder)
    return outcome


def main(program: str, headers: str, spec: str, *typed: str) -> int:
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        options = read_options(list(typed))
        outcome = audit(program, Path(headers), Path(spec), options)
        where = f"The audit is {options.output / 'index.html'}. Repeat a finding from its folder."
        print(printable(f"\n{outcome.as_text()}\n{where}"), flush=True)
        return outcome.status
    except KeyboardInterrupt:
        cause = "interrupted, so no folder was written"
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except CouldNotRun as error:
        cause = str(error)
    except Exception:  # Python's own status for it would say that the plugin does not conform
        cause = traceback.format_exc()
    print(printable(f"poolproof: {cause}"), file=sys.stderr)
    return COULD_NOT_RUN


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
