"""Writes the audit folder from whatever the build folder holds."""

import re
import shutil
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from poolproof.audit.files import checksums
from poolproof.audit.page import Page, State, badge, table, tag, worst

from evidence import misra
from evidence.coverage_report import LISTINGS, RESULTS, as_pages
from evidence.gathered import Evidence, Standing
from evidence.proof_pages import assumptions_page, proofs_page, trusted_page
from evidence.provenance import provenance_page, repeat_command, revision
from evidence.runs import WORK, Run
from evidence.source_pages import source_page
from evidence.trace_pages import trace_pages

MENU = {
    "Index": "index.html",
    "Requirements": "requirements.html",
    "Functions": "functions.html",
    "Proofs": "proofs.html",
    "Trusted": "trusted.html",
    "Assumptions of use": "assumptions.html",
    "Coverage": "coverage/index.html",
    "Sources and tools": "provenance.html",
}
RUN_TITLES = {
    "audit-cases": "Conformance cases",
    "check-valgrind": "Valgrind",
    "mutation": "Mutation score",
    "check-stack": "Stack",
}
MISSING_RUN = "It has not finished on these sources."


class Item(NamedTuple):
    title: str
    page: str
    state: State
    figures: str


def _requirements(evidence: Evidence) -> Item:
    states = [evidence.test_state(each) for each in evidence.requirements.values()]
    figures = f"{states.count(State.PASSED)} of {len(states)} have tests that all passed"
    standings = Counter(map(evidence.standing, evidence.requirements.values()))
    figures += "; " + ", ".join(f"{standings[s]} {s.value}" for s in Standing if standings[s])
    if evidence.trace_faults:
        states.append(State.FAILED)
        figures += f"; {len(evidence.trace_faults)} faults in the citations"
    return Item("Requirements", "requirements.html", worst(states), figures)


def _proofs(evidence: Evidence) -> Item:
    proofs = [proof for proof in evidence.proofs.values() if proof]
    whole = sum(bool(proof.smoke) for proof in proofs)
    goals = sum(int(proof.summary.split()[0]) for proof in proofs)
    reused = sum("reused" in proof.summary for proof in proofs)
    files = State.PASSED if 0 < whole == len(evidence.proofs) else State.MISSING
    figures = (
        f"{goals:,} goals proved in {len(proofs)} of {len(evidence.proofs)} files; "
        f"{whole} files with smoke tests; {reused} results reused"
    )
    return Item("Proofs", "proofs.html", worst([files, evidence.runs["prove-full"].state]), figures)


def _coverage(evidence: Evidence) -> Item:
    if evidence.coverage is None:
        return Item("Coverage", MENU["Coverage"], State.MISSING, MISSING_RUN)
    gate = evidence.coverage.gate
    figures = "; ".join(gate.faults) or "every threshold is met"
    figures += f"; {len(gate.exclusions)} lines have an exclusion"
    return Item(
        "Coverage", MENU["Coverage"], State.FAILED if gate.faults else State.PASSED, figures
    )


def _coding_standard(evidence: Evidence) -> Item:
    if evidence.standard is None:
        return Item("Coding standard", "misra.html", State.MISSING, MISSING_RUN)
    state = State.FAILED if evidence.standard.faults else State.PASSED
    return Item("Coding standard", "misra.html", state, str(evidence.standard))


def _mutation_score(output: str) -> str:
    caught = re.search(r"^all +(\d+) +(\d+) +(\d+)", output, re.M)
    alarms = re.search(r"^False alarms: (\d+ of \d+ legal backends)", output, re.M)
    if not caught or not alarms:
        return ""
    score = "of {} faults, smoke catches {} and standard {}".format(*caught.groups())
    return f"{score}; false alarms on {alarms[1]}"


def _runs(evidence: Evidence) -> Iterator[Item]:
    figures = {
        "audit-cases": evidence.cases.summary,
        "check-valgrind": evidence.runs["check-valgrind"].last_line,
        "check-stack": evidence.runs["check-stack"].last_line,
        "mutation": _mutation_score(evidence.runs["mutation"].output),
    }
    for target, title in RUN_TITLES.items():
        # A run that passed without its figures is no evidence.
        state = worst([evidence.runs[target].state, *([] if figures[target] else [State.MISSING])])
        text = figures[target] or (MISSING_RUN if state is State.MISSING else "")
        yield Item(title, f"{target}.html", state, text)


def _run_page(run: Run) -> Page:
    page = Page(f"{run.target}.html", RUN_TITLES[run.target])
    page.add(tag("p", tag("code", f"make {run.target}"), " ", badge(run.state)))
    page.add(tag("p", MISSING_RUN) if run.state is State.MISSING else tag("pre", run.output))
    return page


def _index(evidence: Evidence, items: list[Item], arguments: Namespace) -> Page:
    page = Page("index.html", "poolproof: evidence for an audit")
    state = worst(item.state for item in items)
    verdict = {
        State.PASSED: "Every check below ran on these sources and passed.",
        State.FAILED: "A check failed.",
    }.get(state, "Some evidence is missing, so this folder is incomplete.")
    rows = ([page.link(item.page, item.title), badge(item.state), item.figures] for item in items)
    page.add(
        tag("p", badge(state), " ", verdict),
        tag("p", f"Revision {revision(evidence.source)}."),
        table(["Evidence", "State", "Figures"], rows),
        tag(
            "p",
            "This is a record of checks for an auditor to weigh. It certifies nothing, and its "
            "tools are not qualified under any standard. Read ",
            page.link("trusted.html", "what is trusted and what is only tested"),
            " and ",
            page.link("assumptions.html", "the assumptions of use"),
            " first.",
        ),
    )
    page.section("To repeat it", tag("pre", repeat_command(arguments)))
    return page


def _copy_results(evidence: Evidence, folder: Path) -> None:
    (folder / "logs").mkdir(parents=True)
    (folder / "sources.sha256").write_text(checksums(evidence.source, evidence.files))
    for proof in filter(None, evidence.proofs.values()):
        shutil.copy(proof.log, folder / f"logs/{proof.log.name}.txt")
    for name in ("cases.json", "cases.tsv") if evidence.cases.counts else ():
        shutil.copy(WORK / name, folder / "logs")
    if evidence.coverage:
        for name in LISTINGS:
            shutil.copytree(Path("coverage", name), folder / "coverage" / name)
        for name in RESULTS:
            shutil.copy(Path("coverage", name), folder / "coverage")


def _missing_page(path: str, title: str, target: str) -> Page:
    page = Page(path, title)
    page.add(tag("p", tag("code", f"make {target}"), " ", badge(State.MISSING), " ", MISSING_RUN))
    return page


def _pages(evidence: Evidence, arguments: Namespace) -> Iterator[Page]:
    yield from (provenance_page(evidence, arguments), proofs_page(evidence), trusted_page(evidence))
    yield from trace_pages(evidence)
    yield from (_run_page(evidence.runs[target]) for target in RUN_TITLES)
    yield from (source_page(evidence.source, file, evidence.files) for file in evidence.files)
    yield assumptions_page(evidence)
    if evidence.coverage:
        yield from as_pages(evidence.coverage, "coverage/")
    else:
        yield _missing_page(MENU["Coverage"], "Coverage", "coverage")
    if evidence.standard:
        yield misra.as_page(evidence.standard)
    else:
        yield _missing_page("misra.html", "Coding standard", "check-misra")


def write_bundle(arguments: Namespace) -> bool:
    """Whether all the evidence is there and passed."""
    folder, partial = Path("audit"), Path("audit.part")
    for old in (folder, partial):
        shutil.rmtree(old, ignore_errors=True)
    evidence = Evidence(arguments)
    items = [
        _requirements(evidence),
        _proofs(evidence),
        _coverage(evidence),
        _coding_standard(evidence),
        *_runs(evidence),
    ]
    _copy_results(evidence, partial)
    for page in [*_pages(evidence, arguments), _index(evidence, items, arguments)]:
        page.write(partial, MENU)
    partial.rename(folder)
    for item in items:
        print(f"{item.state.value:8}{item.title}: {item.figures}")
    print("The evidence is in audit/index.html.")
    return all(item.state is State.PASSED for item in items)
