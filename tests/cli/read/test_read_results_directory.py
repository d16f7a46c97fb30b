"""`compare DIR` on the output of untrusted code, with unitoken's reports."""
import json
import os
import shutil

import pytest
from support.inputs import timings
from support.reading import cases

METADATA = {"schema_version": 1, "pull_request_number": 12, "base_sha": "a" * 40, "head_sha": "b" * 40}
TRAINER = "trainer/small/k64"


def report(kind, sample, **fields):
    contract = f"unitoken_{kind}_regression_v1"
    return {"schema_version": 1, "contract": contract, "gates": {"passed": True}, "samples": [sample] * 5, **fields}


def reports(checkout):
    def measured(memory, *times):
        return {"timing": dict.fromkeys(times, 1000), "memory": {f"process_peak_rss_through_{memory}_bytes": 4096}}

    case = {"name": "small", "words_path": checkout}
    request = {"case": case, "variant": {"occurrence_mode": "bounded", "hot_pair_window_size": 64}}
    passes = measured("core", "bigram_pass_ns", "word_pass_ns", "core_pretokenizer_ns")
    phases = {phase: measured("phase", f"{phase}_ns") for phase in ("encode", "decode")}
    codec = report("codec", phases, config={"text_path": checkout, "chunks": 2})
    return {
        "trainer": report("trainer", {"request": request, "measurement": measured("training", "core_training_ns")}),
        "pretokenizer": report("pretokenizer", {"request": {"case": case}, "measurement": passes}),
        **dict.fromkeys(("codec-byte", "codec-unicode", "codec-unicode-bbpe"), codec),
    }


@pytest.fixture
def folder(gate):
    gate.write("out/metadata.json", METADATA)
    for side in "baseline", "candidate":
        for name, content in reports(side).items():
            gate.write(f"out/{side}/{name}.json", content)
    return gate.directory / "out"


def edit(old, new):
    return lambda path: path.write_text(path.read_text().replace(old, new))


def replace_by(create):
    def change(path):
        path.rename(path.parents[1] / "moved")
        create(path)

    return change


def test_every_timing_and_peak_is_a_row(gate, folder):
    found = gate.report("compare", folder)
    codecs = [f"codec-{name}/{phase}" for name in ("byte", "unicode", "unicode-bbpe") for phase in ("encode", "decode")]
    with_memory = [TRAINER, "pretokenizer/small/core", *codecs]
    passes = ["pretokenizer/small/bigram-pass", "pretokenizer/small/word-pass"]
    assert (found.status, found["problems"]) == (0, [])
    assert found.verdicts() == dict.fromkeys(with_memory + passes, "unchanged")
    assert found.verdicts("memory") == dict.fromkeys(with_memory, "unchanged")
    assert found.row(TRAINER)["base"]["runs"] == 5
    assert METADATA["base_sha"] in json.dumps(found) and METADATA["head_sha"] in json.dumps(found)


@cases(
    "file, change, name, verdict",
    {
        "slower": ("trainer", edit("1000", "2000"), TRAINER, "regression"),
        "other input": ("trainer", edit('"timing"', '"input": {"sha256": "f"}, "timing"'), TRAINER, "incomparable"),
        "other case": ("trainer", edit('"words_path"', '"bbpe_fallback": true, "words_path"'), TRAINER, "incomparable"),
        "stated default": (
            "trainer",
            edit('"words_path"', '"primary_vocab_ratio": 0.9, "words_path"'),
            TRAINER,
            "unchanged",
        ),
        "other config": ("codec-byte", edit('"chunks": 2', '"chunks": 3'), "codec-byte/encode", "incomparable"),
        "failed sample": ("trainer", edit('"request"', '"status": "failed", "request"'), TRAINER, "failed"),
        "bad round trip": (
            "codec-byte",
            edit('"encode"', '"roundtrip_valid": false, "encode"'),
            "codec-byte/decode",
            "failed",
        ),
    },
)
def test_a_changed_report_changes_its_row(gate, folder, file, change, name, verdict):
    change(folder / f"candidate/{file}.json")
    assert gate.report("compare", folder).verdicts()[name] == verdict


@cases(
    "file, change, words",
    {
        "failed gates": ("baseline/trainer.json", edit("true", "false"), "correctness gates of trainer.json failed"),
        "failed base sample": ("baseline/trainer.json", edit('"request"', '"error": "oom", "request"'), "failed: oom"),
        "absent": ("baseline/trainer.json", os.remove, "trainer.json: is absent"),
        "optional in the base alone": (
            "candidate/codec-unicode-bbpe.json",
            os.remove,
            "codec-unicode-bbpe.json: is absent",
        ),
        "cut short": ("candidate/trainer.json", lambda path: os.truncate(path, 99), "trainer.json:1: the JSON is cut"),
        "no result": ("candidate/trainer.json", lambda path: path.write_text("{}"), "trainer.json: holds no benchmark"),
        "newer": ("candidate/trainer.json", edit("_v1", "_v2"), "is not known"),
        "negative": ("candidate/trainer.json", edit("1000", "-1"), "not a number of zero or more"),
        "over 2 MiB": ("candidate/trainer.json", edit('"gates"', " " * 2**21 + '"gates"'), "limit of 2 MiB"),
        "over 64 MiB": ("candidate/trainer.json", lambda path: os.truncate(path, 2**26 + 1), "limit of 64 MiB"),
        "symlink": (
            "candidate/trainer.json",
            replace_by(lambda path: path.symlink_to("../moved")),
            "a symlink or special",
        ),
        "pipe": ("candidate/trainer.json", replace_by(os.mkfifo), "a symlink or special file"),
        "short commit": ("metadata.json", edit("a" * 40, "abc"), "base_sha is not a whole commit hash"),
        "pull request": ("metadata.json", edit("12", "0"), "pull_request_number is not a positive"),
        "large metadata": ("metadata.json", edit("{", "{" + " " * 2**22), "limit of 4 MiB"),
    },
)
def test_a_bad_file_fails_the_gate_and_the_rest_is_still_judged(gate, folder, file, change, words):
    change(folder / file)
    found = gate.report("compare", folder, timeout=60)
    assert found.status == 1 and words in str(found["problems"])
    assert found.verdicts()["codec-byte/encode"] == "unchanged"


def test_the_optional_report_may_be_new(gate, folder):
    (folder / "baseline/codec-unicode-bbpe.json").unlink()
    found = gate.report("compare", folder)
    assert (found.status, found.verdicts()["codec-unicode-bbpe/encode"]) == (0, "added")


def test_a_side_that_is_a_symlink_is_not_followed(gate, folder):
    shutil.rmtree(folder / "candidate")
    (folder / "candidate").symlink_to("baseline")
    found = gate.report("compare", folder)
    assert found.status == 1 and "candidate is a symlink" in str(found["problems"])


def test_an_absent_base_fails_unless_it_is_allowed(gate, folder):
    shutil.rmtree(folder / "baseline")
    assert gate.report("compare", folder).status == 1
    assert gate.report("compare", folder, "--allow-missing-baseline").status == 0


def test_any_format_fits_and_metadata_is_optional(gate):
    gate.write("out/baseline/a.json", timings({"a": 100}))
    gate.write("out/candidate/a.json", timings({"a": 150}))
    found = gate.report("compare", "out")
    assert (found["problems"], found.verdicts()) == ([], {"a": "regression"})
