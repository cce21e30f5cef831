"""The proof of each file, and what the proofs take on trust."""

from collections.abc import Iterator

from poolproof.audit.page import Page, State, badge, bullets, table, tag

from evidence.gathered import Evidence
from evidence.source_pages import render


def _rows(page: Page, evidence: Evidence) -> Iterator[list[str]]:
    for file, proof in evidence.proofs.items():
        link = page.link(f"source/{file}.html", file)
        if proof is None:
            yield [link, badge(State.MISSING), "", badge(State.MISSING), ""]
            continue
        log = page.link(f"logs/{proof.log.name}.txt", "log")
        yield [link, badge(State.PASSED), proof.summary, proof.smoke or badge(State.MISSING), log]


def proofs_page(evidence: Evidence) -> Page:
    page, run = Page("proofs.html", "Proofs"), evidence.runs["prove-full"]
    page.add(
        tag(
            "p",
            page.link("source/spec/proof.md.html", "spec/proof.md"),
            " says what these proofs claim. A file passes only with every goal proved. A"
            " reused result is that of an earlier run with the same preprocessed source, options"
            " and tools; its log is that run's, with today's paths and lines.",
        ),
        table(["File", "State", "Proved", "Smoke tests", ""], _rows(page, evidence)),
    )
    page.section(
        "The whole: links between files, completeness, and the gate against planted faults",
        tag("p", tag("code", "make prove-full"), " ", badge(run.state)),
        tag("pre", run.output) if run.output else "",
    )
    return page


def trusted_page(evidence: Evidence) -> Page:
    page = Page("trusted.html", "Trusted, and only tested")
    sections = (evidence.source / "spec/proof.md").read_text().split("\n## ")
    for heading in ("What is trusted", "What is only tested", "The fast path"):
        for section in (each for each in sections if each.startswith(heading)):
            page.add(render(page, f"## {section}", "spec/proof.md", evidence.files))
    proofs = [proof for proof in evidence.proofs.values() if proof]
    names = sorted({name for proof in proofs for name in proof.trusted})
    page.section("Contracts that the proofs assumed", tag("p", tag("code", ", ".join(names))))
    if len(proofs) < len(evidence.proofs):
        page.add(
            tag("p", badge(State.MISSING), " Some proofs are missing, so this list is partial.")
        )
    trusted = [file for file in evidence.files if file.startswith("spec/trusted/")]
    for heading, files in (("Trusted files", trusted), ("Only tested", evidence.tested_only)):
        page.section(heading, bullets(page.link(f"source/{file}.html", file) for file in files))
    return page


def assumptions_page(evidence: Evidence) -> Page:
    file = "docs/assumptions.md"
    title, _, text = (evidence.source / file).read_text().partition("\n")
    page = Page("assumptions.html", title.lstrip("# "))
    page.add(render(page, text, file, evidence.files))
    return page
