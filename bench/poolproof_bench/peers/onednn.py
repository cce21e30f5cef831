"""oneDNN 3, through its C interface. Constants are those of dnnl_types.h."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ..problem import Array, BenchError, Contender, Problem, aligned_bytes
from ..workloads import LAYOUTS, ROI_OPS, Op

TAGS = {"nchw": {4: 5, 5: 6}, "nhwc": {4: 22, 5: 33}, "nchw16c": {4: 78, 5: 121}}
F32, U8, MAX, AVERAGE_EXCLUDE_PADDING = 3, 6, 0x1FF, 0x3FF
TRAINING, INFERENCE, CPU_ENGINE, IN_ORDER_STREAM, QUERY_WORKSPACE_MD = 64, 96, 1, 1, 135
SRC, DST, WORKSPACE, DIFF_SRC, DIFF_DST = 1, 17, 64, 129, 145

Dims = ctypes.c_int64 * 12
Handle = ctypes.c_void_p

dnnl = ctypes.PyDLL("libdnnl.so.3")
dnnl.dnnl_version.restype = ctypes.POINTER(ctypes.c_int * 3)
dnnl.dnnl_primitive_desc_query_md.restype = Handle
dnnl.dnnl_memory_desc_get_size.restype = ctypes.c_size_t
VERSIONS = {"oneDNN": ".".join(map(str, dnnl.dnnl_version().contents))}


class Argument(ctypes.Structure):
    _fields_ = (("role", ctypes.c_int), ("memory", Handle))


class Builder:
    """Makes the calls for one problem, whose lifetime owns every handle."""

    def __init__(self, problem: Problem):
        self.problem = problem
        self.engine = self.create("engine_create", CPU_ENGINE, ctypes.c_size_t(0))
        self.stream = self.create("stream_create", self.engine, IN_ORDER_STREAM)
        w = problem.workload
        axes = len(w.plane)
        kernel = w.plane if w.op == Op.GLOBAL_AVERAGE else [w.kernel] * axes
        pads = Dims(*[w.pad] * axes)
        self.geometry = (Dims(*[w.stride] * axes), Dims(*kernel), Dims(), pads, pads)

    def create(self, function: str, *arguments: Any) -> Handle:
        handle = Handle()
        if status := getattr(dnnl, f"dnnl_{function}")(ctypes.byref(handle), *arguments):
            raise BenchError(f"dnnl_{function} failed with status {status}")
        kind = "primitive_desc" if "primitive_desc" in function else function.split("_create")[0]
        self.problem.lifetime.callback(getattr(dnnl, f"dnnl_{kind}_destroy"), handle)
        return handle

    def describe(self, shape: tuple[int, ...], layout: str) -> Handle:
        dtype, rank = U8 if self.problem.op == Op.MAX_U8 else F32, len(shape)
        tag = TAGS[layout][rank]
        return self.create("memory_desc_create_with_tag", rank, Dims(*shape), dtype, tag)

    def memory(self, description: Handle, array: Array | None = None) -> Handle:
        if array is None:
            array = aligned_bytes(dnnl.dnnl_memory_desc_get_size(description))
            self.problem.lifetime.callback(id, array)  # keeps it alive
        return self.create("memory_create", description, self.engine, Handle(array.ctypes.data))

    def call(self, plan: Handle, memories: dict[int, Handle]) -> Callable[[], Any]:
        """On a CPU with OpenMP, execution is synchronous."""
        arguments = (Argument * len(memories))(*(Argument(*each) for each in memories.items()))
        primitive = self.create("primitive_create", plan)
        return partial(
            dnnl.dnnl_primitive_execute, primitive, self.stream, len(memories), arguments
        )

    def plan_forward(self, kind: int, x: Handle, y: Handle) -> Handle:
        averages = self.problem.op in (Op.AVERAGE, Op.GLOBAL_AVERAGE)
        return self.create(
            "pooling_forward_primitive_desc_create",
            *(self.engine, kind, AVERAGE_EXCLUDE_PADDING if averages else MAX, x, y),
            *(*self.geometry, None),
        )

    def forward(self, x: Handle, y: Handle) -> Callable[[], Any]:
        memories = {SRC: self.memory(x, self.problem.x), DST: self.memory(y, self.problem.y)}
        return self.call(self.plan_forward(INFERENCE, x, y), memories)

    def backward(self, dy: Handle, dx: Handle) -> Callable[[], Any]:
        """It reads its own record of the forward pass, a byte for each window."""
        problem = self.problem
        forward = self.plan_forward(TRAINING, dx, dy)
        taps = self.memory(
            Handle(dnnl.dnnl_primitive_desc_query_md(forward, QUERY_WORKSPACE_MD, 0))
        )
        x = self.memory(dx, problem.forward)
        self.call(forward, {SRC: x, DST: self.memory(dy), WORKSPACE: taps})()
        plan = self.create(
            "pooling_backward_primitive_desc_create",
            *(self.engine, MAX, dx, dy, *self.geometry, forward, None),
        )
        memories = {DIFF_DST: self.memory(dy, problem.x), DIFF_SRC: self.memory(dx, problem.y)}
        return self.call(plan, memories | {WORKSPACE: taps})

    def reordered(self, x: Handle, y: Handle, layout: str) -> Callable[[], Any]:
        """Pools in another layout, between two reorders."""
        problem, engine = self.problem, self.engine
        inner_x, inner_y = (self.describe(s, layout) for s in (problem.x_shape, problem.y_shape))
        reorder = partial(self.create, "reorder_primitive_desc_create")
        plans = (
            reorder(x, engine, inner_x, engine, None),
            self.plan_forward(INFERENCE, inner_x, inner_y),
            reorder(inner_y, engine, y, engine, None),
        )
        chain = [self.memory(x, problem.x), self.memory(inner_x)]
        chain += [self.memory(inner_y), self.memory(y, problem.y)]
        steps = [
            self.call(plan, {SRC: chain[i], DST: chain[i + 1]}) for i, plan in enumerate(plans)
        ]
        return lambda: [step() for step in steps]


def contenders(problem: Problem) -> Iterator[Contender]:
    if problem.op in (*ROI_OPS, Op.COL2IM, Op.MAX_INDICES):
        return
    builder = Builder(problem)
    direct = builder.backward if problem.op == Op.MAX_BACKWARD else builder.forward
    x, y = (builder.describe(s, problem.layout) for s in (problem.x_shape, problem.y_shape))
    yield Contender("oneDNN", "direct", direct(x, y))
    if problem.layout == "nchw16c":
        views = (problem.channels_first(each) for each in (problem.x, problem.y))
        yield Contender(
            "oneDNN",
            "blocks as a batch",
            direct(*(builder.describe(v.shape, "nhwc") for v in views)),
        )
    if problem.layout == "nchw" and problem.op != Op.MAX_BACKWARD:
        for layout in LAYOUTS[1 : 2 if problem.op == Op.MAX_U8 else 3]:
            yield Contender("oneDNN", f"through {layout}", builder.reordered(x, y, layout))
