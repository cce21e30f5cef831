"""From each requirement to its code, proofs and tests, and from each function back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from poolproof.audit.counts import LINES
from poolproof.audit.page import Html, Page, State, badge, bullets, facts, join, table, tag

from evidence.claims import Statement
from evidence.functions import TYPE_SUFFIX, Function
from evidence.gathered import Evidence, Standing
from evidence.requirements import Requirement
from evidence.source_pages import render, source_link

CASES_SHOWN = 5
SCOPE_OF_PROOF = (
    "A proved contract means that the function is free of run-time errors, ends, and meets the "
    "clauses shown. It establishes a requirement only as far as those clauses state it."
)
STANDINGS = {
    Standing.VALUE: (
        State.PASSED,
        "A proved postcondition of a public entry point states the rule. That holds for the entry "
        "points that are named, as far as their clauses use it and under their conditions.",
    ),
    Standing.SAFE: (
        State.NOTE,
        "The functions that cite the rule are proved free of run-time errors. No public claim "
        "states it, so that they follow it is only tested.",
    ),
    Standing.TESTED: (
        State.NOTE,
        "No proof bears on the rule: it is of the program or of code that is only tested, or no "
        "function of the library cites it.",
    ),
    Standing.UNKNOWN: (State.MISSING, "A proof, or the list of functions, is missing."),
}
NO_FUNCTIONS = "The list of functions comes from the build that make coverage makes."


def _function_path(function: Function) -> str:
    return f"functions/{function.place.file}-{function.place.line}.html"


def _function_links(page: Page, functions: Iterable[Function]) -> Html:
    ordered = sorted(functions, key=lambda function: function.place)
    return join((page.link(_function_path(f), f.name) for f in ordered), ", ")


def _requirement_links(page: Page, ids: Iterable[str]) -> Html:
    return join((page.link(f"requirements/{each}.html", each) for each in sorted(ids)), ", ")


def _standing(standing: Standing) -> Html:
    return badge(STANDINGS[standing][0], standing.value)


def _statement_rows(page: Page, evidence: Evidence, rule: Requirement) -> Iterator[list[str]]:
    """A template's entry points share a row."""
    rows: dict[tuple[str, str, bool], list[Statement]] = defaultdict(list)
    for each in evidence.statements.get(rule.id, ()):
        rows[TYPE_SUFFIX.sub("", each.function), each.label, evidence.is_proved(each)].append(each)
    for (_, label, proved), statements in sorted(rows.items()):
        notes = sorted({(each.note.place, each.note.text) for each in statements if each.note})
        yield [
            ", ".join(sorted({each.function for each in statements})),
            label or "-",
            bullets(join([source_link(page, place), text], " ") for place, text in notes)
            if notes
            else "its name",
            badge(State.PASSED, Standing.VALUE.value)
            if proved
            else badge(State.MISSING, "no proof"),
        ]


def _case_counts(evidence: Evidence, requirement: Requirement) -> str:
    if not evidence.cases.counts:
        return badge(State.MISSING)
    counts = evidence.cases.counts.get(requirement.id, {})
    return ", ".join(f"{n:,} {fate}" for fate, n in counts.items() if n) or "none cites it"


def _test_rows(page: Page, evidence: Evidence, requirement: Requirement) -> Iterator[list[str]]:
    for (file, name), place in requirement.tests.items():
        state = evidence.tests.state(file, name)
        result = badge(state, "not run by the audit" if state is State.NOTE else "")
        yield [name or "shared by the file's tests", source_link(page, place), result]


def _requirement_page(evidence: Evidence, requirement: Requirement) -> Page:
    page = Page(f"requirements/{requirement.id}.html", requirement.id)
    page.add(
        render(page, requirement.text, requirement.place.file, evidence.files),
        tag("p", "Its terms and tables are in ", source_link(page, requirement.place), "."),
    )
    standing = evidence.standing(requirement)
    page.add(tag("p", _standing(standing), " ", STANDINGS[standing][1]))
    heads = ["Entry points", "Postcondition", "States it through", "Proof"]
    page.section("Claims that state it", table(heads, _statement_rows(page, evidence, requirement)))
    rows = [
        [
            _function_links(page, [f]),
            badge(*evidence.proof_status(f)),
            tag("pre", f.contract or "-"),
        ]
        for f in evidence.citing(requirement)
    ]
    page.section("Functions of the library that cite it")
    if not evidence.functions:
        page.add(tag("p", badge(State.MISSING), " ", NO_FUNCTIONS))
    else:
        page.add(tag("p", SCOPE_OF_PROOF) if rows else "")
        page.add(table(["Function", "Proof", "Contract"], rows))
    page.section(
        "Every citation in code",
        tag("p", join((source_link(page, place) for place in requirement.code), ", ") or "None."),
    )
    page.section(
        "Tests", table(["Test", "Where", "Result"], _test_rows(page, evidence, requirement))
    )
    page.section("Conformance cases", tag("p", _case_counts(evidence, requirement)))
    if ids := evidence.cases.ids[requirement.id]:
        page.add(
            bullets(tag("code", f"poolproof explain {case}") for case in ids[:CASES_SHOWN]),
            tag("p", page.link("logs/cases.tsv", "cases.tsv"), " lists them all."),
        )
    return page


def _stated_by(evidence: Evidence, requirement: Requirement) -> str:
    proved = filter(evidence.is_proved, evidence.statements.get(requirement.id, ()))
    return ", ".join(sorted({TYPE_SUFFIX.sub("_*", each.function) for each in proved}))


def _requirement_list(evidence: Evidence) -> Page:
    page = Page("requirements.html", "Requirements")
    page.add(
        tag("p", "Claims, code, tests and cases are tied to a requirement by citing its id."),
        table(["Standing", "Means"], ([_standing(k), text] for k, (_, text) in STANDINGS.items())),
        bullets(tag("span", badge(State.FAILED), " ", fault) for fault in evidence.trace_faults),
    )
    rows = (
        [
            _requirement_links(page, [each.id]),
            source_link(page, each.place),
            _standing(evidence.standing(each)),
            _stated_by(evidence, each),
            join([str(len(each.tests)), badge(evidence.test_state(each))], " "),
            _case_counts(evidence, each),
        ]
        for each in evidence.requirements.values()
    )
    page.add(table(["Id", "Defined in", "Standing", "Proved of", "Tests", "Cases"], rows))
    return page


def _lines_run(evidence: Evidence, function: Function) -> str:
    assert evidence.coverage
    body = function.blocks[-1]
    last = body.place.line + body.text.count("\n")
    lines = [
        items[""]
        for place, items in evidence.coverage.gate.counts[LINES].items()
        if place.file == body.place.file and body.place.line <= place.line <= last
    ]
    return f"{sum(lines)} of {len(lines)}"


def _function_page(evidence: Evidence, function: Function) -> Page:
    page = Page(_function_path(function), function.name)
    about = {
        "Source": join((source_link(page, block.place) for block in function.blocks), ", "),
        "Proof": badge(*evidence.proof_status(function)),
        "Lines run by tests": _lines_run(evidence, function),
        "Cites": _requirement_links(page, function.cites),
        "Serves, through calls": _requirement_links(page, function.serves()),
        "Called by": _function_links(page, function.callers),
        "Calls": _function_links(page, function.callees),
    }
    page.add(facts(about))
    page.section("Code and contract", *(tag("pre", block.text) for block in function.blocks))
    proved = [
        [name, tag("code", clause)]
        for name, proof in sorted(evidence.proofs_of(function).items())
        for clause in proof.postconditions[name]
    ]
    page.section(
        "Postconditions, as the prover read and proved them", table(["Of", "Clause"], proved)
    )
    page.section("Tests and cases", tag("p", "They are on the page of each requirement above."))
    return page


def _function_list(evidence: Evidence) -> Page:
    page = Page("functions.html", "Functions")
    if not evidence.functions:
        page.add(tag("p", badge(State.MISSING), " ", NO_FUNCTIONS))
        return page
    page.add(
        tag(
            "p",
            "Every function in src/; a final * in a name stands for each element type. A function "
            "serves the requirements that its callers cite or, if they cite none, those of the "
            "functions that it calls. Calls through pointers are not followed. ",
            SCOPE_OF_PROOF,
        )
    )
    rows = (
        [
            _function_links(page, [function]),
            source_link(page, function.place),
            badge(*evidence.proof_status(function)),
            _requirement_links(page, function.cites),
            str(len(function.serves())),
        ]
        for function in evidence.functions
    )
    page.add(table(["Function", "Where", "Proof", "Cites", "Serves"], rows))
    return page


def trace_pages(evidence: Evidence) -> Iterator[Page]:
    yield _requirement_list(evidence)
    yield _function_list(evidence)
    yield from (_requirement_page(evidence, each) for each in evidence.requirements.values())
    yield from (_function_page(evidence, each) for each in evidence.functions)
