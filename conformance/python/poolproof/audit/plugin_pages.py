"""The pages of a plugin's audit."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from .counts import FUNCTIONS, LINES, MEASURES, TITLES, Item, tally
from .files import Place
from .outcome import Outcome
from .page import Html, Page, State, badge, bullets, facts, join, numbered, table, tag

MENU = {
    "Index": "index.html",
    "Report": "report.html",
    "Rules": "rules.html",
    "Coverage": "coverage.html",
    "Sources and tools": "sources.html",
}
STATES = {
    "pass": State.PASSED,
    "conforms": State.PASSED,
    "fail": State.FAILED,
    "does-not-conform": State.FAILED,
    "not-tested": State.NOTE,
}
METHOD = (
    "The verdict is on the plugin as your compiler built it. Clang built the same source with "
    "counters, and that build got the same cases and no others. A case counts whether it passed or "
    "not, unless it crashed or hung. A condition meets MC/DC if, in two runs of its decision, it "
    "and the outcome differ, and no other condition that both evaluated. A decision of one "
    "condition has only its two branches. Each function that a macro or a template writes is "
    "counted apart."
)


def _verdict(word: str) -> Html:
    return badge(STATES.get(word, State.MISSING), word.replace("-", " "))


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{n:,} {fate}" for fate, n in counts.items() if n)


def _listings(outcome: Outcome) -> dict[str, str]:
    """Any file's name must give a safe one of its own."""
    return {
        file: f"source/{number}-{re.sub(r'[^A-Za-z0-9_.]', '_', Path(file).name)[:80]}.html"
        for number, file in enumerate(outcome.sources, 1)
    }


def _link(page: Page, listings: dict[str, str], place: Place) -> str:
    listing = listings.get(place.file)
    return page.link(f"{listing}#L{place.line}", str(place)) if listing else str(place)


def _doubts(outcome: Outcome) -> Html:
    return bullets(join([badge(State.MISSING, "in doubt"), doubt], " ") for doubt in outcome.doubts)


def _waiver_rows(outcome: Outcome) -> Iterator[list[str]]:
    for waiver in outcome.report["waivers"]:
        narrowed = {key: waiver[key] for key in ("attributes", "dtypes") if key in waiver}
        yield [
            f"{waiver['dialect']} {waiver['op']} {json.dumps(narrowed) if narrowed else ''}",
            *(str(waiver.get(key) or "-") for key in ("cause", "reason", "owner", "state")),
            str(waiver["waived"]),
        ]


def _index(outcome: Outcome) -> Page:
    report, suite = outcome.report, outcome.report["suite"]
    name = " ".join(filter(None, (report["backend"]["name"], report["backend"]["version"])))
    page = Page("index.html", f"Audit of {name}")
    exercised = sum(map(outcome.is_exercised, outcome.rules))
    gate = report["gate"]
    waived = report["counts"]["waived"]
    apart = [f"apart from {waived:,} waived {'case' if waived == 1 else 'cases'}"] if waived else []
    verdict = [_verdict(report["verdict"]), *apart, page.link("report.html", "report")]
    about = {
        "Verdict": join(verdict, " "),
        "Gate": join([_verdict(gate["verdict"]), f"at the tier {gate['fail_on']}"], " "),
        "Cases": _counts(report["counts"]),
        "Selection": "{selection}; suite {version}, digest {digest}".format_map(suite),
        "Rules": page.link("rules.html", f"{exercised} of {len(outcome.rules)} exercised"),
        **{t: str(outcome.totals[m]) for t, m in zip(TITLES, MEASURES, strict=True)},
        "Not reached": page.link("coverage.html#gaps", str(len(outcome.gaps))),
        "Not compiled": page.link("coverage.html#unmeasured", str(len(outcome.left_out))),
    }
    page.add(
        _doubts(outcome),
        facts(about),
        tag(
            "p",
            "This is a record of tests, for an assessor to weigh. It certifies nothing, and its "
            "tools are not qualified under any standard. poolproof's proofs are about the "
            "reference that gave the expected values, not about this plugin.",
        ),
    )
    tiers = (
        [tier["tier"], _verdict(tier["verdict"]), str(tier["findings"]), str(tier["waived"])]
        for tier in report["tiers"]
    )
    page.section("Tiers", table(["Tier", "Verdict", "Findings", "Cases waived"], tiers))
    findings = (
        [each["tier"], f"{each['dialect']} {each['op']}", each["summary"], str(each["count"])]
        for each in report["findings"]
    )
    page.section("Findings", table(["Tier", "Operator", "What is wrong", "Cases"], findings))
    for heading, lines in (
        ("In doubt", report["doubts"] + report["outgrown"]),
        ("Not tested", report["not_tested"]),
    ):
        if lines:
            page.section(heading, bullets(lines))
    profile = json.dumps(report["profile"], indent=2, ensure_ascii=False)
    page.section("Profile", tag("pre", profile) if report["profile"] else tag("p", "None."))
    heads = ["Operator", "Cause", "Reason", "Owner", "State", "Cases"]
    page.section("Waivers", table(heads, _waiver_rows(outcome)))
    return page


def _rules(outcome: Outcome) -> Page:
    page = Page("rules.html", "Rules")
    page.add(
        tag(
            "p",
            "A rule is exercised if a case that cites it was judged. A case counts for every rule "
            "that it cites, so one fault can mark several as failing. The other rules are of "
            "operators, types or features outside this profile and selection, of what a plugin is "
            "not asked, or of poolproof's own library and tolerances.",
        )
    )
    exercised, asked, others = [], [], []
    for rule in outcome.rules:
        entry, text = outcome.cited.get(rule.id), tag("div", rule.text.strip(), class_="rule")
        if entry and outcome.is_exercised(rule):
            exercised.append([rule.id, _verdict(entry["verdict"]), _counts(entry["counts"]), text])
        elif entry:
            asked.append([rule.id, _counts(entry["counts"]), text])
        else:
            others.append([rule.id, rule.place.file, text])
    page.section("Exercised", table(["Id", "Verdict", "Cases", "Text"], exercised))
    page.section(
        "Not exercised: cited, by no case that was judged", table(["Id", "Cases", "Text"], asked)
    )
    page.section("Not exercised: cited by no case", table(["Id", "Defined in", "Text"], others))
    return page


def _figures(items: Iterable[tuple[Item, bool]]) -> list[str]:
    return [str(each) for each in tally(items).values()]


def _coverage(outcome: Outcome, listings: dict[str, str]) -> Page:
    page = Page("coverage.html", "Coverage")
    by_file, by_function = defaultdict(list), defaultdict(list)
    for item, covered in outcome.items.items():
        by_file[item.place.file].append((item, covered))
        by_function[item.function].append((item, covered))
    rows = [
        [page.link(listings[file], file) if file in listings else file, *_figures(items)]
        for file, items in sorted(by_file.items())
    ]
    page.add(
        _doubts(outcome),
        tag("p", f"Under {outcome.cases_counted:,} cases. ", METHOD),
        tag("p", badge(State.FAILED, "crashes"), f" {outcome.uncounted}.")
        if outcome.uncounted
        else "",
        table(["File", *TITLES], [*rows, ["All", *_figures(outcome.items.items())]]),
        tag(
            "p",
            "LLVM's own reports are ",
            page.link("llvm-cov.txt", "a listing, with each decision's runs"),
            ", and ",
            page.link("lcov.info", "lcov.info"),
            ".",
        ),
    )
    gaps = ([_link(page, listings, gap.place), gap.function, gap.text] for gap in outcome.gaps)
    page.add(tag("h2", "What no case reached", id="gaps"), table(["Where", "In", "What"], gaps))
    absent = [
        [_link(page, listings, Place(file, arm[0])), f"not compiled, up to line {arm[-1]}"]
        for file, arm in outcome.left_out
    ] + [[word, "linked, but not built from C here"] for word in outcome.prebuilt]
    page.add(
        tag("h2", "What the figures leave out", id="unmeasured"),
        tag("p", "System headers, and:" if absent else "Only system headers."),
        table(["Where", "Why"], absent) if absent else "",
    )
    starts = sorted((i.place, i.function) for i in outcome.items if i.measure == FUNCTIONS)
    places = {
        name: join((_link(page, listings, p) for p, n in starts if n == name), ", ")
        for _, name in starts
    }
    functions = ([name, where, *_figures(by_function[name])] for name, where in places.items())
    page.section("Functions", table(["Function", "Where", *TITLES], functions))
    return page


def _listing(outcome: Outcome, file: str, path: str) -> Page:
    page = Page(path, file)
    ran, remarks = defaultdict(list), defaultdict(list)
    for item, covered in outcome.items.items():
        if item.measure == LINES and item.place.file == file:
            ran[item.place.line].append(covered)
    for gap in outcome.gaps:
        if gap.place.file == file:
            remarks[gap.place.line].append(": ".join(filter(None, [gap.function, gap.text])))
    absent = {line for name, arm in outcome.left_out if name == file for line in arm}
    rows = []
    for number, line in enumerate(outcome.sources[file].lines, 1):
        kind = "partly" if remarks[number] or not all(ran[number]) else ""
        kind = "gap" if ran[number] and not any(ran[number]) else kind
        kind = "absent" if number in absent else kind
        text = line.decode(errors="replace")
        rows.append(numbered(number, tag("span", text, class_=kind) if kind else text))
        rows += [join([" " * 6, tag("span", each, class_="remark")]) for each in remarks[number]]
    key = {"gap": "never ran", "partly": "ran, but not in every way", "absent": "not compiled"}
    page.add(
        tag("p", join((tag("span", text, class_=kind) for kind, text in key.items()), " ")),
        tag("pre", join(rows, "\n")),
    )
    return page


def _sources(outcome: Outcome, listings: dict[str, str]) -> Page:
    page = Page("sources.html", "Sources and tools")
    written = datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC")
    page.add(
        tag("p", f"Written {written} by:"),
        tag("pre", outcome.command),
        tag(
            "p",
            page.link("build.txt", "build.txt"),
            " has the compilers' commands and warnings. kernel.so is the plugin that was judged; "
            "the report's commands repeat its findings from within this folder. There, ",
            tag("code", "sha256sum --check SHA256SUMS"),
            " shows any file that has changed since.",
        ),
    )
    versions = {"poolproof": outcome.report["suite"]["poolproof"], **outcome.versions}
    page.section("Tools", table(["Tool", "Version"], versions.items()))
    hashes = (
        [page.link(listings[file], file), tag("code", hashlib.sha256(source.content).hexdigest())]
        for file, source in outcome.sources.items()
    )
    page.section("Files", table(["File", "SHA-256"], hashes))
    return page


def write_pages(outcome: Outcome, folder: Path) -> None:
    listings = _listings(outcome)
    pages = [
        _index(outcome),
        _rules(outcome),
        _coverage(outcome, listings),
        _sources(outcome, listings),
    ]
    for page in pages + [_listing(outcome, file, path) for file, path in listings.items()]:
        page.write(folder, MENU)
