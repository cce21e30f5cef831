"""The tesseract dialect and the layer record against the real library, bit for bit."""

import ctypes
import os
import shlex
import subprocess
from pathlib import Path

import libtesseract
import numpy as np
import pytest
from arrays import assert_eval_gives, awkward_floats, tensor
from libtesseract import Batch, Layer

ROUNDS = 1000
ENGLISH = Path("/usr/share/tesseract-ocr/5/tessdata/eng.traineddata")


def draw_values(random, shape, dtype):
    if dtype == "float32":
        return awkward_floats(random, shape)
    return random.choice(np.array([-128, -127, -1, 0, 1, 127], np.int8), shape)


def in_image(sizes, shape):
    n, y, x, _ = np.indices(shape)
    return (y < sizes[n, 0]) & (x < sizes[n, 1])


def both_passes(random, kind, dtype):
    """Yields (operator, scales, inputs, Tesseract's outputs). Padding holds values too."""
    y_scale, x_scale = scales = random.integers(1, 5, 2).tolist()
    sizes = random.integers(scales, 12, (random.integers(1, 5), 2))
    x = draw_values(random, (len(sizes), *sizes.max(axis=0), random.integers(1, 10)), dtype)
    layer = Layer(kind, x.shape[-1], x_scale, y_scale)
    output = layer.forward(Batch.of(x, sizes))
    y = output.values().copy()
    deltas = output.values()[:] = draw_values(random, y.shape, dtype)

    if kind == "Reconfig":
        yield kind, scales, [x, sizes], [y]
        # Only the padding is cleared, so what we give as 0 must be 0 beforehand.
        dirty = Batch.of(np.where(in_image(sizes, x.shape), 0, x).astype(dtype), sizes)
        yield "ReconfigBackward", scales, [deltas, sizes], [layer.backward(output, dirty).values()]
        return
    stored = layer.steps(y.shape)
    yield kind, scales, [x, sizes], [y, np.where(in_image(sizes // scales, y.shape), stored, -1)]
    if dtype == "float32":
        dx = layer.backward(output, Batch.of(x, sizes)).values()
        yield "MaxpoolBackward", scales, [deltas, stored, sizes], [dx]


@pytest.mark.parametrize("dtype", ["float32", "int8"])
@pytest.mark.parametrize("kind", ["Maxpool", "Reconfig"])
def test_layers(program, kind, dtype):
    random, cases, answers = np.random.default_rng(1), [], []
    for _ in range(ROUNDS):
        for op, (y_scale, x_scale), inputs, outputs in both_passes(random, kind, dtype):
            case = {"id": str(len(cases)), "dialect": "tesseract", "op": op}
            case["attributes"] = {"x_scale": x_scale, "y_scale": y_scale}
            cases.append(case | {"outputs": len(outputs), "inputs": list(map(tensor, inputs))})
            answers.append(outputs)
    assert_eval_gives(program, cases, answers)


def test_reconfig_backward_leaves_uncovered_cells_alone():
    layer = Layer("Reconfig", 1, 2, 1)
    x = np.array([1, 2, 3], np.float32).reshape(1, 1, 3, 1)
    output = layer.forward(Batch.of(x, [[1, 3]]))
    dx = layer.backward(output, Batch.of(np.full_like(x, 7), [[1, 3]]))
    assert dx.values().ravel().tolist() == [1, 2, 7]


class Status(ctypes.Structure):
    _fields_ = (("rule", ctypes.c_int32), ("axis", ctypes.c_int32), ("rest", ctypes.c_int64 * 2))


SMALL_FIELDS = ("type", "training", "needs_backprop", "flags", "inputs", "x_scale", "y_scale")


class Record(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_int32) for name in SMALL_FIELDS),
        *((name, ctypes.c_int64) for name in ("name_length", "outputs", "name_offset", "length")),
        ("reserved", ctypes.c_int64 * 4),
    )

    def as_tesseract_has_it(self):
        head = (self.type, self.training, self.needs_backprop, self.flags, self.inputs)
        return (*head, self.outputs, self.x_scale, self.y_scale)


class Records:
    """The record has no command, so its sources are loaded as a library of their own."""

    def __init__(self, folder):
        source, library = Path(os.environ["SOURCE_DIR"]), folder / "record.so"
        files = [source / f"src/systems/tesseract/{name}.c" for name in ("format", "read", "write")]
        files += [source / "src/core/status.c", source / "src/core/arithmetic.c"]
        flags = ["-shared", "-fPIC", f"-I{source}/include", f"-I{source}/src", f"-I{source}"]
        subprocess.run([*shlex.split(os.environ["CC"]), *flags, *files, "-o", library], check=True)
        self.library = ctypes.CDLL(str(library))
        self.library.pp_tesseract_read.restype = self.library.pp_tesseract_write.restype = Status

    def read(self, data):
        record, length = Record(), ctypes.c_int64(len(data))
        status = self.library.pp_tesseract_read(data, length, ctypes.byref(record))
        return record if status.rule == 0 else None

    def write(self, record, name):
        buffer, written = ctypes.create_string_buffer(400), ctypes.c_int64()
        arguments = (name, buffer, ctypes.c_int64(len(buffer)), ctypes.byref(written))
        assert self.library.pp_tesseract_write(ctypes.byref(record), *arguments).rule == 0
        return buffer.raw[: written.value]


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    return Records(tmp_path_factory.mktemp("record"))


@pytest.mark.parametrize(("kind", "number"), [("Maxpool", 3), ("Reconfig", 10)])
def test_records(records, kind, number):
    random = np.random.default_rng(2)
    for _ in range(ROUNDS):
        name = bytes(random.integers(1, 256, random.choice([0, 7, 300]), np.uint8))
        inputs, x_scale, y_scale = random.integers(1, 1000, 3).tolist()
        training, backprop, flags = random.integers([0, 0, -(2**31)], [2, 2, 2**31]).tolist()
        theirs = Layer(kind, inputs, x_scale, y_scale, name).serialise(training, backprop, flags)
        record = Record(number, training, backprop, flags, inputs, x_scale, y_scale, len(name))
        assert records.write(record, name) == theirs

        # The older form, with odd bytes for training, backprop and the stored outputs.
        older = bytearray([number]) + theirs[5 + len(kind) :]
        older[1], older[2], older[11] = random.integers(0, 4, 3).tolist()
        for data in (theirs, bytes(older)):
            ours = records.read(data + b"next layer")
            assert ours.as_tesseract_has_it() == libtesseract.deserialise(data)
            assert (ours.length, data[ours.name_offset :][: ours.name_length]) == (len(data), name)
            cut = data[: random.integers(len(data))]
            assert records.read(cut) is None
            assert libtesseract.deserialise(cut) is None


def test_the_maxpool_of_the_english_model(records):
    model = ENGLISH.read_bytes()
    assert b"Ct3,3,16Mp3,3" in model
    data = model[model.index(b"\0\7\0\0\0Maxpool") :][:100]
    record = records.read(data)
    assert (record.inputs, record.x_scale, record.y_scale) == (16, 3, 3)
    assert record.as_tesseract_has_it() == libtesseract.deserialise(data)
