import json
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

HOSTILE = "<script>alert(1)</script> ]]> &amp; &#x41; \"'\x1b[2J\x07\x85\u202e\uffff end"
SHOWN = "<script>alert(1)</script> ]]> &amp; &#x41; \"'\\x1b[2J\\x07\\x85\\u202e\\uffff end"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.classes = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.classes = (dict(attributes).get("class") or "").split()

    def handle_data(self, data):
        if data.strip():
            self.texts.append((self.classes, data))

    def marked(self, name):
        return [text for classes, text in self.texts if name in classes]


def test_text_from_a_backend_stays_text(poolproof):
    hello = "hello=" + json.dumps({"name": HOSTILE, "version": HOSTILE})
    mock = poolproof.mock(hello, "refuse=" + HOSTILE, "say=" + HOSTILE)
    files = ["--html", "page.html", "--junit", "junit.xml"]
    done = poolproof.judged("run", *files, *poolproof.cases("a", "exits"), *mock)
    assert done.report["backend"]["name"] == HOSTILE
    assert done.stdout.count(SHOWN) >= 4
    assert "\x1b" not in done.stdout

    page = Page(poolproof.read("page.html"))
    assert not {"script", "link", "img"} & set(page.tags)
    assert f"rejected: {SHOWN}" in [text for _, text in page.texts]
    suite = ElementTree.fromstring(poolproof.read("junit.xml")).find("testsuite")
    assert suite.get("name") == f"poolproof: {SHOWN}"
    assert SHOWN in suite.find("testcase/failure").text


def test_bytes_that_are_not_utf8_leave_the_reports_readable(poolproof):
    script = r"""read l; printf '{"id":"hello"}\n'; read l; printf 'caf\351\n' >&2"""
    words = ["--junit", "junit.xml", *poolproof.cases("a"), "--", "sh", "-c", script]
    assert "caf\ufffd" in poolproof.judged("run", *words).report["findings"][0]["actual"]["error"]
    assert "caf\ufffd" in ElementTree.fromstring(poolproof.read("junit.xml")).findtext(".//error")


def test_the_picture_marks_the_window_and_the_wrong_cell(poolproof):
    case = poolproof.case("a", kernel_shape=[2, 2])
    case["inputs"] = [{"dtype": "float32", "shape": [1, 1, 3, 3], "data": list(range(1, 10))}]
    result = poolproof.result("a", [5, 6, 7, 9])
    result["outputs"][0]["shape"] = [1, 1, 2, 2]
    poolproof("verify", "--html", "page", poolproof.write("c", case), poolproof.write("r", result))
    page = Page(poolproof.read("page"))
    assert page.marked("window") == ["4", "5", "7", "8"]
    assert page.marked("wrong") == ["7"]
    assert page.marked("focus") == ["8", "7"]
    assert "MAX-VALUE" in [text for _, text in page.texts]


def test_every_operator_has_a_picture_and_the_summary_fits_a_screen(poolproof):
    lines = poolproof("generate", "--level", "smoke").stdout.splitlines()
    poolproof.write("cases", *(line for line in lines if len(line) < 700))
    results = [json.loads(line) for line in poolproof("eval", "cases").stdout.splitlines()]
    for result in results:
        for output in result.get("outputs", [])[:1]:
            if output.get("data"):
                output["data"][-1] = 3 if output["data"][-1] == 77 else 77
    done = poolproof.judged("verify", "--html", "page", "cases", poolproof.write("r", *results))
    findings = done.report["findings"]
    assert len(findings) > 12
    assert Page(poolproof.read("page")).tags.count("article") == len(findings)
    assert len(done.stdout.splitlines()) <= 60
    verbose = poolproof("verify", "--verbose", "cases", "r").stdout
    assert all(finding["repeat"] in verbose for finding in findings)


def test_junit_has_a_test_for_each_operator(poolproof):
    ops = ["MaxPool", "AveragePool", "LpPool"]
    cases = poolproof.write("cases", *(poolproof.case(op, op=op) for op in ops))
    mock = poolproof.mock("off=AveragePool", "decline=LpPool")
    done = poolproof("run", "--junit", "-", "--cases", cases, *mock)
    suite = ElementTree.fromstring(done.stdout).find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("3101")
    assert {test.get("name"): test[0].tag for test in suite.iter("testcase")} == {
        "MaxPool": "system-out",
        "AveragePool": "failure",
        "LpPool": "skipped",
    }
    assert "DOES NOT CONFORM" in done.stderr


def test_requirements_have_verdicts(poolproof):
    cases = poolproof.write("cases", poolproof.case("a"), poolproof.case("b", op="AveragePool"))
    done = poolproof.judged("run", "--cases", cases, *poolproof.mock("off=AveragePool"))
    verdicts = {row["id"]: row["verdict"] for row in done.report["requirements"]}
    assert (verdicts["MAX-VALUE"], verdicts["AVG-SUM"]) == ("pass", "fail")


SELECT = ["--level", "smoke", "--dialect", "onnx", "--op", "MaxPool,LpPool", "--dtype", "float32"]
WAIVER = {"dialect": "onnx", "op": "MaxPool", "cause": "crash", "reason": "Known."}


def waive(poolproof, *waivers):
    return ["--waivers", poolproof.write("waivers.json", {"version": 1, "waivers": waivers})]


def test_written_waivers_let_known_failures_pass_and_no_others(poolproof):
    first = poolproof.judged("run", *SELECT, "--write-waivers", "w", *poolproof.mock("no-dilation"))
    assert first.returncode == 1
    known = poolproof.judged("run", *SELECT, "--waivers", "w", *poolproof.mock("no-dilation"))
    assert known.returncode == 0
    assert known.counts == {"pass": first.counts["pass"], "waived": first.counts["fail"]}
    worse = poolproof(
        "run", *SELECT, "--waivers", "w", *poolproof.mock("no-dilation", "off=LpPool")
    )
    assert worse.returncode == 1

    mended = poolproof.judged("run", *SELECT, "--waivers", "w", "--write-waivers", "w")
    assert mended.returncode == 0
    assert {waiver["state"] for waiver in mended.report["waivers"]} == {"stale"}
    assert "no longer applies" in mended.stdout
    assert json.loads(poolproof.read("w"))["waivers"] == []


def test_a_waiver_for_a_bare_symptom_is_narrowed(poolproof):
    cases = [poolproof.case("exits", strides=[1]), poolproof.case("killed", strides=[2])]
    words = ["--cases", poolproof.write("cases", *cases), *poolproof.mock()]
    poolproof("run", "--write-waivers", "w", *words)
    [waiver] = json.loads(poolproof.read("w"))["waivers"]
    assert (waiver["attributes"], waiver["dtypes"]) == ({"kernel_shape": [2]}, ["float32"])
    assert poolproof.judged("run", "--waivers", "w", *words).counts == {"waived": 2}


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ({}, "applied"),
        ({"attributes": {"kernel_shape": [2], "strides": None}, "dtypes": ["float32"]}, "applied"),
        ({"attributes": {"kernel_shape": [3]}}, "not-tested"),
        ({"dtypes": ["int8"]}, "not-tested"),
        ({"op": "LpPool"}, "not-tested"),
        ({"dialect": "openvino"}, "not-tested"),
        ({"cause": "wrong-value"}, "stale"),
    ],
)
def test_a_waiver_matches_by_operator_attributes_and_cause(poolproof, change, state):
    waivers = waive(poolproof, WAIVER | change)
    done = poolproof.judged("run", *waivers, *poolproof.cases("a", "exits"), *poolproof.mock())
    assert done.report["waivers"][0]["state"] == state
    assert done.returncode == (0 if state == "applied" else 1)


def test_waivers_are_read_as_an_editor_saves_them(poolproof):
    text = "\ufeff" + json.dumps({"waivers": [WAIVER]}, indent=2).replace("\n", "\r\n") + "\r\n\r\n"
    (poolproof.folder / "w").write_bytes(text.encode())
    done = poolproof("run", "--waivers", "w", *poolproof.cases("a", "exits"), *poolproof.mock())
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"waivers": [WAIVER | {"reason": " "}]}), 'w:1: waivers[0]: "reason"'),
        (json.dumps({"waivers": [WAIVER | {"atributes": {}}]}), 'no key "atributes"'),
        (json.dumps({"waivers": [WAIVER | {"dtypes": ["half"]}]}), 'no type "half"'),
        (json.dumps({"waivers": [WAIVER | {"op": "Maxpool"}]}), 'no operator "Maxpool"'),
        ('{"version": 2, "waivers": []}', "reads version 1"),
        ('{\n"waivers": [\n{"op" "MaxPool"}]}', "w:3: "),
        ('{"waivers": []}\n7', "w:2: this is not a JSON object"),
        ("", "w:2: the file is empty"),
    ],
)
def test_a_bad_waiver_is_refused(poolproof, text, cause):
    done = poolproof("run", "--waivers", poolproof.write("w", text))
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
