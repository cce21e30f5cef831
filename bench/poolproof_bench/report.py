"""Writes the results, the chart, and the marked parts of docs/performance.md."""

import csv
import datetime
import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import geometric_mean

from . import chart
from .measure import Row
from .problem import BenchError
from .study import Outcome
from .workloads import LAYOUTS, ODD_CHANNELS, ODD_PLANES, ROI_OPS, WORKLOADS

COLUMNS = ("workload", "layout", "threads", "ours_us", "peer", "peer_us", "floor_us")
NO_SLOWER = 1 / 1.1  # within the 10% noise
ROI_WORKLOADS = {each.name for each in WORKLOADS if each.op in ROI_OPS}
LOADED = (
    "**This page's figures come from a loaded machine. They are only a rough guide, and two threads"
    "\nwere not timed.**\n\n"
)
STUDY_TITLES = {
    "one-thread": "One thread",
    "two-threads": "Two threads",
    "avx2": "AVX2 alone",
    "batch-8": "Batch 8",
    "odd": "Odd shapes",
}


def base_name(row: Row) -> str:
    return row.workload.partition("/")[0]


def is_planar(row: Row) -> bool:
    return row.layout == "nchw"


def is_interleaved_pooling(row: Row) -> bool:
    return not is_planar(row) and base_name(row) not in ROI_WORKLOADS


def mean_ratio(rows: list[Row], chosen: Callable[[Row], bool]) -> float:
    return geometric_mean(row.ratio for row in rows if chosen(row))


def table(head: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    return "\n".join(
        f"| {' | '.join(map(str, line))} |" for line in (head, ["---"] * len(head), *lines)
    )


def microseconds(us: float) -> str:
    return f"{us:.1f}" if us < 100 else f"{us:,.0f}"


def marked(ratio: float) -> str:
    return f"{ratio:.2f}" if ratio >= NO_SLOWER else f"**{ratio:.2f}**"


def slowest(rows: list[Row]) -> str:
    row = min(rows, key=lambda row: row.ratio)
    return f"{row.ratio:.2f} ({row.workload}, {row.layout})"


def targets(rows: list[Row]) -> str:
    """The last column is what a kernel as fast as the floor would reach."""

    def line(title: str, target: float, chosen: list[Row]) -> list[str]:
        ratio = geometric_mean(row.ratio for row in chosen)
        ceiling = geometric_mean(row.peers[0].us / row.floor.us for row in chosen)
        verdict = "met" if ratio >= target else "**missed**"
        return [title, f"{target:g}", f"{ratio:.2f}", verdict, f"{ceiling:.2f}"]

    lines = [
        line("all NCHW rows, geometric mean", 3, list(filter(is_planar, rows))),
        line(
            "NHWC and blocked pooling, geometric mean",
            1.25,
            list(filter(is_interleaved_pooling, rows)),
        ),
    ]
    for title, name, target in (
        ("max 13x13", "yolo-spp-13", 3),
        ("ROI max", "faster-rcnn", 3),
        ("ROI align", "roi-align", 10),
        ("col2im 3x3", "col2im-3x3", 2.5),
    ):
        lines += [line(f"{title}, {r.layout}", target, [r]) for r in rows if r.workload == name]
    behind = sum(row.ratio < NO_SLOWER for row in rows)
    verdict = f"**missed** in {behind} of {len(rows)}" if behind else "met"
    lines.append(
        ["every row, within the 10% noise", f"{NO_SLOWER:.2f}", slowest(rows), verdict, ""]
    )
    return table(("Rows", "Target", "Measured", "Verdict", "At the floor"), lines)


def details(rows: list[Row]) -> str:
    head = ("Workload", "Layout", "Kernel", "Ours", "Floor", "Fastest peer", "Peer", "Ratio")
    return table(
        head,
        (
            (
                *(row.workload, row.layout, f"`{row.ours.configuration}`"),
                *(microseconds(row.ours.us), microseconds(row.floor.us), row.peers[0].name),
                *(microseconds(row.peers[0].us), marked(row.ratio)),
            )
            for row in rows
        ),
    )


def studies(outcomes: dict[str, Outcome]) -> str:
    return table(
        ("Study", "NCHW", "NHWC and blocked pooling", "Rows slower than a peer", "Lowest"),
        (
            (
                title,
                f"{mean_ratio(rows, is_planar):.2f}",
                f"{mean_ratio(rows, is_interleaved_pooling):.2f}",
                f"{sum(row.ratio < NO_SLOWER for row in rows)} of {len(rows)}",
                slowest(rows),
            )
            for name, title in STUDY_TITLES.items()
            if name != "one-thread" and (rows := outcomes[name].rows)
        ),
    )


def by_layout(rows: list[Row], workload: str) -> str:
    return " / ".join(marked(row.ratio) for row in rows if row.workload == workload) or "-"


def variations(outcomes: dict[str, Outcome]) -> str:
    names = ("two-threads", "avx2", "batch-8")
    return table(
        ("Workload", *(STUDY_TITLES[name] for name in names)),
        ((w.name, *(by_layout(outcomes[name].rows, w.name) for name in names)) for w in WORKLOADS),
    )


def odd_shapes(rows: list[Row]) -> str:
    return table(
        ("Workload", "Plane", *(f"{channels} channels" for channels in ODD_CHANNELS)),
        (
            (name, f"{h}x{w}", *(by_layout(rows, f"{name}/{c}") for c in ODD_CHANNELS))
            for name, (h, w) in ODD_PLANES.items()
        ),
    )


def growth(rows: list[Row]) -> str:
    found = {(row.workload, row.layout): row for row in rows}

    def cell(name: str, layout: str) -> str:
        if (name, layout) not in found:
            return ""
        small, large = found[name, layout], found[f"{name}/x10", layout]
        return f"{large.ours.us / small.ours.us:.1f} ({large.floor.us / small.floor.us:.1f})"

    lines = ((w.name, *(cell(w.name, layout) for layout in LAYOUTS)) for w in WORKLOADS)
    return table(("Workload", *LAYOUTS), lines)


def machine(versions: dict[str, str], compiler: str) -> str:
    info = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    model = f"{info['model name']} (family {info['cpu family']}, model {info['model']})"
    caches = Path("/sys/devices/system/cpu/cpu0/cache")
    sizes = [(caches / f"index{level}/size").read_text().strip() for level in (2, 3)]
    return table(
        ("Measured", datetime.date.today().isoformat()),
        (
            ("Processor", f"{model}, {os.cpu_count()} cores, L2 {sizes[0]}, L3 {sizes[1]}"),
            ("Compiler", compiler),
            ("Peers", ", ".join(f"{name} {version}" for name, version in versions.items())),
        ),
    )


def write_csv(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS)
        for row in rows:
            peer = (row.peers[0].name, f"{row.peers[0].us:.1f}") if row.peers else ("", "")
            ours, floor = f"{row.ours.us:.1f}", f"{row.floor.us:.1f}"
            writer.writerow((row.workload, row.layout, row.threads, ours, *peer, floor))


def fill_page(path: Path, parts: dict[str, str]) -> None:
    page = path.read_text()
    for name, text in parts.items():
        begin, end = f"<!-- make bench: {name} -->\n", "<!-- end -->"
        before, found, rest = page.partition(begin)
        if not found or end not in rest:
            raise BenchError(f"{path} has lost its place for '{name}'")
        page = f"{before}{begin}{text}\n{rest[rest.index(end) :]}"
    path.write_text(page)


def write(outcomes: dict[str, Outcome], source: Path, compiler: str, loaded: bool) -> None:
    main = outcomes["one-thread"]
    write_csv(source / "bench/results.csv", main.rows + outcomes["two-threads"].rows)
    for name in ("avx2", "batch-8", "odd", "growth"):
        write_csv(source / f"bench/results-{name}.csv", outcomes[name].rows)
    chart.draw(main.rows, source / "docs/performance.svg")
    parts = {
        "targets": (LOADED if loaded else "") + targets(main.rows),
        "rows": details(main.rows),
        "studies": studies(outcomes),
        "variations": variations(outcomes),
        "odd": odd_shapes(outcomes["odd"].rows),
        "growth": growth(outcomes["growth"].rows),
        "machine": machine(main.versions, compiler),
    }
    fill_page(source / "docs/performance.md", parts)
