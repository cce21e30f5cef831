import json
from html.parser import HTMLParser
from xml.etree import ElementTree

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


def test_a_cause_that_was_not_confirmed_is_only_probable(poolproof):
    """`verify` has no backend to ask."""
    words = ["--level", "smoke", "--dialect", "onnx", "--op", "MaxPool"]
    poolproof("generate", *words, "-o", "c")
    poolproof("run", *words, "--results", "r", *poolproof.mock("no-dilation"))
    done = poolproof.judged("verify", "--html", "h", "--junit", "x", "c", "r")
    finding = next(each for each in done.report["findings"] if each["diagnosed"])
    assert not finding["confirmed"]
    for text in (done.stdout, poolproof.read("h"), poolproof.read("x")):
        assert f"The backend probably {finding['summary']}" in text
        assert f"The backend {finding['summary']}" not in text


def test_requirements_have_verdicts(poolproof):
    cases = poolproof.write("cases", poolproof.case("a"), poolproof.case("b", op="AveragePool"))
    done = poolproof.judged("run", "--cases", cases, *poolproof.mock("off=AveragePool"))
    verdicts = {row["id"]: row["verdict"] for row in done.report["requirements"]}
    assert (verdicts["MAX-VALUE"], verdicts["AVG-SUM"]) == ("pass", "fail")
