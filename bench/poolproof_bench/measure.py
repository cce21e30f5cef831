"""Checks that the contenders of a row agree, then times them in turn."""

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType

import numpy as np

from .native import Native
from .problem import Array, BenchError, Contender, Problem
from .workloads import Op

Clock = Callable[[], float]
BURST_SECONDS = 0.008
SELECTIONS = (Op.MAX, Op.MAX_INDICES, Op.MAX_U8, Op.ROI_MAX)
# This only shows that everyone does the same job on values near 1; conformance is the judge's.
SUM_TOLERANCE = 1e-4
# After a round, a rival this far behind the best of its kind is not timed again.
OUT_OF_REACH = 2


@dataclass
class Timing:
    name: str
    configuration: str
    us: float = math.inf


@dataclass
class Row:
    workload: str
    layout: str
    threads: int
    ours: Timing
    floor: Timing
    peers: list[Timing]  # fastest first

    @property
    def ratio(self) -> float:
        return self.peers[0].us / self.ours.us


def outputs_of(problem: Problem, contender: Contender) -> Sequence[Array]:
    problem.written.fill(0xFF)  # NaN, so that an unwritten cell shows
    returned = contender.call()
    return contender.fetch(returned) if contender.fetch else problem.outputs


def agrees(problem: Problem, theirs: Array, ours: Array) -> bool:
    if theirs.shape != ours.shape:
        return False
    if ours.dtype == np.int64:  # some number the cells of the tensor, and some of the plane
        return np.array_equal(theirs, ours) or np.array_equal(
            theirs % math.prod(problem.workload.plane), ours
        )
    if problem.op in SELECTIONS:
        return np.array_equal(theirs, ours)
    return bool(np.abs(theirs - ours).max() <= SUM_TOLERANCE)


def check(problem: Problem, ours: Contender, peers: list[Contender]) -> None:
    expected = [each.copy() for each in outputs_of(problem, ours)] if peers else []
    for peer in peers:
        pairs = zip(outputs_of(problem, peer), expected, strict=True)
        if not all(agrees(problem, *pair) for pair in pairs):
            raise BenchError(
                f"{problem.workload.name} in {problem.layout}: the outputs of {peer.name} "
                f"({peer.configuration}) and ours ({ours.configuration}) differ"
            )


def wait_for_idle_threads() -> None:
    """Thread pools spin after a call, and would take a core from the next contender."""
    for _ in range(200):
        others = time.process_time() - time.thread_time()
        time.sleep(0.005)  # longer than a tick, at which a running thread's time is counted
        if time.process_time() - time.thread_time() - others < 0.0005:
            return


def fastest_call_us(contender: Contender, at_least: int, clock: Clock) -> float:
    call = contender.call
    deadline, times = clock() + BURST_SECONDS, list[float]()
    while (start := clock()) < deadline or len(times) < at_least:
        call()
        times.append(clock() - start)
    return min(times) * 1e6


def measure(
    problem: Problem, native: Native, modules: list[ModuleType], rounds: int, loaded: bool
) -> Row:
    ours = native.ours(problem)
    peers = [each for module in modules for each in module.contenders(problem)]
    check(problem, ours, [each for each in peers if not each.openvino_bins])
    if others := [each for each in peers if each.openvino_bins]:
        check(problem, native.ours(problem, openvino_bins=True), others)

    kinds = [
        [(each, Timing(each.name, each.configuration)) for each in kind]
        for kind in ([ours], list(native.floors(problem)), peers)
    ]
    running = [entry for kind in kinds for entry in kind]
    shuffler = random.Random(1)
    for done in range(rounds):
        shuffler.shuffle(running)
        for contender, timing in running:
            if problem.threads > 1:
                wait_for_idle_threads()
            # A burst's first call warms the caches, which matters little to a slow one.
            at_least = 2 if timing.us < 20_000 else 1
            # On a busy machine a long call is always interrupted, and processor time is nearer.
            interrupted = loaded and 1000 < timing.us < math.inf
            clock = time.process_time if interrupted else time.perf_counter
            timing.us = min(timing.us, fastest_call_us(contender, at_least, clock))
        reach = OUT_OF_REACH * (1 if done else 2)  # a single call may have been cold
        running = [
            entry
            for kind in kinds
            for entry in kind
            if entry[1].us <= reach * min(timing.us for _, timing in kind)
        ]
    ranked = [sorted((timing for _, timing in kind), key=lambda t: t.us) for kind in kinds]
    name = problem.workload.name
    return Row(name, problem.layout, problem.threads, ranked[0][0], ranked[1][0], ranked[2])
