"""A case of the `tflite` dialect as a flatbuffer of one operator, and the lines that build it.

Each runtime ships its own generated classes for the one schema, so they are passed as `schema`.
"""

import struct
from typing import Any

import flatbuffers

from .case import Case, Quantization
from .protocol import Unsupported, integers, passes_on
from .source import Code, Script, call, literal

SIZES = ("stride_h", "stride_w", "filter_height", "filter_width")
SCHEMA_VERSION = 3
INPUT, OUTPUT, AXIS = range(3)  # the tensors


def member(enumeration: Any, name: object) -> int:
    if not isinstance(name, str) or not name.isupper() or not hasattr(enumeration, name):
        raise Unsupported(f"the schema's {enumeration.__name__} has no {name}")
    return int(getattr(enumeration, name))


def output_quantization(case: Case) -> Quantization | None:
    return case.output_quantization or case.inputs[0].quantization


def axes_of(case: Case) -> list[int]:
    if "axis" not in case.attributes:
        raise Unsupported("the model cannot be built without axis")
    return integers(case.attributes["axis"], 32)


def options_of(schema: Any, case: Case) -> tuple[str, dict[str, Any]]:
    """The options' table and its fields. An attribute that is left out keeps its default."""
    given = case.attributes
    if case.op == "MEAN":
        passes_on(case, "axis", "keep_dims")
        if given.get("keep_dims", 0) not in (0, 1):
            raise Unsupported("the schema's keep_dims is true or false")
        return "ReducerOptions", {"keepDims": bool(given.get("keep_dims"))}
    if not case.op.endswith("_POOL_2D"):
        raise Unsupported("the adapter builds only pooling operators and MEAN")
    passes_on(case, *SIZES, "padding", "fused_activation_function")
    sizes = integers([given.get(name, 0) for name in SIZES], 32)
    activation = given.get("fused_activation_function", "NONE")
    return "Pool2DOptions", {
        "padding": member(schema.Padding, given.get("padding", "SAME")),
        **dict(zip(("strideH", "strideW", "filterHeight", "filterWidth"), sizes, strict=True)),
        "fusedActivationFunction": member(schema.ActivationFunctionType, activation),
    }


def tensor_entry(schema: Any, dtype: str, shape: Any, quantization: Quantization | None) -> Any:
    entry = schema.TensorT(integers(list(shape), 32), member(schema.TensorType, dtype.upper()))
    if quantization:
        entry.quantization = schema.QuantizationParametersT(
            scale=[quantization.scale], zeroPoint=integers([quantization.zero_point], 64)
        )
    return entry


def model_of(schema: Any, case: Case, output_shape: tuple[int, ...]) -> bytes:
    x, (table, fields) = case.inputs[0], options_of(schema, case)
    options = getattr(schema.BuiltinOptions, table), getattr(schema, f"{table}T")(**fields)
    operator = schema.OperatorT(0, [INPUT], [OUTPUT], *options)
    tensors = [
        tensor_entry(schema, x.dtype, x.shape, x.quantization),
        tensor_entry(schema, x.dtype, output_shape, output_quantization(case)),
    ]
    buffers = [schema.BufferT()]
    if case.op == "MEAN":
        axes = axes_of(case)
        operator.inputs.append(AXIS)
        tensors.append(schema.TensorT([len(axes)], schema.TensorType.INT32, len(buffers)))
        buffers.append(schema.BufferT(struct.pack(f"<{len(axes)}i", *axes)))

    code = member(schema.BuiltinOperator, case.op)
    codes = [schema.OperatorCodeT(code, builtinCode=code)]
    graph = schema.SubGraphT(tensors, [INPUT], [OUTPUT], [operator])
    builder = flatbuffers.Builder()
    model = schema.ModelT(SCHEMA_VERSION, codes, [graph], buffers=buffers)
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def tensor_source(dtype: str, shape: Any, quantization: Quantization | None) -> Code:
    named = {}
    if quantization:
        scale, zero_point = quantization
        named["quantization"] = call(
            "schema.QuantizationParametersT", scale=[scale], zeroPoint=[zero_point]
        )
    return call("schema.TensorT", shape, Code(f"schema.TensorType.{dtype.upper()}"), **named)


def write_builder(schema: Any, case: Case, script: Script) -> None:
    """Defines build(y_shape), which does what model_of does. The caller imports `schema`."""
    x, given, (table, fields) = case.inputs[0], case.attributes, options_of(schema, case)
    inputs, buffers = [INPUT], [Code("schema.BufferT()")]
    tensors = [
        tensor_source(x.dtype, x.shape, x.quantization),
        tensor_source(x.dtype, Code("y_shape"), output_quantization(case)),
    ]
    if case.op == "MEAN":
        axes = axes_of(case)
        inputs.append(AXIS)
        tensors.append(call("schema.TensorT", [len(axes)], Code("schema.TensorType.INT32"), 1))
        buffers.append(Code(f"schema.BufferT(np.int32({axes}).tobytes())"))
        script.prepare("import numpy as np")
    else:
        activation = given.get("fused_activation_function", "NONE")
        fields["padding"] = Code(f"schema.Padding.{given.get('padding', 'SAME')}")
        fields["fusedActivationFunction"] = Code(f"schema.ActivationFunctionType.{activation}")
    script.prepare(
        "import flatbuffers",
        f"code, options = schema.BuiltinOperator.{case.op}, {call(f'schema.{table}T', **fields)}",
        f"operator = schema.OperatorT(0, {inputs}, [1], schema.BuiltinOptions.{table}, options)",
        "def build(y_shape):",
        f"    graph = schema.SubGraphT({literal(tensors)}, [0], [1], [operator])",
        "    builder = flatbuffers.Builder()",
        f"    builder.Finish(schema.ModelT({SCHEMA_VERSION}, "
        "[schema.OperatorCodeT(code, builtinCode=code)], [graph], "
        f'buffers={literal(buffers)}).Pack(builder), b"TFL3")',
        "    return bytes(builder.Output())",
    )
