import io
import struct
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from evals.engine.audio import progress
from evals.engine.audio.decoder import open_audio
from evals.engine.audio.sounds import detect
from evals.engine.check import Unreadable, check
from evals.engine.importers import read_calls
from tests.support.audio import RATE, conversation, saved

SPEECH = conversation("disclosure", "move", "booked")
NOISE = np.random.default_rng(0).normal(size=3 * RATE) / 50


def four_hours():
    """Only its header says so: decoding it would find a few seconds."""
    flac = bytearray(saved(SPEECH, "FLAC", "PCM_16"))
    flac[22:26] = struct.pack(">I", 4 * 3600 * RATE)
    return bytes(flac)


BAD = {
    "the file is empty": b"",
    "the recording is empty": saved(np.zeros(0)),
    "the recording is silent": saved(np.zeros((3 * RATE, 2))),
    "no speech was found": saved(NOISE),
    "the recording is damaged": b"OggS" + bytes(range(256)) * 20,
    "does not hold WAV, MP3, Ogg or FLAC": b"<html><body>Access denied</body></html>",
    "M4A, AAC, WebM and AMR recordings are not supported": b"\0\0\0\x20ftypM4A \0\0\0\0",
    "has 3 channels": saved(np.tile(NOISE[:, None], 3)),
    "longer than 3 hours": four_hours(),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_recording_is_refused_with_its_cause(cause):
    [result] = read_calls(io.BytesIO(BAD[cause]), "call.mp3")
    assert isinstance(result, Unreadable)
    assert cause in result.message


@pytest.mark.parametrize("saving", [("WAV", "ULAW"), ("FLAC", "PCM_16"), ("MP3", "MPEG_LAYER_III")])
def test_a_file_that_is_cut_short_says_how_much_was_there(saving):
    whole = saved(SPEECH, *saving)
    with open_audio(io.BytesIO(whole[: len(whole) * 6 // 10])) as decoded:
        assert decoded.stated_seconds == pytest.approx(len(SPEECH) / RATE, abs=0.3)
        assert 3 < decoded.seconds < decoded.stated_seconds - 2


def test_an_mp3_with_no_length_in_its_header_is_read_to_its_end():
    audio = np.vstack([np.tile(NOISE[:, None] * 10, 2), np.zeros((30 * RATE, 2)), SPEECH])
    whole = saved(audio, "MP3", "MPEG_LAYER_III", 16000)
    for skipped in (1, 4):
        start = 0
        for _ in range(skipped):
            start = whole.index(whole[:2], start + 4)
        with open_audio(io.BytesIO(whole[start:])) as decoded:
            assert decoded.seconds == pytest.approx(len(audio) / RATE, abs=0.5)
            assert decoded.stated_seconds == pytest.approx(decoded.seconds, abs=0.5)


def test_mp3s_that_were_joined_end_to_end_are_not_taken_for_the_first_alone():
    tag = b"ID3\x04\0\0\0\x08\0\0" + bytes(8 << 14)
    with open_audio(io.BytesIO(tag + saved(SPEECH, "MP3", "MPEG_LAYER_III") * 2)) as decoded:
        assert decoded.stated_seconds == pytest.approx(2 * len(SPEECH) / RATE, abs=1)


def test_a_wav_that_was_streamed_is_not_taken_as_cut_short():
    wav = bytearray(saved(SPEECH, "WAV", "PCM_16"))
    wav[4:8] = wav[40:44] = b"\xff" * 4
    with open_audio(io.BytesIO(wav)) as decoded:
        assert decoded.seconds == decoded.stated_seconds == len(SPEECH) / RATE


def test_memory_does_not_follow_the_length(monkeypatch):
    # On two threads, the peak depends on whether their busiest moments happen to meet.
    monkeypatch.setattr(progress, "ThreadPoolExecutor", lambda threads: ThreadPoolExecutor(1))

    def peak(repeats):
        file = io.BytesIO(saved(np.tile(SPEECH, (repeats, 1))))
        tracemalloc.start()
        with open_audio(file) as decoded:
            detect(decoded, [])
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # The first use loads the classifier, which is no part of either figure.
    peak(1)
    assert peak(20) < peak(4) * 1.1


def test_without_the_speech_model_the_other_files_are_still_judged(tmp_path, monkeypatch):
    monkeypatch.setenv("WAITROOM_SPEECH_MODEL", str(tmp_path / "missing"))
    (tmp_path / "a.wav").write_bytes(saved(SPEECH))
    (tmp_path / "b.txt").write_text("Agent: Hello.\nPatient: Hi.")
    transcript, recording = check(tmp_path)
    assert "WAITROOM_SPEECH_MODEL" in recording.message
    assert transcript.judgement.failed


def test_text_checks_and_the_site_load_no_audio_library(tmp_path):
    script = """
import os, sys
os.environ.update(DJANGO_SETTINGS_MODULE="waitroom.settings", WAITROOM_DATA=sys.argv[1])
import waitroom.commands.check, evals.engine.check
assert list(evals.engine.check.check("evals/samples/tester-transcript.txt"))
import django; django.setup()
import waitroom.urls, evals.tasks, compliance.tasks
print([name for name in ("soundfile", "soxr", "ctranslate2", "evals.engine.audio") if name in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr
