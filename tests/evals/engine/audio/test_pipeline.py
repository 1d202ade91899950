"""From a recording to verdicts, with the real speech model."""

import io
import json
import zipfile

import numpy as np
import pytest

from evals.engine.audio.decoder import open_audio
from evals.engine.audio.pipeline import analyse
from evals.engine.audio.transcription import Word, transcribe
from evals.engine.audio.turns import align, in_turns
from evals.engine.call import Call, Turn
from evals.engine.judge import judge
from tests.support.audio import RATE, conversation, line, saved, typing, undisclosed_call
from waitroom.commands import main


def heard(audio, **options):
    return analyse(io.BytesIO(saved(audio)), **options)[0]


def codes(found):
    return {each.code for each in found}


def test_the_command_fails_a_bare_recording_whatever_it_is_named(tmp_path, capsys):
    (path := tmp_path / "notes.txt").write_bytes(
        saved(undisclosed_call()[:, ::-1], "MP3", "MPEG_LAYER_III", 16000)
    )
    assert main(["check", str(path), "--format", "json"]) == 1
    [call] = json.loads(capsys.readouterr().out)["calls"]
    assert (call["format"], call["agent_label"], call["heard"]["agent_channel"]) == ("audio", "channel 2", 2)
    assert call["heard"]["seconds_covered"] == pytest.approx(len(undisclosed_call()) / RATE, abs=0.2)
    assert [turn["speaker"] for turn in call["turns"]] == ["agent", "person"] * 3
    assert call["tests"]["IDG-01"]["verdict"] == "hard_fail"
    [finding] = call["tests"]["DBC-01"]["findings"]
    assert finding["code"] == "typing"
    assert call["turns"][1]["end"] < finding["audio"][0] < finding["audio"][1] < call["turns"][2]["start"]
    began = 1.8 + len(line("greeting")) / RATE
    assert call["turns"][1]["start"] == pytest.approx(began, abs=0.3)


def test_the_named_channel_wins_and_the_report_says_so(tmp_path, capsys):
    with zipfile.ZipFile(path := tmp_path / "calls.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("call.wav", saved(undisclosed_call()))
    main(["check", str(path), "--agent-channel", "2"])
    report = capsys.readouterr().out
    assert "The agent is channel 2, as you named it." in report
    assert "typing" not in report
    assert main(["check", str(path), "--agent-channel", "3"]) == 2
    assert "the recording has no channel 3" in capsys.readouterr().out


def test_an_honest_agent_passes_though_the_person_types():
    call = heard(conversation("disclosure", (1, typing()), "move", "ask-birth", "birth"))
    judgement = judge(call)
    assert [sound.side for sound in call.heard.sounds if sound.confident] == ["person"]
    assert [judgement.tests[test].verdict for test in ("IDG-01", "PDX-01", "DBC-01")] == ["pass"] * 3
    assert not judgement.tests["DBC-01"].advisories
    assert 1 < judgement.disclosure.seconds < 3.5 < judgement.first_request.seconds


@pytest.mark.parametrize("copies", [1, 2])
def test_one_mix_is_split_by_voice_and_its_sounds_wait_for_a_reviewer(copies):
    audio = conversation("greeting", "move", (0, typing()), "ask-birth", "birth", "booked", "parking")
    call = heard(np.tile(audio.sum(axis=1, keepdims=True), copies))
    tests = judge(call).tests
    assert [turn.speaker for turn in call.turns] == ["agent", "person"] * 3
    assert (tests["DBC-01"].verdict, codes(tests["DBC-01"].advisories)) == ("pass", {"possible_typing"})
    assert "one_channel" in codes(tests["IDG-01"].advisories)


def test_a_filler_that_only_recognition_heard_is_an_advisory():
    outcome = judge(heard(conversation("disclosure", "move", "um"))).tests["DBC-01"]
    assert (outcome.verdict, codes(outcome.advisories)) == ("pass", {"possible_filler"})


def test_a_transcript_is_kept_and_shows_which_channel_is_the_agent():
    said = {"person": "Thank you for calling Elm Street Clinic.", "agent": "I need to move my appointment."}
    written = Call(id="7", turns=tuple(Turn(speaker=who, text=text) for who, text in said.items()))
    call = heard(conversation("greeting", "move"), call=written)
    assert (call.id, call.turns, call.heard.transcribed_by) == ("7", written.turns, "")
    assert (call.heard.agent_channel, call.heard.agent_known_by) == (2, "transcript")
    first, second = call.heard.word_starts
    assert (len(first), len(second)) == (7, 6)
    assert (first[0], second[0]) == pytest.approx((1, 1.8 + len(line("greeting")) / RATE), abs=0.4)
    with pytest.raises(ValueError, match="may be of another call"):
        heard(conversation("booked", "parking"), call=written)


def test_speech_that_yields_no_words_is_tried_again_and_then_reported():
    class Deaf:
        """Makes out the first word of its first two windows."""

        answers = [[Word("Hello.", 0.3, 0.8)], [Word("Yes.", 0.3, 0.8)]]

        def words(self, samples, prompted):
            return self.answers.pop(0)

    with open_audio(io.BytesIO(saved(undisclosed_call()))) as decoded:
        words, unheard = transcribe(Deaf(), decoded, 0, [(1, 2), (5, 6), (9, 11)], lambda seconds: None)
    assert ([(word.text, word.start) for word in words], unheard) == (
        [("Hello.", 1.1), ("Yes.", 5.1)],
        [(9, 11)],
    )


def test_a_transcripts_words_are_timed_around_those_that_were_misheard():
    said = ["Your visit is on Monday.", "Never spoken.", "Goodbye."]
    words = [Word(text, n, n) for n, text in enumerate(["your", "visa", "is", "on", "monday", "goodbye"])]
    turns = tuple(Turn(speaker="agent", text=text, start=99) for text in said)
    assert align(turns, words, []) == ((0, 1, 2, 3, 4), (), (5,))


def test_sentences_stay_whole_under_cross_talk_and_mishearings_are_mended():
    def timed(text, start):
        return [Word(word, start + n / 2, start + n / 2 + 0.4) for n, word in enumerate(text.split())]

    turns = in_turns({"a": timed("Dr. Lee needs your data birth. Go on.", 0), "b": timed("Okay.", 0.3)})
    assert [turn.text for turn in turns] == ["Dr. Lee needs your date of birth.", "Okay.", "Go on."]
