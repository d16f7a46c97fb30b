"""Encodings, line ends and log noise, in results and in benchgate.ini."""
import gzip

import pytest
from support.inputs import timings
from support.program import FIXTURES
from support.reading import cases, go_line, go_process, read, refusal_of

SAMPLES = """go/benchmem.txt go-json/two-packages.jsonl gbench/repetitions.json jmh/thrpt.json catch2/sections.xml
libtest/failed-ignored.txt slang/profile.txt pyperf/suite.json bmf/parameters.json""".split()
NOISE = "[INFO] starting {now}\n{oops\nwarning: 3 things\n"
ENCODINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "gzip in two members": lambda text: gzip.compress(text[:9].encode()) + gzip.compress(text[9:].encode()),
}
LOGS = {
    "colour": lambda text: "".join(f"\x1b[1;32m{line}\x1b(B\x1b[m\n" for line in text.splitlines()),
    "log lines": lambda text: NOISE + text + "\n" + NOISE,
    "latin-1 log line": lambda text: b"caf\xe9\n" + text.encode(),
}


@pytest.mark.parametrize("file", SAMPLES)
@cases("change", ENCODINGS | LOGS)
def test_ordinary_variation_reads_as_the_clean_file(gate, file, change):
    path = FIXTURES / "formats" / file
    assert gate.inspect(gate.write("input", change(path.read_text()))) == gate.inspect(path)


@cases("change", ENCODINGS)
def test_a_table_reads_in_every_encoding(gate, change):
    assert read(gate, change("name;time (µs)\ncafé;1,5\n")) == {"café": (1, 1, 1.5e-6)}


@pytest.mark.parametrize("file", ["gbench/repetitions.json", "pyperf/suite.json"])
def test_text_without_a_newline_may_precede_json(gate, file):
    text = (FIXTURES / "formats" / file).read_text()
    assert read(gate, text + "loading [3/3]..." + text) == read(gate, text * 2)


def test_files_with_a_bom_can_be_joined(gate):
    assert read(gate, go_process(go_line("A", 1)).encode("utf-8-sig") * 2) == {"A": (2, 2, 1e-9)}


@cases(
    "content, message",
    {
        "gzip cut": (gzip.compress(b"1\n" * 99)[:-5], "the gzip data is cut short"),
        "gzip checksum": (gzip.compress(b"1\n")[:-8] + b"x" * 8, "the gzip data is damaged"),
        "utf-16 cut": ("1\n2\n".encode("utf-16")[:-1], "the UTF-16 text is damaged or cut short"),
        "utf-16 without a bom": ("1\n2\n".encode("utf-16-le"), "is not UTF-8 text"),
    },
)
def test_damaged_bytes_are_refused(gate, content, message):
    assert refusal_of(gate, content).endswith(message)


INI = "[rule loose]\nmatch = a\nthreshold = 50.5%\n"


@cases(
    "content",
    {
        **{name: change(INI) for name, change in ENCODINGS.items()},
        "comments": "; top\n[rule loose] # why\nmatch = a ; this one\nthreshold = 50.5% # wide\n",
        "quotes, capitals and indents": '[Rule loose]\n  Match="a"\n\tTHRESHOLD = 50,5 %',
    },
)
def test_every_spelling_of_the_configuration_applies(gate, content):
    gate.write("benchgate.ini", content)
    assert gate.report("compare", *gate.pair(timings({"a": 100}), timings({"a": 120}))).verdicts() == {"a": "unchanged"}


@cases(
    "content, words",
    {
        "no section": ("threshold = 5%\n", ':1: "threshold = 5%": a key needs a section'),
        "colon": ("[gate]\nthreshold: 5%\n", ':2: "threshold: 5%": expected key = value'),
        "section twice": (INI * 2, ':4: "[rule loose]": this section is here twice'),
        "key twice": (INI + "threshold = 1%\n", "[rule loose] threshold: given twice"),
        "unknown section": ("[gates]\n", "[gates]: unknown section"),
    },
)
def test_a_bad_configuration_names_its_place(gate, content, words):
    gate.write("benchgate.ini", content)
    assert words in gate.refusal("compare", *gate.pair("1\n", "1\n"))
