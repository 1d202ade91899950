"""Finds speech, typing, clicks, breaths and stock clips in a recording, without its words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from evals.engine.audio.classifier import BLOCKS_PER_SECOND, Track, classify
from evals.engine.audio.decoder import DecodedAudio
from evals.engine.audio.progress import Progress, on_two_cores
from evals.engine.audio.spans import Span, blocks, covering, smoothed, spans
from evals.engine.audio.stock import Clip, find_clips
from evals.engine.audio_result import Sound

USUAL_LEVEL_DB = -22.0
# Further below the channel's own speech than this is a room's murmur.
FAINTEST_DB = 28
# So is anything this faint that sounds at all like a crowd.
CROWD_DB = 15
# Faint speech that is this much louder on the other channel is that channel's echo.
ECHO_DB = 12
# Nobody on the call would hear a sound this far below the speech.
AUDIBLE_DB = 45
FAINTEST_BREATH_DB = 35
LONGEST_KEY_GAP = 0.7
FEWEST_STROKES = 4
CONFIDENT_STROKES = 6
CONFIDENT_MEAN = 0.8
# Gaps between keys vary by more than this share. A clock's and a drum machine's do not.
UNEVEN = 0.15
# A line clicks as it connects and as it drops.
EDGE_SECONDS = 0.6


def speech_level(track: Track) -> float:
    spoken = track.level[track.speech > 0.8]
    return float(np.percentile(spoken, 80)) if len(spoken) > 25 else USUAL_LEVEL_DB


def find_speech(track: Track, other: Track | None = None) -> list[Span]:
    likely = smoothed(track.speech, 5)
    usual = speech_level(track)
    found = []
    for span in spans(likely > 0.4, bridge=0.25, shortest=0.14):
        level = loudness(track, span)
        echo = other is not None and level < min(usual, loudness(other, span, margin=0.2)) - ECHO_DB
        faintest = CROWD_DB if track.chatter[blocks(span, margin=0.5)].mean() > 0.2 else FAINTEST_DB
        if likely[blocks(span)].max() > 0.8 and level > usual - faintest and not echo:
            found.append(span)
    return found


def loudness(track: Track, span: Span, margin: float = 0) -> float:
    return float(np.percentile(track.level[blocks(span, margin)], 90))


def find_sounds(track: Track, speech: list[Span], other: Track | None = None) -> Iterator[Sound]:
    count = len(track.level)
    usual = speech_level(track)
    between = ~covering(speech, count, margin=0.1)
    audible = np.maximum(track.level, np.roll(track.level, -1)) > usual - AUDIBLE_DB
    edge = int(EDGE_SECONDS * BLOCKS_PER_SECOND)
    audible[:edge] = audible[-edge:] = False
    typing = list(_typing(track, between & audible, other))
    yield from typing
    idle = between & audible & ~covering([(sound.start, sound.end) for sound in typing], count, margin=1)
    # Alone, a mouse button and a key are hard to tell apart.
    for start, end in spans((track.click + track.stroke > 0.7) & idle, bridge=1):
        yield Sound(kind="clicks", start=start, end=round(end + 0.1, 2))
    breathing = (smoothed(track.breath, 5) > 0.6) & (track.level > usual - FAINTEST_BREATH_DB)
    near_speech = covering(speech, count, margin=1)
    for start, end in spans(breathing, bridge=0.04, shortest=0.2):
        if end - start < 1.5 and near_speech[blocks((start, end))].any():
            yield Sound(kind="breathing", start=start, end=end)
    murmuring = spans((smoothed(track.chatter, 25) > 0.45) & between & audible, bridge=0.3, shortest=1.5)
    for start, end in spans(covering(murmuring, count), bridge=20):
        yield Sound(kind="ambience", start=start, end=end)


def _typing(track: Track, allowed: np.ndarray, other: Track | None) -> Iterator[Sound]:
    striking = (track.stroke > 0.5) & allowed
    for span in spans(striking, bridge=LONGEST_KEY_GAP):
        where = blocks(span)
        strokes = [blocks(stroke) for stroke in spans(striking[where], bridge=0.02)]
        starts = np.array([stroke.start for stroke in strokes]) + where.start
        likelihoods = np.array([track.stroke[where][stroke].max() for stroke in strokes])
        if other is not None and _louder_on(other, track, starts):
            continue
        start = span[0]
        end = round(span[1] + 0.1, 2)
        if len(strokes) >= FEWEST_STROKES and _uneven(np.diff(starts)):
            confident = len(strokes) >= CONFIDENT_STROKES and likelihoods.mean() >= CONFIDENT_MEAN
            yield Sound(kind="typing", start=start, end=end, confident=bool(confident))


def _uneven(gaps: np.ndarray) -> bool:
    """Whether the strokes miss a steady beat, allowing for beats that went unheard."""
    beat = np.median(gaps)
    off_beat = np.abs(gaps - np.maximum(np.rint(gaps / beat), 1) * beat)
    return bool((off_beat > max(UNEVEN * beat / 2, 1)).mean() >= 0.2) or beat < 8


def _louder_on(other: Track, track: Track, starts: np.ndarray) -> bool:
    """Whether these strokes are the other side's, leaking across or echoing back within half a second."""
    ours = track.level.take(starts[:, None] + [0, 1], mode="clip").max(axis=1)
    for delay in range(BLOCKS_PER_SECOND // 2):
        there = starts[:, None] - delay + [-1, 0, 1]
        struck = other.stroke.take(there, mode="clip").max(axis=1) > 0.5
        if (struck & (other.level.take(there, mode="clip").max(axis=1) > ours + 3)).mean() > 0.6:
            return True
    return False


@dataclass(frozen=True)
class Detected:
    channel: int
    speech: list[Span]
    sounds: list[Sound]


def detect(decoded: DecodedAudio, clips: list[Clip], report: Progress = lambda share: None) -> list[Detected]:
    # Each channel is gone through twice.
    with on_two_cores(2 * len(decoded.sides) * decoded.seconds, report) as start:
        matching = {
            channel: start(
                lambda advance, channel=channel: list(find_clips(decoded, channel, clips, advance))
            )
            for channel in decoded.sides
        }
        classifying = {channel: start(partial(classify, decoded, channel)) for channel in decoded.sides}
    tracks = {channel: work.result() for channel, work in classifying.items()}
    found: list[Detected] = []
    for channel, track in tracks.items():
        other = next((theirs for number, theirs in tracks.items() if number != channel), None)
        speech = find_speech(track, other)
        stock = matching[channel].result()
        unknown = [sound for sound in find_sounds(track, speech, other) if not _explained(sound, stock)]
        found.append(Detected(channel, speech, stock + unknown))
    return found


def _explained(sound: Sound, stock: list[Sound]) -> bool:
    """A stock clip's own keys, clicks and rustles are not further sounds. Clear typing over ambience is."""
    return any(
        clip.start - 1 < sound.end and sound.start < clip.end + 1
        for clip in stock
        if clip.kind == sound.kind or not sound.confident
    )
