"""oneDNN 2, through the C interface of libdnnl. Constants are those of dnnl_types.h."""

import ctypes
from contextlib import ExitStack
from typing import Any

import numpy as np

from ..case import Array, Case, Tensor, numpy_dtype
from ..protocol import (
    Backend,
    Rejected,
    SetupError,
    Unsupported,
    choose,
    integers,
    passes_on,
    required,
)
from ..source import Script, literal

DATA_TYPES = {"float16": 1, "bfloat16": 2, "float32": 3, "int32": 4, "int8": 5, "uint8": 6}
ALGORITHMS = {
    "pooling_max": 0x1FF,
    "pooling_avg_include_padding": 0x2FF,
    "pooling_avg_exclude_padding": 0x3FF,
    "pooling_avg": 0x3FF,
}
FORWARD_TRAINING, FORWARD_INFERENCE = 64, 96
ARG_SRC, ARG_DST, ARG_WORKSPACE = 1, 17, 64
CPU_ENGINE, IN_ORDER_STREAM, QUERY_WORKSPACE_MD = 1, 1, 135
INVALID_ARGUMENTS, UNIMPLEMENTED = 2, 3
MAX_RANK = 12

Dims = ctypes.c_int64 * MAX_RANK
PoolingDesc = ctypes.c_int64 * 1024  # opaque here, and larger than dnnl_pooling_v2_desc_t


class MemoryDesc(ctypes.Structure):
    _fields_ = (
        ("ndims", ctypes.c_int),
        ("dims", Dims),
        ("data_type", ctypes.c_int),
        ("rest", ctypes.c_byte * 1024),
    )


class Argument(ctypes.Structure):
    _fields_ = (("role", ctypes.c_int), ("memory", ctypes.c_void_p))


def axis_lists(case: Case) -> list[list[int]]:
    """Strides, kernel, dilation and both pads, in the order that the C call takes them."""
    required(case, "algorithm", "kernel", "strides")
    axes = len(case.inputs[0].shape) - 2
    defaults = {"strides": 1, "kernel": 1, "dilation": 0, "padding_l": 0, "padding_r": 0}
    passes_on(case, "algorithm", *defaults, outputs=2)
    lists = [integers(case.attributes.get(n, [value] * axes), 64) for n, value in defaults.items()]
    if not 1 <= axes <= MAX_RANK - 2 or any(len(each) != axes for each in lists):
        raise Unsupported("the C interface takes one value for each spatial axis")
    return lists


def proposed_shape(shape: tuple[int, ...], lists: list[list[int]]) -> tuple[int, ...]:
    """oneDNN makes its caller state the output's shape, and refuses any but the right one."""
    sizes = []
    for size, stride, kernel, dilation, left, right in zip(shape[2:], *lists, strict=True):
        span = size + left + right - ((kernel - 1) * (dilation + 1) + 1)
        steps = abs(span) // max(stride, 1)
        sizes.append(max(1 + (steps if span >= 0 else -steps), 0))
    return (*shape[:2], *integers(sizes, 64))


class OneDnn(Backend):
    dialects = ("onednn",)

    def __init__(self, *, layout: str = "nchw", library: str = "libdnnl.so.2"):
        self.channels_last = choose("layout", layout, {"nchw": False, "nhwc": True})
        self.library, self.dnnl = library, ctypes.CDLL(library)
        self.dnnl.dnnl_version.restype = ctypes.POINTER(ctypes.c_int * 3)
        self.dnnl.dnnl_primitive_desc_query_md.restype = ctypes.POINTER(MemoryDesc)
        self.version = ".".join(map(str, self.dnnl.dnnl_version().contents))
        if not self.version.startswith("2."):
            raise SetupError(f"{library} is oneDNN {self.version}; the adapter calls version 2")
        self.lifetime = ExitStack()
        self.engine = self.create(self.lifetime, "engine", CPU_ENGINE, ctypes.c_size_t(0))
        self.stream = self.create(self.lifetime, "stream", self.engine, IN_ORDER_STREAM)

    def call(self, function: str, *arguments: Any) -> None:
        status = getattr(self.dnnl, f"dnnl_{function}")(*arguments)
        if status == UNIMPLEMENTED:
            raise Unsupported(f"dnnl_{function}: unimplemented")
        if status != 0:
            cause = "invalid arguments" if status == INVALID_ARGUMENTS else f"status {status}"
            raise Rejected(f"dnnl_{function}: {cause}")

    def create(self, owner: ExitStack, kind: str, *arguments: Any) -> ctypes.c_void_p:
        handle = ctypes.c_void_p()
        self.call(f"{kind}_create", ctypes.byref(handle), *arguments)
        owner.callback(self.call, f"{kind}_destroy", handle)
        return handle

    def strides(self, shape: tuple[int, ...]) -> list[int]:
        rank = len(shape)
        order = [0, *range(2, rank), 1] if self.channels_last else list(range(rank))
        strides, step = [0] * rank, 1
        for axis in reversed(order):
            strides[axis], step = step, step * max(shape[axis], 1)
        return strides

    def describe(self, dtype: str, shape: tuple[int, ...]) -> Any:
        desc = ctypes.pointer(MemoryDesc())
        self.call(
            "memory_desc_init_by_strides",
            desc,
            len(shape),
            Dims(*shape),
            DATA_TYPES[dtype],
            Dims(*self.strides(shape)),
        )
        return desc

    def allocate(self, dtype: str, shape: tuple[int, ...]) -> Array:
        if not self.channels_last:
            return np.zeros(shape, numpy_dtype(dtype))
        return np.moveaxis(np.zeros((shape[0], *shape[2:], shape[1]), numpy_dtype(dtype)), -1, 1)

    def run(self, case: Case) -> list[Tensor]:
        x, lists = case.inputs[0], axis_lists(case)
        algorithm = ALGORITHMS.get(str(case.attributes["algorithm"]))
        if case.op != "pooling" or algorithm is None or x.dtype not in DATA_TYPES:
            raise Unsupported("oneDNN has no such operator, algorithm or type")
        shape = proposed_shape(x.shape, lists)
        descs = {ARG_SRC: self.describe(x.dtype, x.shape), ARG_DST: self.describe(x.dtype, shape)}
        pooling = PoolingDesc()
        self.call(
            "pooling_v2_forward_desc_init",
            pooling,
            FORWARD_TRAINING if case.outputs == 2 else FORWARD_INFERENCE,
            algorithm,
            *descs.values(),
            *(Dims(*each) for each in lists),
        )
        with ExitStack() as owner:
            plan = self.create(owner, "primitive_desc", pooling, None, self.engine, None)
            dtypes = {ARG_DST: x.dtype}
            if case.outputs == 2:
                descs[ARG_WORKSPACE], dtypes[ARG_WORKSPACE] = self.workspace(plan)
            if case.shape_only:
                return [Tensor(dtype, shape) for dtype in dtypes.values()]
            outputs = {role: self.allocate(dtype, shape) for role, dtype in dtypes.items()}
            source = self.allocate(x.dtype, x.shape)
            source[...] = x.array
            self.execute(owner, plan, descs, {ARG_SRC: source} | outputs)
        return [Tensor.of(output) for output in outputs.values()]

    def workspace(self, plan: ctypes.c_void_p) -> tuple[Any, str]:
        """Max pooling keeps each winning tap's number there, laid out like the output."""
        desc = self.dnnl.dnnl_primitive_desc_query_md(plan, QUERY_WORKSPACE_MD, 0)
        if not desc or desc.contents.ndims == 0:
            raise Unsupported("this primitive has no workspace")
        return desc, "uint8" if desc.contents.data_type == DATA_TYPES["uint8"] else "int32"

    def execute(
        self, owner: ExitStack, plan: Any, descs: dict[int, Any], buffers: dict[int, Array]
    ) -> None:
        arguments = (Argument * len(buffers))()
        for slot, (role, buffer) in enumerate(buffers.items()):
            address = ctypes.c_void_p(buffer.ctypes.data)
            memory = self.create(owner, "memory", descs[role], self.engine, address)
            arguments[slot] = Argument(role, memory)
        primitive = self.create(owner, "primitive", plan)
        self.call("primitive_execute", primitive, self.stream, len(arguments), arguments)
        self.call("stream_wait", self.stream)

    def write(self, case: Case, script: Script) -> None:
        x, lists, algorithm = case.inputs[0], axis_lists(case), case.attributes["algorithm"]
        shape, indexed = proposed_shape(x.shape, lists), case.outputs == 2
        script.arrays(case.inputs)
        script.prepare(
            "import ctypes as C",
            f"dnnl = C.CDLL({literal(self.library)})",
            f"dims = lambda values: (C.c_int64 * {MAX_RANK})(*values)",
            "def call(name, *arguments):  # returns the first, which is the C call's result",
            '    assert (status := dnnl[f"dnnl_{name}"](*arguments)) == 0, f"{name}: {status}"',
            "    return arguments[0]",
            'new = lambda kind, *rest: call(f"{kind}_create", C.pointer(C.c_void_p()), *rest)'
            ".contents",
        )
        described = literal([(s, self.strides(s)) for s in (x.shape, shape)])
        script.call(
            f'src, dst = [call("memory_desc_init_by_strides", (C.c_int64 * 1024)(), {len(shape)}, '
            f"dims(sizes), {DATA_TYPES[x.dtype]}, dims(steps)) for sizes, steps in {described}]",
            f"# {algorithm}; strides, kernel, dilation, padding_l, padding_r",
            'pooling = call("pooling_v2_forward_desc_init", (C.c_int64 * 1024)(), '
            f"{FORWARD_TRAINING if indexed else FORWARD_INFERENCE}, {ALGORITHMS[algorithm]:#x}, "
            f"src, dst, *map(dims, {literal(lists)}))",
            f'engine = new("engine", {CPU_ENGINE}, C.c_size_t(0))',
            'plan = new("primitive_desc", pooling, None, engine, None)',
        )
        dtypes = [literal(x.dtype)]
        if indexed:
            script.prepare("dnnl.dnnl_primitive_desc_query_md.restype = C.POINTER(C.c_int)")
            script.call(f"work = dnnl.dnnl_primitive_desc_query_md(plan, {QUERY_WORKSPACE_MD}, 0)")
            stated = f"work[{MemoryDesc.data_type.offset // 4}]"
            dtypes.append(f'"uint8" if {stated} == {DATA_TYPES["uint8"]} else "int32"')
        if case.shape_only:
            script.read(f"[{', '.join(dtypes)}]", "y", literal(shape))
            return
        source, results = "x0", "results"
        if self.channels_last:
            source, results = (
                "np.moveaxis(x0, 1, -1).copy()",
                "[np.moveaxis(y, -1, 1) for y in results]",
            )
            shape = (shape[0], *shape[2:], shape[1])
        roles = [ARG_SRC, ARG_DST, ARG_WORKSPACE][: 1 + case.outputs]
        zeros = ", ".join(f"np.zeros({literal(shape)}, {dtype})" for dtype in dtypes)
        script.call(
            f"x, *results = {source}, {zeros}",
            f"pairs = [n for role, desc, data in zip({roles}, [src, dst{', work' * indexed}], "
            '[x, *results]) for n in (role, new("memory", desc, engine, data.ctypes).value)]',
            'call("primitive_execute", new("primitive", plan), '
            f'stream := new("stream", engine, {IN_ORDER_STREAM}), {len(roles)}, dims(pairs))',
            'call("stream_wait", stream)',
        )
        script.read_arrays(results)
