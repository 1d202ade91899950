"""Finds known clips by correlating each second of a channel with their fingerprints."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from platformdirs import user_config_path

from evals.engine.audio.classifier import RATE, spectra
from evals.engine.audio.decoder import DecodedAudio, open_audio
from evals.engine.audio.spans import Span, joined
from evals.engine.audio_result import Kind, Sound
from language.screening import ModelUnavailable

BUILT_IN = Path(__file__).with_name("stock_clips.npz")
KINDS: dict[str, Kind] = {"typing": "typing", "ambience": "ambience", "breathing": "breathing"}
LONGEST_CLIP_SECONDS = 60
FRAME = 256
HOP = 64
TRANSFORM = 32768
# Unrelated audio scores about 0.06 against its best match. A weak match counts only beside another.
STRONG = 0.16
WEAK = 0.1
# Ambience goes on under speech, where it cannot be matched.
BRIDGE_SECONDS = {"ambience": 30, "typing": 1, "breathing": 0}


@dataclass(frozen=True)
class Clip:
    name: str
    kind: Kind
    length: int
    # The fingerprint in overlapping pieces, transformed once.
    pieces: np.ndarray


def whitened(samples: np.ndarray) -> np.ndarray:
    """Only the phase in the telephone band, which survives volume, filters and most codecs."""
    spectrum = spectra(samples, FRAME, HOP)
    spectrum /= np.abs(spectrum) + 1e-5
    spectrum[:, : 300 * FRAME // RATE] = spectrum[:, 3400 * FRAME // RATE :] = 0
    frames = (np.fft.irfft(spectrum) * np.hanning(FRAME).astype(np.float32)).reshape(len(spectrum), -1, HOP)
    result = np.zeros((len(frames) + FRAME // HOP, HOP), np.float32)
    for part in range(FRAME // HOP):
        result[part : part + len(frames)] += frames[:, part]
    return result.ravel()[FRAME // 2 : FRAME // 2 + len(samples)]


def fingerprint(path: Path) -> np.ndarray:
    """The signs of the whitened clip. Raises ValueError for a file that cannot be used."""
    with path.open("rb") as file, open_audio(file) as decoded:
        seconds = min(decoded.seconds, LONGEST_CLIP_SECONDS)
        mix = np.sum([decoded.read(channel, 0, seconds, RATE) for channel in range(decoded.channels)], axis=0)
    return np.sign(whitened(mix)).astype(np.int8)


def clips_folder() -> Path:
    return Path(os.environ.get("WAITROOM_CLIPS") or user_config_path("waitroom") / "clips")


def known_clips() -> list[Clip]:
    """Ours and the user's. Raises ModelUnavailable rather than go on without one of theirs."""
    folder = clips_folder()
    clips = list(_built_in())
    if os.environ.get("WAITROOM_CLIPS") and not folder.is_dir():
        raise ModelUnavailable(f"WAITROOM_CLIPS names {folder}, which is not a folder.")
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not path.name.startswith("."):
            try:
                clips.append(_added(path, path.stat().st_mtime_ns))
            except (ValueError, OSError) as error:
                raise ModelUnavailable(f"The clip {path} cannot be used: {error}.") from error
    return clips


@cache
def _built_in() -> list[Clip]:
    with np.load(BUILT_IN) as saved:
        return [_clip(key.split("/")[1], KINDS[key.split("/")[0]], saved[key]) for key in saved]


@lru_cache(maxsize=100)
def _added(path: Path, changed: int) -> Clip:
    if path.parent.name not in KINDS:
        raise ValueError(f"it must be in a folder named one of {', '.join(KINDS)}")
    return _clip(path.stem, KINDS[path.parent.name], fingerprint(path))


def _clip(name: str, kind: Kind, signs: np.ndarray) -> Clip:
    # Platforms loop their clips, so a second may hold the end of one and then its start.
    looped = np.concatenate([signs, signs[:RATE]]).astype(np.float32)
    starts = range(0, len(signs), TRANSFORM - RATE)
    pieces = [np.fft.rfft(looped[start : start + TRANSFORM], TRANSFORM) for start in starts]
    return Clip(name, kind, len(signs), np.array(pieces))


def find_clips(
    decoded: DecodedAudio, channel: int, clips: list[Clip], advance: Callable[[float], None]
) -> Iterator[Sound]:
    matched: defaultdict[int, list[Span]] = defaultdict(list)
    last: dict[int, tuple[int, int]] = {}
    for second, window in _seconds(decoded, channel, advance):
        for index, clip in enumerate(clips):
            scores = np.abs(np.fft.irfft(clip.pieces * window)[:, : TRANSFORM - RATE]).ravel()
            place = int(scores.argmax())
            if scores[place] < WEAK:
                continue
            then, there = last.get(index, (-9, 0))
            drift = (place - there - (second - then) * RATE + 200) % clip.length
            in_step = second - then <= 3 and drift <= 400
            if in_step or scores[place] >= STRONG:
                matched[index].append(
                    (then if in_step else second, min(second + 1, round(decoded.seconds, 2)))
                )
            last[index] = second, place
    for kind in KINDS.values():
        found = [
            (span, clips[n].name) for n, spans in matched.items() if clips[n].kind == kind for span in spans
        ]
        for start, end in joined([span for span, _ in found], BRIDGE_SECONDS[kind]):
            # Clips can be cut from one take, so name the one that matched longest.
            [(name, _)] = Counter(name for span, name in found if start <= span[0] < end).most_common(1)
            yield Sound(kind=kind, start=start, end=end, clip=name, confident=True)


def _seconds(
    decoded: DecodedAudio, channel: int, advance: Callable[[float], None]
) -> Iterator[tuple[int, np.ndarray]]:
    """Each second that is not silent, ready to be multiplied by a clip's pieces."""
    for first in range(0, int(np.ceil(decoded.seconds)), 30):
        windows = whitened(decoded.read(channel, first, first + 30, RATE)).reshape(30, RATE)
        for second, window in enumerate(windows, first):
            if (size := float(np.linalg.norm(window))) > 0.5:
                yield second, np.conj(np.fft.rfft(window / (size * RATE**0.5), TRANSFORM))
        advance(min(30, decoded.seconds - first))
