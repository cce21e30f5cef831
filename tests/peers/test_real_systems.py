"""The generated suite against each real system: every disagreement is a fault on record."""

import pytest
from known_faults import OTHER_PATHS, SCOREBOARD
from scoreboard_page import case_lines
from scripts import check_reproducers, check_written_calls
from survey import Peer, by_speed, run, survey_of, write_lines


@pytest.mark.parametrize(
    "peer", [by_speed(peer.backend, peer, label=peer.label) for peer in SCOREBOARD + OTHER_PATHS]
)
def test_fails_only_where_a_fault_is_on_record(peer, tmp_path):
    survey = survey_of(peer, tmp_path)
    unexplained = [line for finding in survey.findings(None) for line in case_lines(finding)]
    assert survey.failures(None) == 0, "\n".join(unexplained)
    assert survey.report["counts"]["pass"] >= peer.least_passes
    assert [f.title for f in peer.faults if not f.rare and not survey.failures(f)] == []
    check_reproducers(peer, survey.report["findings"], tmp_path / "reproducers")
    check_written_calls(peer, survey.trials[None])


def test_a_transcription_of_onnx_text_conforms(tmp_path):
    peer = Peer("onnx-text", "onnx:onnx_text", "--dialect onnx --shard 1/2")
    profile = write_lines(
        tmp_path / "profile.json", [{"validates": False, "features": ["output_quantization"]}]
    )
    report = run(peer, *peer.selection.split(), "--profile", profile)
    assert [case_lines(finding) for finding in report["findings"]] == []
    assert report["counts"]["pass"] >= 15000
    assert not any("output_quantization" in gap for gap in report["not_tested"])


def test_a_failure_outside_every_trigger_is_noticed(tmp_path):
    peer = Peer("no-record", "onnxruntime", "--dialect onnx --op MaxPool --level smoke")
    assert survey_of(peer, tmp_path).failures(None) > 0
