"""Made-up sounds: those that should be found, and the many on a telephone line that should not."""

import io

import numpy as np
import soundfile
import soxr
from numpy.random import Generator
from scipy.signal import butter, fftconvolve, lfilter

from evals.engine.audio.classifier import RATE


def times(seconds: float) -> np.ndarray:
    return np.arange(int(seconds * RATE)) / RATE


def at_level(samples: np.ndarray, decibels: float) -> np.ndarray:
    return samples * 10 ** (decibels / 20) / (samples.std() + 1e-9)


def add(into: np.ndarray, samples: np.ndarray, start: int) -> None:
    into[start : start + len(samples)] += samples[: max(len(into) - start, 0)]


def faster(samples: np.ndarray, factor: float) -> np.ndarray:
    return soxr.resample(samples, RATE * factor, RATE, "LQ")


def coloured(rng: Generator, samples: np.ndarray, spread_db: float) -> np.ndarray:
    curve = np.interp(np.linspace(0, 7, 33), np.arange(8), rng.normal(0, spread_db, 8))
    return np.convolve(samples, np.roll(np.fft.irfft(10 ** (curve / 20)), 32) * np.hanning(64), "same")


def in_a_room(rng: Generator, samples: np.ndarray, wet: float) -> np.ndarray:
    tail = rng.normal(size=RATE // 3) * np.exp(-times(1)[: RATE // 3] / rng.uniform(0.01, 0.07))
    return samples + wet * fftconvolve(samples, tail / np.linalg.norm(tail))[: len(samples)]


def keyboard(rng: Generator) -> list[np.ndarray]:
    """Keys that share their resonances, each a few impacts with a short ring."""
    t = times(0.12)
    modes = rng.uniform(300, 3500, (8, 1))
    decay = rng.uniform(0.003, 0.018)
    noise = rng.uniform(0.5, 4)
    keys = []
    for _ in range(8):
        key = np.zeros(len(t))
        for delay in (0, *rng.uniform(0.004, 0.035, rng.integers(3))):
            ring = np.sin(2 * np.pi * modes * rng.normal(1, 0.06, (8, 1)) * t) * rng.random((8, 1))
            impact = (ring.sum(axis=0) + noise * rng.normal(size=len(t))) * np.exp(-t / decay)
            add(key, impact * (rng.uniform(0.2, 0.9) if delay else 1), int(delay * RATE))
        keys.append(key / np.abs(key).max())
    return keys


def typing(rng: Generator, keys: list[np.ndarray], seconds: float) -> tuple[np.ndarray, list[int]]:
    """The sound, and the sample at which each key goes down."""
    sound = np.zeros(int((seconds + 0.2) * RATE))
    starts = []
    at = 0.01
    pace = rng.uniform(0.09, 0.24)
    release = rng.uniform(0, 0.5)
    while at < seconds:
        force = rng.lognormal(0, 0.35)
        starts.append(int(at * RATE))
        add(sound, keys[rng.integers(len(keys))] * force, starts[-1])
        add(sound, keys[rng.integers(len(keys))] * force * release, starts[-1] + int(rng.integers(400, 900)))
        at += pace * rng.lognormal(0, 0.35) + (rng.random() < 0.06) * rng.uniform(0.1, 0.4)
    return sound, starts


def mouse(rng: Generator) -> np.ndarray:
    """A button going down and coming up: two impacts much shorter than a key's."""
    t = times(0.03)
    modes = rng.uniform(900, 3900, (4, 1))
    sound = np.zeros(RATE // 4)
    decay = rng.uniform(0.0005, 0.004)
    noise = rng.uniform(0, 1.5)
    for start, force in ((8, 1), (int(rng.uniform(0.06, 0.18) * RATE), rng.uniform(0.3, 1.2))):
        ring = (np.sin(2 * np.pi * modes * t) * rng.random((4, 1))).sum(axis=0)
        add(sound, (ring + noise * rng.normal(size=len(t))) * np.exp(-t / decay) * force, start)
    return sound


def breath(rng: Generator, seconds: float) -> np.ndarray:
    t = times(seconds)
    air = rng.normal(size=len(t))
    shaped = air * rng.uniform(0.02, 0.2)
    for low, high in ((400, 900), (1200, 1900), (2200, 3000)):
        centre = rng.uniform(low, high)
        width = rng.uniform(80, 300)
        band = butter(1, [centre - width, centre + width], "bandpass", fs=RATE)
        shaped += lfilter(*band, air) * rng.uniform(0.3, 1)
    return shaped * np.sin(np.pi * (t / seconds) ** rng.uniform(0.6, 1.6)) ** rng.uniform(0.7, 2)


def chatter(rng: Generator, voices: list[list[np.ndarray]], seconds: float) -> np.ndarray:
    crowd = np.zeros(len(times(seconds + 3)))
    for _ in range(int((seconds + 3) * rng.uniform(1.2, 5))):
        voice = voices[rng.integers(len(voices))]
        line = faster(voice[rng.integers(len(voice))], rng.uniform(0.8, 1.25))
        add(crowd, at_level(line, rng.uniform(-8, 0)), int(rng.integers(len(crowd))))
    return in_a_room(rng, crowd, rng.uniform(0.7, 4))[-len(times(seconds)) :]


def tones(rng: Generator, seconds: float) -> np.ndarray:
    """Ringing, beeps or keypad digits."""
    t = times(seconds)
    on = rng.choice([0.04, 0.07, 0.1, 0.2, 0.5, 2])
    period = on + rng.uniform(0.04, 0.4)
    pitches = rng.uniform(350, 1650, (rng.integers(1, 3), int(seconds / period) + 1))
    return np.sin(2 * np.pi * pitches[:, (t / period).astype(int)] * t).sum(axis=0) * (t % period < on)


def music(rng: Generator, seconds: float) -> np.ndarray:
    sound = np.zeros(len(times(seconds)))
    beat = rng.uniform(0.12, 0.5)
    t = times(1)
    decay = rng.uniform(0.04, 0.8)
    drums = rng.choice([0, 0.5, 2])
    timbre = rng.random((6, 1)) ** 2
    for start in np.arange(0, seconds, beat):
        for pitch in 110 * 2 ** (rng.integers(0, 36, rng.integers(1, 4)) / 12):
            partials = pitch * np.arange(1, 7)[:, None]
            note = (np.sin(2 * np.pi * partials * t) * timbre * (partials < 3900)).sum(axis=0)
            add(sound, note * np.exp(-t / decay), int(start * RATE))
        add(sound, drums * rng.normal(size=RATE) * np.exp(-t / rng.uniform(0.01, 0.08)), int(start * RATE))
    return sound


def crackle(rng: Generator, seconds: float) -> np.ndarray:
    """Static, and the clicks and scraps of noise that lost packets leave."""
    sound = np.zeros(len(times(seconds)))
    scraps = rng.random() < 0.3
    for start in rng.integers(len(sound), size=int(seconds * rng.uniform(1, 14)) + 1):
        length = 160 * rng.integers(1, 4) if scraps else rng.integers(1, 5)
        add(sound, rng.normal(size=length) * rng.lognormal(0, 0.6), start)
    return sound


def line_noise(rng: Generator, seconds: float) -> np.ndarray:
    t = times(seconds)
    mains = rng.choice([50, 60])
    hum = sum(np.sin(2 * np.pi * mains * n * t) * rng.random() / n for n in range(1, 12))
    return coloured(rng, rng.normal(size=len(t)), 5) + hum * rng.choice([0, 0, 8])


def telephone(samples: np.ndarray) -> np.ndarray:
    """Through a telephone's band and 8-bit mu-law."""
    return encoded(lfilter(*butter(2, [250, 3500], "bandpass", fs=RATE), samples), "WAV", "ULAW")


def encoded(samples: np.ndarray, container: str, codec: str) -> np.ndarray:
    file = io.BytesIO()
    soundfile.write(file, np.clip(samples, -0.99, 0.99), RATE, codec, format=container)
    file.seek(0)
    return soundfile.read(file, dtype="float32")[0]
