"""Darknet as Debian 12 ships it: revision 61c9d02e, with the current padding rules."""

import ctypes
import tempfile

import numpy as np

from ..case import Array, Case, Tensor
from ..protocol import Backend, Unsupported, integers, passes_on, required
from ..source import Script, literal

LIBRARY = "/usr/lib/darknet/libdarknet.so"
WINDOW = ("ksize", "stride", "pad")
IMAGE = ("channels", "height", "width")
FloatingPointEnvironment = ctypes.c_byte * 64


class Layer(ctypes.Structure):
    """The fields of that revision's `struct layer` that we read, at their 64-bit offsets."""

    _fields_ = (
        ("before_out_h", ctypes.c_byte * 120),
        ("out_h", ctypes.c_int),
        ("out_w", ctypes.c_int),
        ("before_indexes", ctypes.c_byte * 288),
        ("indexes", ctypes.POINTER(ctypes.c_int32)),
        ("before_output", ctypes.c_byte * 192),
        ("output", ctypes.POINTER(ctypes.c_float)),
        ("rest", ctypes.c_byte * 560),
    )


def address(array: Array) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def column_shape(image: tuple[int, ...], ksize: int, stride: int, pad: int) -> tuple[int, int]:
    """Darknet's caller allocates, and the library checks nothing; so this guards the buffers."""
    if len(image) != 3 or min(*image, ksize, stride) < 1 or pad < 0:
        raise Unsupported("Darknet would run outside its buffers")
    rows, columns = (int((size + 2 * pad - ksize) / stride) + 1 for size in image[1:])
    if min(rows, columns) < 0:
        raise Unsupported("Darknet would run outside its buffers")
    return image[0] * ksize * ksize, rows * columns


def window(case: Case) -> tuple[int, int, int]:
    required(case, "ksize")
    given = case.attributes
    ksize, stride, pad = integers([given["ksize"], given.get("stride", 1), given.get("pad", 0)], 32)
    return ksize, stride, pad


def configuration_of(case: Case) -> list[str]:
    batch, channels, height, width = case.inputs[0].shape
    lines = ["[net]", f"batch={batch}", f"channels={channels}", f"height={height}"]
    lines += [f"width={width}", "policy=constant", "[maxpool]"]
    return lines + [f"{name}={value}" for name, value in case.attributes.items()]


def write_maxpool(case: Case, script: Script) -> None:
    sizes, outputs = Layer.out_h.offset, (Layer.output.offset, Layer.indexes.offset)
    dtypes = ("c_float", "c_int32")[: case.outputs]
    read = ", ".join(
        f"field({at}, C.POINTER(C.{t}))" for at, t in zip(outputs, dtypes, strict=False)
    )
    script.prepare(
        "import tempfile",
        "class Layer(C.Structure):  # struct layer, as Debian 12 builds it",
        f'    _fields_ = [("bytes", C.c_byte * {ctypes.sizeof(Layer)})]',
        "darknet.parse_network_cfg.restype = C.c_void_p",
        "darknet.get_network_output_layer.restype = Layer",
        'cfg = tempfile.NamedTemporaryFile("w")',
        f'print(*{literal(configuration_of(case))}, sep="\\n", file=cfg, flush=True)',
    )
    script.call(
        "network = C.c_void_p(darknet.parse_network_cfg(cfg.name.encode()))",
        "darknet.network_predict(network, x0.ctypes)",
        "layer = darknet.get_network_output_layer(network)",
        "field = lambda offset, kind: kind.from_buffer(layer, offset)",
        f"shape = (*x0.shape[:2], *field({sizes}, C.c_int * 2))  # out_h, out_w",
    )
    script.read_arrays(f"[np.ctypeslib.as_array(p, shape) for p in [{read}]]")


class Darknet(Backend):
    dialects = ("darknet",)

    def __init__(self) -> None:
        self.version = "61c9d02e"
        self.profile = {"validates": False}
        # It is built with fast-math, so loading it makes the whole process flush subnormals.
        libm, environment = ctypes.CDLL("libm.so.6"), FloatingPointEnvironment()
        libm.fegetenv(environment)
        self.darknet = ctypes.CDLL(LIBRARY)
        libm.fesetenv(environment)
        self.darknet.parse_network_cfg.restype = ctypes.c_void_p
        self.darknet.get_network_output_layer.restype = Layer

    def run(self, case: Case) -> list[Tensor]:
        operators = {"im2col": self.im2col, "col2im": self.col2im, "maxpool": self.maxpool}
        if case.op not in operators or any(x.dtype != "float32" for x in case.inputs):
            raise Unsupported("Darknet has no such operator or type")
        if case.shape_only:
            raise Unsupported("Darknet has no shape inference")
        return [Tensor.of(output) for output in operators[case.op](case)[: case.outputs]]

    def im2col(self, case: Case) -> list[Array]:
        passes_on(case, *WINDOW)
        image = case.inputs[0].array
        columns = np.zeros(column_shape(image.shape, *window(case)), np.float32)
        self.darknet.im2col_cpu(address(image), *image.shape, *window(case), address(columns))
        return [columns]

    def col2im(self, case: Case) -> list[Array]:
        required(case, *IMAGE)
        passes_on(case, *WINDOW, *IMAGE, inputs=2)
        shape = tuple(integers([case.attributes[name] for name in IMAGE], 32))
        columns = case.inputs[0].array
        if columns.shape != column_shape(shape, *window(case)):
            raise Unsupported("Darknet would run outside the columns")
        image = case.inputs[1].array if len(case.inputs) > 1 else np.zeros(shape, np.float32)
        if image.shape != shape:
            raise Unsupported("Darknet would run outside the image")
        self.darknet.col2im_cpu(address(columns), *shape, *window(case), address(image))
        return [image]

    def maxpool(self, case: Case) -> list[Array]:
        """Through a configuration file, so that the defaults are Darknet's own."""
        passes_on(case, "size", "stride", "padding", outputs=2)
        integers(list(case.attributes.values()), 32)
        x = case.inputs[0].array
        if (
            x.ndim != 4
            or x.size == 0
            or min(case.attributes.get(n, 1) for n in ("size", "stride")) < 1
        ):
            raise Unsupported("Darknet would end the process")
        with tempfile.NamedTemporaryFile("w") as configuration:
            print(*configuration_of(case), sep="\n", file=configuration, flush=True)
            network = ctypes.c_void_p(self.darknet.parse_network_cfg(configuration.name.encode()))
        self.darknet.network_predict(network, address(x))
        layer = self.darknet.get_network_output_layer(network)
        shape = (*x.shape[:2], layer.out_h, layer.out_w)
        outputs = [np.ctypeslib.as_array(p, shape).copy() for p in (layer.output, layer.indexes)]
        self.darknet.free_network(network)
        return outputs

    def write(self, case: Case, script: Script) -> None:
        script.arrays(case.inputs)
        script.prepare(
            "import ctypes as C",
            'libm, modes = C.CDLL("libm.so.6"), C.create_string_buffer(64)',
            "libm.fegetenv(modes)",
            f'darknet = C.CDLL("{LIBRARY}")',
            "libm.fesetenv(modes)  # loading it turns on the flushing of subnormals",
        )
        if case.op == "maxpool":
            write_maxpool(case, script)
            return
        if case.op == "im2col":
            image = case.inputs[0].shape
            y = f"np.zeros({column_shape(image, *window(case))}, np.float32)"
        else:
            image = tuple(case.attributes[name] for name in IMAGE)
            y = "x1" if len(case.inputs) > 1 else f"np.zeros({image}, np.float32)"
        sizes = ", ".join(map(str, (*image, *window(case))))
        script.prepare(f"y = {y}")
        script.call(
            f"darknet.{case.op}_cpu(x0.ctypes, {sizes}, y.ctypes)  # {', '.join(IMAGE + WINDOW)}"
        )
        script.read_arrays("[y]")
