"""TYPE-FLOAT8: the conversions against those of ml_dtypes."""

import ml_dtypes
import numpy as np
import pytest
from poolproof_adapters.case import Tensor

TYPES = "float8_e4m3fn", "float8_e5m2"


def copied(program, x, *options):
    """The result of a maximum whose windows are single cells."""
    attributes = {"kernel": [1, 1], "stride": [1, 1]}
    case = {"id": "a", "dialect": "tosa", "op": "MAX_POOL2D", "attributes": attributes}
    done = program("eval", *options, "-", lines=[case | {"inputs": [x]}])
    assert done.returncode == 0, done.stderr
    return done.lines()[0]["outputs"][0]


@pytest.mark.parametrize("dtype", TYPES)
def test_every_code_widens_alike(program, dtype):
    codes = np.arange(256, dtype=np.uint8).view(getattr(ml_dtypes, dtype))
    ours = copied(program, Tensor.of(codes.reshape(1, 1, -1, 1)).to_json())["data"]
    assert [repr(float(value) + 0.0) for value in ours] == [
        repr(float(value) + 0.0) for value in codes
    ]


@pytest.mark.parametrize("dtype", TYPES)
def test_every_upper_half_of_a_float_narrows_alike(program, dtype):
    """Each rounding boundary is one of these, and its two neighbours are tried too."""
    upper = np.arange(1 << 16, dtype=np.uint32) << 16
    floats = np.concatenate([upper - 1, upper, upper + 1]).view(np.float32)
    with np.errstate(all="ignore"):
        theirs = floats.astype(getattr(ml_dtypes, dtype))
    held = np.isfinite(theirs)  # a case may hold no number that overflows
    x = {"dtype": dtype, "shape": [1, 1, int(held.sum()), 1], "data": floats[held].tolist()}
    ours = Tensor.from_json(copied(program, x, "--bytes")).array
    assert ours.size > 100_000
    assert ours.tobytes() == theirs[held].tobytes()
