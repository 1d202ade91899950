"""What is found in a recording without its words."""

import io
import os
from pathlib import Path

import numpy as np
import pytest

from evals.engine.audio import stock
from evals.engine.audio.decoder import open_audio
from evals.engine.audio.sounds import detect
from evals.engine.audio.training import synthesis
from language.screening import ModelUnavailable
from tests.support.audio import RATE, conversation, line, saved, typing

rng = np.random.default_rng


def sounds(audio, *saving):
    with open_audio(io.BytesIO(saved(audio, *saving))) as decoded:
        return [channel.sounds for channel in detect(decoded, stock.known_clips())]


def around(sound, channel=0):
    return conversation("greeting", "move", (channel, sound), "booked")


def add_clip(name, content):
    path = Path(os.environ["WAITROOM_CLIPS"], name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)


@pytest.mark.parametrize(
    "saving",
    [
        ("WAV", "ULAW"),
        ("WAV", "ALAW"),
        ("WAV", "FLOAT", 44100),
        ("MP3", "MPEG_LAYER_III", 16000),
        ("OGG", "VORBIS", 22050),
        ("OGG", "OPUS", 48000),
        ("FLAC", "PCM_16"),
    ],
)
def test_quiet_typing_is_found_where_it_is_in_every_format(saving):
    began = 2.6 + (len(line("greeting")) + len(line("move"))) / RATE
    agent, person = sounds(around(typing(below_db=30)), *saving)
    [found] = [sound for sound in agent if sound.confident]
    assert (found.kind, found.clip, person) == ("typing", "", [])
    assert (found.start, found.end) == pytest.approx((began, began + 3), abs=0.6)


def test_speech_and_its_pauses_are_no_sound():
    assert sounds(conversation("greeting", (0, np.zeros(5 * RATE)), "wait", "move", "booked")) == [[], []]


@pytest.mark.parametrize("maker", [synthesis.tones, synthesis.music, synthesis.crackle, synthesis.line_noise])
def test_what_a_telephone_line_plays_is_no_finding(maker):
    agent, _ = sounds(around(synthesis.at_level(maker(rng(5), 4), -40)))
    assert not [sound for sound in agent if sound.confident]


def test_a_ticking_clock_is_not_typing():
    tick = np.pad(synthesis.keyboard(rng(3))[0], (0, 3040))
    agent, _ = sounds(around(synthesis.at_level(np.tile(tick, 12), -47)))
    assert "typing" not in [sound.kind for sound in agent]


def test_the_echo_of_the_persons_typing_is_not_the_agents():
    audio = around(typing(below_db=8), channel=1)
    audio[:, 0] += np.roll(audio[:, 1], RATE // 5) * 0.15
    agent, person = sounds(audio)
    assert [sound.kind for sound in person if sound.confident] == ["typing"]
    assert not [sound for sound in agent if sound.confident]


@pytest.mark.parametrize(
    ("kind", "sound"),
    [
        ("breathing", synthesis.breath(rng(1), 0.6)),
        ("clicks", synthesis.mouse(rng(1))),
        ("ambience", synthesis.chatter(rng(1), [[line("move"), line("wait"), line("parking")]], 6)),
    ],
)
def test_doubtful_sounds_are_found_but_never_with_confidence(kind, sound):
    agent, _ = sounds(around(synthesis.at_level(sound, -44)))
    assert {(found.kind, found.confident) for found in agent} == {(kind, False)}


def test_an_added_clip_is_found_looping_far_below_the_speech():
    room = synthesis.at_level(synthesis.line_noise(rng(2), 4), -20)
    audio = conversation("greeting", "move", "wait", "birth")
    audio[:, 0] += np.resize(room, len(audio)) / 100
    assert not any(sound.clip for sound in sounds(audio)[0])
    add_clip("ambience/call centre.flac", saved(room, "FLAC", "PCM_16", 44100))
    [found], person = sounds(audio)
    assert (found.kind, found.clip, found.confident, person) == ("ambience", "call centre", True, [])
    assert found.end - found.start > len(audio) / RATE - 2


def test_each_built_in_fingerprint_is_matched_under_its_own_name():
    with np.load(stock.BUILT_IN) as prints:
        assert len(prints) == 4
        for key, signs in prints.items():
            agent, _ = sounds(around(signs[: 3 * RATE] * 0.003))
            assert key.split("/")[0] in [sound.kind for sound in agent if sound.clip.startswith("LiveKit")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("typing/keys.wav", b"RIFF", "damaged"), ("music/hold.wav", saved(typing()), "folder named one of")],
    ids=["damaged", "misplaced"],
)
def test_a_clip_that_cannot_be_used_is_never_skipped(name, content, cause):
    add_clip(name, content)
    with pytest.raises(ModelUnavailable, match=f"{name}.*{cause}"):
        stock.known_clips()
