"""A small network that scores each 20 ms block of telephone-band audio for each kind of sound."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from evals.engine.audio.decoder import DecodedAudio

RATE = 8000
BLOCKS_PER_SECOND = 50
BLOCK = RATE // BLOCKS_PER_SECOND
# A row depends on this many blocks on each side, at most.
CONTEXT = 30
FRAMES_PER_BLOCK = 4
# A keystroke is told by its first few milliseconds, and speech and breath by the surrounding half second.
NEAR_FRAMES = np.array([-6, -4, -2, -1, 0, 1, 2, 3, 4, 5, 7, 9, 12])
FAR_BLOCKS = np.array([-20, -16, -12, -9, -6, -4, -2, 2, 4, 6, 9, 12, 16, 20])
RANGE_DB = 50
WEIGHTS = Path(__file__).with_name("sounds.npz")
CLASSES = ("speech", "stroke", "breath", "chatter", "click")
BLOCKS_AT_ONCE = 1500


def mel_bank(bands: int, size: int, rate: int, low: float, high: float) -> np.ndarray:
    """Triangles of equal area on Slaney's mel scale, shaped (frequency bins, bands)."""
    step = np.log(6.4) / 27
    ends = [hertz * 3 / 200 if hertz < 1000 else 15 + np.log(hertz / 1000) / step for hertz in (low, high)]
    mels = np.linspace(ends[0], ends[1], bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    bins = np.fft.rfftfreq(size, 1 / rate)[:, None]
    rising = (bins - edges[:-2]) / np.diff(edges)[:-1]
    falling = (edges[2:] - bins) / np.diff(edges)[1:]
    return (np.maximum(0, np.minimum(rising, falling)) * 2 / (edges[2:] - edges[:-2])).astype(np.float32)


BANK = mel_bank(16, 128, RATE, 250, 3600)


def spectra(samples: np.ndarray, size: int, hop: int, length: int | None = None) -> np.ndarray:
    """Hann-windowed spectra, centred on every `hop`th sample."""
    frames = sliding_window_view(np.pad(samples, size // 2), size)[::hop][: len(samples) // hop]
    return np.fft.rfft(frames * np.hanning(size + 1)[:-1].astype(np.float32), length)


def decibels(power: np.ndarray) -> np.ndarray:
    return 10 * np.log10(power + 1e-11)


def levels(samples: np.ndarray) -> np.ndarray:
    """Each block's level in dB below full scale."""
    return decibels(samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK).var(axis=1))


def voicing(samples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each block, how periodic it is from 0 to 1, and the logarithm of its pitch in hertz."""
    magnitude = np.abs(spectra(samples, 384, BLOCK, 512))
    magnitude[:, :12] = 0
    # Magnitude rather than power, so that one loud harmonic does not pass for the pitch.
    correlation = np.fft.irfft(magnitude)[:, :130]
    lags = correlation[:, 20:] / (correlation[:, :1] + 1e-9)
    return lags.max(axis=1), np.log(RATE / (lags.argmax(axis=1) + 20)).astype(np.float32)


def bands(samples: np.ndarray) -> np.ndarray:
    """Power in each band, for frames 5 ms apart."""
    whole = samples[: len(samples) // BLOCK * BLOCK]
    return np.abs(spectra(whole, 128, BLOCK // FRAMES_PER_BLOCK)) ** 2 @ BANK


def rows(samples: np.ndarray) -> np.ndarray:
    """Levels are relative to the loudest moment nearby, so a sound reads the same at any volume."""
    power = bands(samples)
    blocks = np.arange(len(power) // FRAMES_PER_BLOCK)
    coarse = decibels(power.reshape(len(blocks), FRAMES_PER_BLOCK, -1, 2).mean(axis=(1, 3)))
    peaks = decibels(power.mean(axis=1).reshape(len(blocks), -1).max(axis=1))
    reference = _around(peaks, blocks, np.arange(-2, 4)).max(axis=1, keepdims=True)
    spectral = np.hstack(
        [
            _around(decibels(power), blocks * FRAMES_PER_BLOCK, NEAR_FRAMES),
            _around(coarse, blocks, FAR_BLOCKS),
            _around(peaks, blocks, np.arange(-25, 26)),
        ]
    )
    strength, pitch = voicing(samples)
    glide = np.sqrt(np.minimum(np.abs(np.diff(pitch, prepend=pitch[0])), 0.25))
    nearby = np.arange(-12, 13)
    return np.hstack(
        [
            np.clip(spectral - reference, -RANGE_DB, RANGE_DB) / 15 + 0.7,
            _around(strength, blocks, nearby) * 5 - 1.2,
            _around(glide, blocks, nearby) * 4 - 1,
        ],
        dtype=np.float32,
    )


def _around(values: np.ndarray, centres: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    return values.take(centres[:, None] + offsets, axis=0, mode="clip").reshape(len(centres), -1)


@dataclass(frozen=True)
class Track:
    """One channel, a value for each block: five probabilities, and the level in dB."""

    speech: np.ndarray
    stroke: np.ndarray
    breath: np.ndarray
    chatter: np.ndarray
    click: np.ndarray
    level: np.ndarray


@cache
def _layers() -> list[tuple[np.ndarray, np.ndarray]]:
    with np.load(WEIGHTS) as saved:
        return [(saved[f"w{n}"].astype(np.float32), saved[f"b{n}"]) for n in range(len(saved) // 2)]


def probabilities(samples: np.ndarray) -> np.ndarray:
    values = rows(samples)
    *hidden, (weights, bias) = _layers()
    for inner_weights, inner_bias in hidden:
        values = np.maximum(values @ inner_weights + inner_bias, 0)
    return 1 / (1 + np.exp(-np.clip(values @ weights + bias, -30, 30)))


def classify(decoded: DecodedAudio, channel: int, advance: Callable[[float], None]) -> Track:
    count = int(decoded.seconds * BLOCKS_PER_SECOND)
    values = np.empty((len(CLASSES) + 1, count), np.float32)
    for first in range(0, count, BLOCKS_AT_ONCE):
        last = min(first + BLOCKS_AT_ONCE, count)
        start, end = ((block * BLOCK / RATE) for block in (first - CONTEXT, last + CONTEXT))
        samples = decoded.read(channel, start, end, RATE)
        found = np.column_stack([probabilities(samples), levels(samples)])
        values[:, first:last] = found[CONTEXT : CONTEXT + last - first].T
        advance((last - first) / BLOCKS_PER_SECOND)
    return Track(*values)
