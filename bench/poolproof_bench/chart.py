"""The manual's chart: each row's ratio to its fastest peer, beside the floor's."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from .measure import Row
from .workloads import LAYOUTS, WORKLOADS

TICKS = (0.5, 1, 2, 4, 8, 16, 32, 64)


def draw(rows: list[Row], path: Path) -> None:
    names = [each.name for each in WORKLOADS]
    figure = Figure(figsize=(10, 5.5), layout="constrained")
    panels = figure.subplots(1, len(LAYOUTS), sharex=True, sharey=True)
    for panel, layout in zip(panels, LAYOUTS, strict=True):
        chosen = [row for row in rows if row.layout == layout]
        places = [names.index(row.workload) for row in chosen]
        floors = [row.peers[0].us / row.floor.us for row in chosen]
        gains = [row.ratio - 1 for row in chosen]
        panel.barh(places, gains, 0.6, left=1, color="#4c8cc4", label="poolproof")
        panel.scatter(floors, places, 130, "#c2410c", "|", label="streaming floor")
        panel.axvline(1, color="black", linewidth=0.8)
        for place, row in zip(places, chosen, strict=True):
            across = panel.get_yaxis_transform()
            panel.text(0.15, place, f"{row.ratio:.1f}", transform=across, ha="right", va="center")
        panel.set_xscale("log")
        panel.set_xticks(TICKS, [f"{tick:g}" for tick in TICKS])
        panel.minorticks_off()
        panel.set_title(layout)
        panel.spines[["top", "right"]].set_visible(False)
    ratios = [ratio for row in rows for ratio in (row.ratio, row.peers[0].us / row.floor.us)]
    panels[0].set_xlim(min(1, *ratios) / 3, 1.2 * max(ratios))  # with room for the numbers
    panels[0].set_yticks(range(len(names)), names)
    panels[0].invert_yaxis()
    panels[-1].legend(loc="lower right", frameon=False)
    figure.supxlabel("Times as fast as the fastest peer, on one thread", fontsize="medium")
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "poolproof"}):
        figure.savefig(path, metadata={"Date": None})
