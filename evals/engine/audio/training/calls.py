"""Whole two-channel calls through a telephone line, with one kind of sound or none on the agent's side."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from evals.engine.audio.classifier import RATE
from evals.engine.audio.training import synthesis as make
from evals.engine.audio.training.sources import Sources

SPEECH_DB = -22


@dataclass(frozen=True)
class Made:
    audio: np.ndarray
    # When each inserted sound begins and ends, in seconds.
    inserted: list[tuple[float, float]]


def call(
    rng: Generator,
    sources: Sources,
    sounds: list[np.ndarray],
    *,
    below_db: float = 0,
    leading: bool = False,
    exchanges: int = 5,
) -> Made:
    """Each sound fills a wait before the agent answers. A `leading` one runs straight into the answer."""
    voices = [sources.voices[index] for index in rng.choice(len(sources.voices), 2, replace=False)]
    tracks = np.zeros((2, RATE * 30 * exchanges))
    inserted = []
    at = RATE
    for exchange in range(exchanges):
        if 0 < exchange <= len(sounds):
            sound = sounds[exchange - 1]
            make.add(tracks[0], make.at_level(sound, SPEECH_DB - below_db), at)
            inserted.append((at / RATE, (at + len(sound)) / RATE))
            at += len(sound) + int(RATE * (0.05 if leading else 0.3))
        for track, voice in zip(tracks, voices, strict=True):
            line = voice[rng.integers(len(voice))]
            make.add(track, make.at_level(line, SPEECH_DB), at)
            at += len(line) + int(RATE * rng.uniform(0.5, 2.5))
    # A third of lines are digitally silent between words, and the rest hiss or hum.
    hiss = [rng.uniform(-75, -60) if rng.random() < 2 / 3 else -200 for _ in tracks]
    noises = [make.at_level(make.line_noise(rng, at / RATE + 1)[:at], level) for level in hiss]
    lines = [make.telephone(track[:at] + noise) for track, noise in zip(tracks, noises, strict=True)]
    return Made(np.column_stack(lines), inserted)
