"""Debian 12's libtesseract 5.3.0 on x86-64, called by its ABI: it ships no header for its LSTM."""

import ctypes
import struct

import numpy as np

LIBRARY = ctypes.CDLL("libtesseract.so.5")
LIBRARY.TessVersion.restype = ctypes.c_char_p
if LIBRARY.TessVersion() != b"5.3.0":
    raise RuntimeError("these offsets are those of libtesseract 5.3.0")

# Where a NetworkIO keeps its two arrays, and where each array keeps its data and sizes.
FLOATS, BYTES, INT_MODE = 0, 32, 64
DATA, SIZES = 8, {FLOATS: 20, BYTES: 52}
MAXPOOL_STEPS = 184
NETWORK_FIELDS = 8  # type, training, needs_backprop, flags, ni, no, weights
SCALES = 168
ROOM = 512  # more than any of these objects takes

FORWARD = "7ForwardEbRKNS_9NetworkIOEPKNS_15TransposedArrayEPNS_14NetworkScratchEPS1_"
BACKWARD = "8BackwardEbRKNS_9NetworkIOEPNS_14NetworkScratchEPS1_"


def call(member, *arguments):
    function = LIBRARY["_ZN9tesseract" + member]
    function.restype = ctypes.c_void_p
    return function(*arguments)


def peek(address, layout):
    return struct.unpack(layout, ctypes.string_at(address, struct.calcsize(layout)))


def blank():
    return (ctypes.c_uint64 * (ROOM // 8))()


def array_at(address, dtype, count):
    buffer = (ctypes.c_byte * (count * np.dtype(dtype).itemsize)).from_address(address)
    return np.frombuffer(buffer, dtype)


class Batch:
    """A NetworkIO."""

    def __init__(self):
        self.object = blank()
        for offset, letter in ((FLOATS, "f"), (BYTES, "a")):
            table = ctypes.c_char.in_dll(LIBRARY, f"_ZTVN9tesseract16GENERIC_2D_ARRAYI{letter}EE")
            self.object[offset // 8] = ctypes.addressof(table) + 16

    @classmethod
    def of(cls, values, sizes):
        pairs = np.array(sizes, np.int32)
        end = pairs.ctypes.data + pairs.nbytes
        stride_map, batch = blank(), cls()
        vector = (ctypes.c_void_p * 3)(pairs.ctypes.data, end, end)
        call("9StrideMap9SetStrideERKSt6vectorISt4pairIiiESaIS3_EE", stride_map, vector)
        int_mode = int(values.dtype == np.int8)
        resize = "9NetworkIO11ResizeToMapEbRKNS_9StrideMapEi"
        call(resize, batch.object, int_mode, stride_map, values.shape[-1])
        batch.values()[:] = values
        return batch

    def values(self):
        """Its own memory, as [N, H, W, C]."""
        address = ctypes.addressof(self.object)
        (int_mode,) = peek(address + INT_MODE, "?")
        array, dtype = (BYTES, np.int8) if int_mode else (FLOATS, np.float32)
        steps, channels = peek(address + SIZES[array], "ii")
        (data,) = peek(address + array + DATA, "P")
        shape = (*peek(address + INT_MODE + 8, "iii"), channels)
        return array_at(data, dtype, steps * channels).reshape(shape)


class Layer:
    def __init__(self, kind, channels, x_scale, y_scale, name=b""):
        self.object, self.prefix = blank(), f"{len(kind)}{kind}"
        call(self.prefix + "C1EPKciii", self.object, name, channels, x_scale, y_scale)

    def forward(self, batch):
        output = Batch()
        call(self.prefix + FORWARD, self.object, 0, batch.object, None, None, output.object)
        return output

    def backward(self, deltas, into):
        call(self.prefix + BACKWARD, self.object, 0, deltas.object, None, into.object)
        return into

    def steps(self, shape):
        address = self.object[MAXPOOL_STEPS // 8]
        return array_at(address, np.int32, int(np.prod(shape))).reshape(shape).astype(np.int64)

    def serialise(self, training, needs_backprop, flags):
        call("7Network17SetEnableTrainingENS_13TrainingStateE", self.object, training)
        call("7Network18SetupNeedsBackpropEb", self.object, needs_backprop)
        call("7Network15SetNetworkFlagsEj", self.object, flags)
        file, vector = blank(), blank()
        call("5TFileC1Ev", file)
        call("5TFile9OpenWriteEPSt6vectorIcSaIcEE", file, vector)
        LIBRARY["_ZNK9tesseract8Reconfig9SerializeEPNS_5TFileE"](self.object, file)
        return ctypes.string_at(vector[0], vector[1] - vector[0])


def deserialise(record):
    """(type, training, needs_backprop, flags, ni, no, x_scale, y_scale), or None if refused."""
    file = blank()
    call("5TFileC1Ev", file)
    call("5TFile4OpenEPKcm", file, record, ctypes.c_size_t(len(record)))
    layer = call("7Network14CreateFromFileEPNS_5TFileE", file)
    return layer and peek(layer + NETWORK_FIELDS, "ii?iii") + peek(layer + SCALES, "ii")
