"""Runs a study, in a process of its own."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from unittest.mock import patch

from . import peers
from .measure import Row, measure
from .native import Native
from .problem import BenchError, Problem
from .workloads import Study

# PyTorch allocates its outputs; with these it gets warm pages back, like everyone else.
KEEP_THE_HEAP = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**40)}


@dataclass
class Setup:
    library: str
    layouts: list[str]
    peers: list[str]
    exact: bool
    every_peer: bool
    loaded: bool


@dataclass
class Outcome:
    rows: list[Row]
    versions: dict[str, str]


def show(row: Row, every_peer: bool) -> None:
    line = f"{row.workload:20}{row.layout:8}ours {row.ours.us:9.1f}  floor {row.floor.us:8.1f}"
    if row.peers:
        line += f"  {row.peers[0].name:>12} {row.peers[0].us:9.1f} {row.ratio:6.2f}x"
    print(f"{line}  {row.ours.configuration}", flush=True)
    for peer in row.peers if every_peer else []:
        print(f"{peer.us:42.1f}  {peer.name}, {peer.configuration}")


def measure_rows(study: Study, setup: Setup) -> Outcome:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < study.threads:
        raise BenchError(f"{study.threads} threads need as many cores; there are {len(cores)}")
    os.sched_setaffinity(0, cores[-study.threads :])
    modules = [peers.load(name) for name in setup.peers if study.with_peers]
    native = Native(setup.library, study.path, setup.exact)
    rows = []
    for workload in study.workloads:
        for layout in (each for each in workload.layouts if each in setup.layouts):
            problem = Problem(workload, layout, study.threads)
            with problem.lifetime:
                rows.append(measure(problem, native, modules, study.rounds, setup.loaded))
            show(rows[-1], setup.every_peer)
    return Outcome(rows, {name: v for module in modules for name, v in module.VERSIONS.items()})


def run(study: Study, setup: Setup) -> Outcome:
    threads = {"OMP_NUM_THREADS": str(study.threads), "OPENBLAS_NUM_THREADS": "1"}
    with (
        patch.dict(os.environ, KEEP_THE_HEAP | threads | study.environment),
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        return process.submit(measure_rows, study, setup).result()
