"""What a page needs to play a recording: a copy that every browser reads, and its outline."""

from collections.abc import Callable
from typing import IO

import numpy as np
import soundfile

from evals.engine.audio.classifier import decibels
from evals.engine.audio.decoder import RATE, DecodedAudio, open_audio

BARS = 600
# On a linear scale, typing 30 dB below the speech would not show.
RANGE_DB = 54


def prepare(file: IO[bytes], copy: IO[bytes], progress: Callable[[float], None]) -> list[list[int]]:
    """Writes an MP3 to `copy`. Returns each channel's outline, as heights from 0 to 100."""
    with open_audio(file) as decoded:
        # A browser seeks exactly only at a constant bit rate.
        options = {"format": "MP3", "bitrate_mode": "CONSTANT", "compression_level": 0.65}
        with soundfile.SoundFile(copy, "w", RATE, decoded.channels, **options) as output:
            for start in range(0, int(np.ceil(decoded.seconds)), 10):
                progress(start / decoded.seconds)
                end = min(start + 10, decoded.seconds)
                output.write(np.column_stack([decoded.read(n, start, end) for n in range(decoded.channels)]))
        return [_outline(decoded, channel) for channel in decoded.sides[:1] if decoded.same_mix] or [
            _outline(decoded, channel) for channel in range(decoded.channels)
        ]


def _outline(decoded: DecodedAudio, channel: int) -> list[int]:
    step = decoded.seconds / BARS
    peaks = np.array([np.abs(decoded.read(channel, n * step, (n + 1) * step)).max() for n in range(BARS)])
    heights = 1 + decibels((peaks / max(decoded.peaks)) ** 2) / RANGE_DB
    return (heights.clip(0, 1) ** 1.5 * 100).astype(int).tolist()
