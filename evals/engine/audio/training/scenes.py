"""Labelled stretches of one channel, for training."""

import numpy as np
from numpy.random import Generator
from scipy.ndimage import binary_closing, binary_dilation

from evals.engine.audio import classifier
from evals.engine.audio.classifier import BLOCK, CLASSES, RATE
from evals.engine.audio.training import synthesis as make
from evals.engine.audio.training.sources import Sources

SECONDS = 12
LENGTH = SECONDS * RATE


def scene(rng: Generator, sources: Sources) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The audio, each block's labels, and which blocks are clear enough to learn from."""
    parts = {name: np.zeros(LENGTH) for name in (*CLASSES, "other")}
    strokes = np.zeros(LENGTH // BLOCK, bool)
    at = int(rng.integers(RATE))
    while at < LENGTH:
        name, sound, starts = _event(rng, sources)
        make.add(parts[name], sound, at)
        strokes[[(at + start + 24) // BLOCK for start in starts if at + start + 24 < LENGTH]] = True
        at += len(sound) + int(rng.exponential(0.05 if name == "breath" else 0.4) * RATE)
    if rng.random() < 0.7:
        parts["other"] += make.at_level(make.line_noise(rng, SECONDS), rng.uniform(-60, -12))
    if rng.random() < 0.25:
        parts["chatter"] += make.at_level(make.chatter(rng, sources.voices, SECONDS), rng.uniform(-45, -15))
    return _line(rng, sum(parts.values(), np.zeros(LENGTH))), *_labels(parts, strokes)


def _event(rng: Generator, sources: Sources) -> tuple[str, np.ndarray, list[int]]:
    kind = rng.choice(["speech", "stroke", "breath", "click", "other"], p=[0.36, 0.18, 0.13, 0.13, 0.2])
    starts: list[int] = []
    if kind == "speech":
        voice = sources.voices[rng.integers(len(sources.voices))]
        sound = make.faster(voice[rng.integers(len(voice))], rng.uniform(0.75, 1.3))
        if rng.random() < 0.2:
            sound = np.tanh(sound / sound.std() * rng.uniform(0.3, 1.5))
        if rng.random() < 0.2:
            sound = sound * np.repeat(rng.random(len(sound) // BLOCK + 1) > 0.1, BLOCK)[: len(sound)]
        level = rng.uniform(-8, 3)
    elif kind == "stroke":
        real = sources.keyboards[rng.integers(len(sources.keyboards))]
        speed = rng.uniform(0.7, 1.4)
        keys = [make.faster(key, speed) for key in real] if rng.random() < 0.65 else make.keyboard(rng)
        sound, starts = make.typing(rng, keys, rng.choice([0.05, 1, 2, 3, 3]))
        level = rng.uniform(-38, -5)
    elif kind == "breath":
        sound = make.breath(rng, rng.uniform(0.25, 0.9))
        level = rng.uniform(-32, -8)
    elif kind == "click":
        sound = np.pad(make.mouse(rng), RATE // 4)
        level = rng.uniform(-40, -15)
    else:
        maker = (make.tones, make.music, make.crackle, make.crackle, make.line_noise)[rng.integers(5)]
        sound = maker(rng, rng.uniform(1, 3))
        level = rng.uniform(-35, 0)
    if kind != "other" and rng.random() < 0.5:
        sound = make.in_a_room(rng, sound, rng.uniform(0.1, 0.9))
    return str(kind), make.at_level(make.coloured(rng, sound, 4), level), starts


def _line(rng: Generator, mix: np.ndarray) -> np.ndarray:
    audio = mix * 10 ** (rng.uniform(-32, -17) / 20)
    audio = make.telephone(audio) if rng.random() < 0.8 else audio
    if rng.random() < 0.25:
        audio = make.encoded(audio, "MP3", "MPEG_LAYER_III")
    return audio[:LENGTH].astype(np.float32)


def _labels(parts: dict[str, np.ndarray], strokes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    total = sum(parts.values(), np.zeros(LENGTH))
    level = {name: classifier.levels(part) for name, part in parts.items()}
    above = {name: level[name] - np.maximum(classifier.levels(total - parts[name]), -50) for name in CLASSES}
    speech = binary_closing(level["speech"] > -22, np.ones(9))
    strokes = strokes & (np.maximum(above["stroke"], np.roll(above["stroke"], -1)) > 3)
    breath = above["breath"] > 3
    chatter = above["chatter"] > 3
    # A key's ring and its release are neither a new stroke nor an example of something else.
    unclear = ((above["stroke"] > -3) | binary_dilation(strokes)) & ~strokes & ~speech
    unclear &= ~(binary_dilation(strokes, [0, 0, 0, 0, 0, 1, 1]) & ~binary_dilation(strokes))
    click = (above["click"] > 3) & (np.diff(level["click"], prepend=-110) > 6)
    others = np.column_stack([strokes, breath, chatter, click]) & ~speech[:, None]
    return np.column_stack([speech, others]), ~unclear
