"""Files as people write them: each form means the same, and a mistake gets its line and cause."""

import bz2
import gzip
import io
import json
import lzma
import math
import zipfile

import pytest

WAIVER = {"dialect": "onnx", "op": "MaxPool", "cause": "wrong-value", "reason": "Known."}


def lines(objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


def rewritten(objects, **hooks):
    return lines(json.loads(json.dumps(objects), **hooks))


FORMS = {
    "plain": lines,
    "crlf": lambda objects: lines(objects).replace("\n", "\r\n"),
    "byte order mark": lambda objects: "\ufeff" + lines(objects),
    "joined files": lambda objects: "".join("\ufeff" + lines([each]) for each in objects),
    "blank lines": lambda objects: "\n" + lines(objects).replace("\n", "\n \t\n\n"),
    "no last newline": lambda objects: lines(objects).rstrip(),
    "keys reversed": lambda objects: rewritten(objects, object_pairs_hook=lambda p: dict(p[::-1])),
    "2.0 for 2": lambda objects: rewritten(objects, parse_int=float),
    "bare NaN": lambda objects: lines(objects).replace('"nan"', "NaN"),
    "out of order": lambda objects: lines(objects[::-1]),
    "pretty": lambda objects: "\n".join(json.dumps(each, indent=2) for each in objects),
    "array": json.dumps,
    "pretty array": lambda objects: json.dumps(objects, indent=4).replace("\n", "\r\n"),
    "unindented array": lambda objects: json.dumps(objects, indent=0),
}


def verify(poolproof, form, **environment):
    """Two right results, and two wrong ones of which one is waived."""
    case, result = poolproof.case, poolproof.result
    cases = [case("a", [0.5, 1.25, -2]), case("b", [1, "nan"]), case("c"), case("d", strides=[2])]
    results = [result("a", [1.25, 1.25]), result("b", ["nan"]), result("c", [5, 4.5])]
    results.append(result("d", [1]))
    waivers = [WAIVER | {"attributes": {"strides": [2]}}]
    profile = [{"ops": ["MaxPool"], "attributes": {"MaxPool": {"kernel_shape": [[2]]}}}]
    for name, objects in {"c": cases, "r": results, "w": waivers, "p": profile}.items():
        (poolproof.folder / name).write_bytes(form(objects).encode())
    done = poolproof.judged("verify", "--waivers", "w", "--profile", "p", "c", "r", **environment)
    assert (done.counts, done.stderr) == ({"pass": 2, "fail": 1, "waived": 1}, "")
    assert done.report["findings"][0]["element"]["actual"] == 4.5
    return done


@pytest.mark.parametrize("form", FORMS)
def test_every_form_means_the_same(poolproof, form):
    report, plain = verify(poolproof, FORMS[form]).report, verify(poolproof, lines).report
    if form == "keys reversed":  # the digest takes attributes in their order
        report["suite"]["digest"] = plain["suite"]["digest"]
        report["operators"][0]["digest"] = plain["operators"][0]["digest"]
    assert report == plain


def test_a_backend_is_sent_integers_as_integers(poolproof):
    cases = poolproof.write("c", poolproof.case("a", kernel_shape=[2.0], ceil_mode=0.0))
    poolproof("run", "--cases", cases, *poolproof.mock("record"))
    assert '{"kernel_shape":[2],"ceil_mode":0}' in poolproof.read("sent.jsonl")


@pytest.mark.parametrize("form", ["plain", "2.0 for 2"])
def test_a_profile_claims_the_same_values_in_any_form(poolproof, form):
    profile = FORMS[form]([{"attributes": {"MaxPool": {"kernel_shape": [[2]]}}}])
    files = poolproof.cases("a")[1], poolproof.write("r", {"id": "a", "status": "unsupported"})
    done = poolproof.judged("verify", "--profile", poolproof.write("p", profile), *files)
    assert done.counts == {"fail": 1}


def test_a_decimal_comma_changes_nothing(poolproof):
    made = poolproof.call("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE")
    assert made.returncode == 0, made.stderr
    german = {"LOCPATH": str(poolproof.folder), "LC_ALL": "de_DE"}
    assert poolproof.call("locale", "decimal_point", **german).stdout == ",\n"
    plain, local = verify(poolproof, lines), verify(poolproof, lines, **german)
    assert (local.report, local.stdout) == (plain.report, plain.stdout)
    assert "[1.25,1.25]" in poolproof("eval", "c", **german).stdout


def test_a_negative_zero_keeps_its_sign(poolproof):
    text = json.dumps(poolproof.case("a", [-1, 7])).replace("7", "-0")
    answer = json.loads(poolproof("eval", "-", stdin=text).stdout, parse_int=float)
    assert math.copysign(1, answer["outputs"][0]["data"][0]) == -1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("5, 2]", "5]", "inputs[0].data has 2 values; shape [1,1,3] needs 3"),
        ("5, 2]", "5,5, 2]", "inputs[0].data has 4 values"),
        ("5, 2]", "1e39, 2]", "inputs[0].data[1] is 1e39; it must be a number within float32"),
        ("5, 2]", "1e999, 2]", "the number 1e999 is out of range"),
        ("5, 2]", '"5", 2]', 'inputs[0].data[1] is "5"'),
        (
            '"float32", "shape": [1, 1, 3], "data": [1,',
            '"int8", "shape": [3], "data": [128,',
            "int8",
        ),
        ("1, 3]", "1, 3.5]", "inputs[0].shape[2] is 3.5"),
        ("1, 3]", "1, 18446744073709551619]", "inputs[0].shape[2] is 18446744073709551619"),
        ('"b"', '"a"', "an earlier case"),
        ('"opset": 22', '"opset": 22, "opset": 8', 'the key "opset" is given twice'),
        ("onnx", "onxx", "did you mean onnx?"),
        ("MaxPool", "Maxpool", "did you mean MaxPool?"),
        ("kernel_shape", "kernal_shape", "did you mean kernel_shape?"),
        ("[2]}", '[2], "stride": [2]}', "did you mean strides?"),
        ("attributes", "atributes", "did you mean attributes?"),
        ('"data"', '"dat"', "did you mean data?"),
        ('"', "'", "double quotes"),
        ("}]}", "}]", "never closed"),
        ("5, 2]", "5, 2,]", "no comma before a closing bracket"),
        ('{"id"', '// {"id"', "no comments"),
        ('{"id"', '# {"id"', "no comments"),
        ('{"id"', '```{"id"', "Markdown"),
    ],
)
def test_a_mistake_in_a_case_gets_its_line_and_cause(poolproof, old, new, cause):
    second = json.dumps(poolproof.case("b")).replace(old, new)
    cases = poolproof.write("c", poolproof.case("a"), "", second, poolproof.case("c"))
    done = poolproof("run", "--cases", cases)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("poolproof: c:3: ")
    assert cause in done.stderr


def test_bad_json_in_a_pretty_object_gets_its_own_line(poolproof):
    text = json.dumps(poolproof.case("a"), indent=2).replace('"op":', '"op"')
    assert "c:5: bad JSON" in poolproof("eval", poolproof.write("c", text)).stderr


def test_an_array_that_is_cut_off_is_refused(poolproof):
    done = poolproof("run", "--cases", poolproof.write("c", "[", poolproof.case("a")))
    assert done.returncode == 2
    assert "c:1: the JSON is incomplete" in done.stderr


def zipped(data):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        files.writestr("lines.jsonl", data)
    return archive.getvalue()


def zstd_frame(data):
    """One raw block, as RFC 8878 has it; Python 3.11 has no zstd."""
    header = b"\x28\xb5\x2f\xfd\xa0" + len(data).to_bytes(4, "little")
    return header + (len(data) << 3 | 1).to_bytes(3, "little") + data


ENCODINGS = {
    "UTF-16": lambda data: data.decode().encode("utf-16"),
    "gzip": gzip.compress,
    "zip archive": zipped,
    "xz": lzma.compress,
    "zstd": zstd_frame,
    "bzip2": bz2.compress,
}


@pytest.mark.parametrize("name", "crpw")
def test_another_encoding_is_named(poolproof, name):
    verify(poolproof, lines)
    plain = poolproof.read(name).encode()
    for encoding, encode in ENCODINGS.items():
        (poolproof.folder / name).write_bytes(encode(plain))
        done = poolproof("verify", "--waivers", "w", "--profile", "p", "c", "r")
        assert (done.returncode, done.stdout) == (2, "")
        assert done.stderr.startswith(f"poolproof: {name}:1: ")
        assert encoding in done.stderr


@pytest.mark.parametrize(
    "text",
    ["", "booting", "[]", '{"id":"hello","status":"ok"}', '{"status":"ok"}', '{"id":"a","op":"o"}'],
)
def test_a_file_without_a_result_gives_no_verdict(poolproof, text):
    done = poolproof("verify", poolproof.cases("a")[1], poolproof.write("r", text))
    assert (done.returncode, done.stdout) == (2, "")
    assert "r:1: the file holds no result" in done.stderr


def test_an_empty_shard_is_named_and_a_lone_greeting_is_not(poolproof):
    files = poolproof.cases("a")[1], poolproof.write("r", poolproof.result("a"))
    done = poolproof("verify", *files, poolproof.write("empty"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "empty:1: the file holds no result" in done.stderr
    hello = poolproof.write("hello", {"id": "hello", "status": "ok", "name": "board"})
    assert poolproof.judged("verify", *files, hello).counts == {"pass": 1}


BYTES = {"inputs": [{"dtype": "int8", "shape": [1, 1, 2], "data": [1, 2]}]}
MISPLACED = [
    ({"op": "GlobalLpPool", "attributes": None, "attrs": {"p": 1}}, "did you mean attributes?"),
    ({"op": "GlobalLpPool", "attributes": {}, "params": {"p": 1}}, "did you mean attributes?"),
    ({"attributes": None, "Attrs": {"kernal": [2]}}, "did you mean attributes?"),
    ({"attrs": {"strides": [2]}}, "did you mean attributes?"),
    ({"strides": [2]}, "strides belongs in attributes"),
    ({"stride": [2]}, "strides belongs in attributes"),
    ({"kernel_shape": [3]}, "kernel_shape belongs in attributes"),
    ({"class": "valid", "ceil_mode": 1}, "ceil_mode belongs in attributes"),
    ({"opset": None, "opset_version": 22}, "did you mean opset?"),
    ({"num_outputs": 2}, "did you mean outputs?"),
    ({"outputs": None, "output": 2}, "did you mean outputs?"),
    (BYTES | {"zero_point": 3}, "it belongs in inputs[0]"),
    ({"inputs": [{"dtype": "int8", "shape": [1, 1, 2]}], "data": [1, 2]}, "belongs in inputs[0]"),
]


@pytest.mark.parametrize(("change", "cause"), MISPLACED)
def test_a_misplaced_key_is_refused_by_every_command(poolproof, change, cause):
    cases = poolproof.write("c", poolproof.case("a") | change)
    results = poolproof.write("r", poolproof.result("a"))
    for words in (
        ["eval", cases],
        ["verify", cases, results],
        ["run", "--cases", cases],
        ["generate", "--cases", cases],
        ["explain", "a", "--cases", cases],
    ):
        done = poolproof(*words)
        assert (done.returncode, done.stdout) == (2, ""), words
        assert f"c:1: {list(change)[-1]} is not a key of a case; " in done.stderr
        assert cause in done.stderr


@pytest.mark.parametrize("key", ["outputs", "opset"])
def test_a_key_of_the_case_is_refused_among_its_attributes(poolproof, key):
    done = poolproof("run", "--cases", poolproof.write("c", poolproof.case("a", **{key: 2})))
    assert done.returncode == 2
    assert f"unknown attribute {key}; it belongs beside attributes" in done.stderr


def test_a_user_may_add_keys_of_their_own(poolproof):
    own = {"source": "model.onnx", "note": "pads", "expect": {"outputs": []}, "allowed": {}}
    own |= {"model": "net", "version": 3, "dtype": "float32", "scale": 2, "data": "random"}
    own |= {"kernel_shape": [2], "strides": None, "before_shrinking": {"kernel_shape": [3]}}
    own |= {"attribution": {"name": "x"}, "paths": 2, "output": "y.npy", "tags": [1]}
    own |= {"num_outputs": 1}
    cases = poolproof.write("c", poolproof.case("a") | own)
    done = poolproof.judged("verify", cases, poolproof.write("r", poolproof.result("a") | own))
    assert (done.counts, done.stderr) == ({"pass": 1}, "")


@pytest.mark.parametrize(
    ("data", "fate"), [([5, 5, 2], "pass"), ([5, 5], "pass"), (None, "pass"), ([1, 5, 5], "fail")]
)
def test_zero_pads_beside_auto_pad_are_open(poolproof, data, fate):
    cases = poolproof.write("c", poolproof.case("a", auto_pad="SAME_UPPER", pads=[0, 0]))
    result = poolproof.result("a", data) if data else {"id": "a", "status": "rejected"}
    assert poolproof.judged("verify", cases, poolproof.write("r", result)).counts == {fate: 1}


@pytest.mark.parametrize(("mean", "fate"), [(4.33203125, "pass"), (4.375, "fail"), (2, "fail")])
def test_boxes_of_a_wider_type_are_judged_as_given(poolproof, mean, fate):
    """As float16 the box would end at 2.5, and take in the 100."""
    x = {"dtype": "float16", "shape": [1, 1, 1, 4], "data": [1, 3, 9, 100]}
    boxes = {"dtype": "float32", "shape": [1, 5], "data": [0, 0, 0, 2.4999, 0]}
    attributes = {"mode": "average", "pooled_width": 1, "pooled_height": 1}
    case = {"id": "a", "dialect": "cldnn", "op": "roi_pooling", "attributes": attributes}
    result = {"id": "a", "status": "ok", "outputs": [x | {"shape": [1] * 4, "data": [mean]}]}
    files = poolproof.write("c", case | {"inputs": [x, boxes]}), poolproof.write("r", result)
    assert poolproof.judged("verify", *files).counts == {fate: 1}


def test_a_case_may_be_wrong_on_purpose(poolproof):
    case = poolproof.case("a", stride=[2]) | {"class": "invalid"}
    done = poolproof.judged("run", "--cases", poolproof.write("c", case))
    assert (done.counts, done.stderr) == ({"pass": 1}, "")


@pytest.mark.parametrize("attributes", [{"colour": 1}, {"strides": "two"}, {"kernel_shape": None}])
def test_a_case_that_a_slip_makes_invalid_is_pointed_out(poolproof, attributes):
    done = poolproof("run", "--cases", poolproof.write("c", poolproof.case("a", **attributes)))
    assert "c:1: the case is invalid: " in done.stderr
    assert next(iter(attributes)) in done.stderr


def test_eval_answers_a_doubtful_case_and_warns(poolproof):
    done = poolproof("eval", poolproof.write("c", poolproof.case("a"), poolproof.case("a", pad=[])))
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2)
    assert "c:2: an earlier case has the id 'a'" in done.stderr
    assert "c:2: unknown attribute pad; did you mean pads?" in done.stderr


def test_eval_says_that_a_file_is_empty(poolproof):
    assert "c holds no case" in poolproof("eval", poolproof.write("c", "")).stderr


@pytest.mark.parametrize(
    ("bounds", "cause"),
    [
        ({"ceil_mode": [None, "0"]}, 'ceil_mode is "0"'),
        ({"kernel_shape": [2, 2]}, "kernel_shape is 2; it must be a list"),
        ({"auto_pad": ["VALID", "same_upper_"]}, "it must be one of"),
    ],
)
def test_a_value_that_no_case_can_have_is_refused_in_a_profile(poolproof, bounds, cause):
    profile = poolproof.write("p", "", {"attributes": {"MaxPool": bounds}})
    done = poolproof("run", "--profile", profile, *poolproof.cases("a"))
    assert done.returncode == 2
    assert done.stderr.startswith("poolproof: p:2: ")
    assert cause in done.stderr


def test_a_profile_may_write_a_flag_as_a_number(poolproof):
    case = poolproof.case("a") | {"dialect": "pytorch", "opset": None, "op": "max_pool1d"}
    cases = poolproof.write("c", case | {"attributes": {"kernel_size": 2, "ceil_mode": False}})
    results = poolproof.write("r", {"id": "a", "status": "unsupported"})
    profile = poolproof.write("p", {"attributes": {"max_pool1d": {"ceil_mode": [0]}}})
    assert poolproof.judged("verify", "--profile", profile, cases, results).counts == {"fail": 1}


def test_a_mistake_in_a_result_gets_its_line_and_cause(poolproof):
    short = poolproof.result("a")
    short["outputs"][0]["data"].pop()
    results = poolproof.write("r", "booting", short, poolproof.result(2), '{"id":"b",}')
    done = poolproof.judged("verify", poolproof.cases("a", "b")[1], results)
    assert done.counts == {"crash": 1, "missing": 1}
    assert "r:2: outputs[0].data has 1 value" in done.stderr
    assert "r:3: this result is passed over: it needs an id" in done.stderr
    assert "r:4: bad JSON" in done.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"op": "MaxPol"}, "did you mean MaxPool?"),
        ({"attributes": {"ceilmode": None}}, "did you mean ceil_mode?"),
        ({"dtype": ["int8"]}, "did you mean dtypes?"),
    ],
)
def test_a_mistake_in_a_waiver_gets_its_line_and_cause(poolproof, change, cause):
    waivers = poolproof.write("w", '{"waivers": [', WAIVER, ",", WAIVER | change, "]}")
    done = poolproof("run", "--waivers", waivers, *poolproof.cases("a"))
    assert done.returncode == 2
    assert "w:4: waivers[1]: " in done.stderr
    assert cause in done.stderr
