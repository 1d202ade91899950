"""Decodes audio a second at a time to a temporary file, so that memory does not grow with its length."""

import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from threading import Lock, Thread
from typing import IO

import numpy as np
import soundfile
import soxr

from evals.engine.importers import limits

TOO_LONG = f"the recording is longer than {limits.RECORDING_HOURS} hours, which is the limit"
DAMAGED = "the recording is damaged, or uses a codec that is not supported. Save it as WAV, MP3, Ogg or FLAC"
# libsndfile trims a WAV's length to what the file holds, and says so only in its log.
TRIMMED = re.compile(r"^data : (\d+) \(should be (\d+)\)", re.MULTILINE)
# A recorder that streams writes a huge length, and never goes back to fix it.
UNKNOWN_BYTES = 0x7FFF0000
UNKNOWN_FRAMES = 2**62
RATE = 16000
SILENT_PEAK = 10 ** (-66 / 20)
# Channels this alike are one mix stored twice, or two voices panned a little apart.
SAME_MIX = 0.8


class Decoder:
    """Raises ValueError for a file that cannot be judged, before decoding it if the header shows that."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.frames = 0
        self.stated_frames = 0.0
        self.size = file.seek(0, io.SEEK_END)
        with self._reopened() as source:
            self.rate = source.samplerate
            self.channels = source.channels
            self.is_mp3 = source.format == "MP3"
            self.most = limits.RECORDING_HOURS * 3600 * self.rate
            if self.channels > 2:
                raise ValueError(f"the recording has {self.channels} channels. Export it with one or two")
            if self.rate < 6000:
                raise ValueError(f"the recording's sample rate of {self.rate} Hz is too low for speech")
            if self.most < source.frames < UNKNOWN_FRAMES and (
                not self.is_mp3 or _reaches(source, self.most)
            ):
                raise ValueError(TOO_LONG)

    def blocks(self) -> Iterator[np.ndarray]:
        with self._streamed() if self.is_mp3 else self._reopened() as source:
            self.stated_frames = source.frames if source.frames < UNKNOWN_FRAMES else 0
            if (trimmed := TRIMMED.search(source.extra_info)) and int(trimmed[1]) < UNKNOWN_BYTES:
                self.stated_frames *= int(trimmed[1]) / max(int(trimmed[2]), 1)
            # Otherwise soundfile seeks after every read, which makes a lossy decoder click.
            source.seekable = lambda: False
            # What came before any damage is still judged, and the shortfall is reported.
            with suppress(soundfile.LibsndfileError):
                while len(block := source.read(self.rate, "float32", always_2d=True)):
                    self.frames += len(block)
                    if self.frames > self.most:
                        raise ValueError(TOO_LONG)
                    yield np.clip(np.nan_to_num(block), -1, 1)
        self.stated_frames = max(self.stated_frames, self.frames)

    def _reopened(self) -> closing[soundfile.SoundFile]:
        self.file.seek(0)
        return _open(self.file)

    @contextmanager
    def _streamed(self) -> Iterator[soundfile.SoundFile]:
        """In a file, libsndfile stops an MP3 at a length that may be a guess. In a pipe it does not."""
        self.file.seek(0)
        head = self.file.read(10)
        tag = 10 + sum(byte << 7 * n for n, byte in enumerate(head[:5:-1])) if head[:3] == b"ID3" else 0
        self.file.seek(tag)
        reading, writing = os.pipe()
        feeder = Thread(target=_feed, args=(self.file, writing), daemon=True)
        feeder.start()
        try:
            with _open(os.dup(reading)) as source:
                yield source
            unread = sum(map(len, iter(lambda: os.read(reading, limits.MB), b"")))
            audio = self.size - tag
            self.stated_frames = max(self.stated_frames, self.frames * audio / max(audio - unread, 1))
        finally:
            os.close(reading)
            feeder.join()


def _open(file: IO[bytes] | int) -> closing[soundfile.SoundFile]:
    try:
        return closing(soundfile.SoundFile(file))
    except soundfile.LibsndfileError as error:
        raise ValueError(DAMAGED) from error


def _feed(file: IO[bytes], pipe: int) -> None:
    with suppress(BrokenPipeError), open(pipe, "wb") as output:
        shutil.copyfileobj(file, output)


def _reaches(source: soundfile.SoundFile, frame: int) -> bool:
    with suppress(soundfile.LibsndfileError):
        return source.seek(frame) == frame and len(source.read(1)) == 1
    return False


@dataclass
class DecodedAudio:
    file: IO[bytes]
    channels: int
    seconds: float
    # What the file's header says, which is more than `seconds` when the file is cut short or damaged.
    stated_seconds: float
    peaks: list[float]
    same_mix: bool
    reading: Lock = field(default_factory=Lock)

    def read(self, channel: int, start: float, end: float, rate: int = RATE) -> np.ndarray:
        """Samples of a channel counted from 0, with silence before and after the recording."""
        first = round(start * RATE)
        last = round(end * RATE)
        lead = min(max(-first, 0), last - first)
        with self.reading:
            self.file.seek(max(first, 0) * self.channels * 2)
            stored = np.frombuffer(self.file.read((last - first - lead) * self.channels * 2), np.int16)
        found = stored[channel :: self.channels].astype(np.float32) / 32768
        samples = np.pad(found, (lead, last - first - lead - len(found)))
        return samples if rate == RATE else soxr.resample(samples, RATE, rate)

    @property
    def sides(self) -> list[int]:
        """The channels that hold something of their own."""
        live = [channel for channel, peak in enumerate(self.peaks) if peak > SILENT_PEAK]
        return [max(live, key=self.peaks.__getitem__)] if self.same_mix and live else live


@contextmanager
def open_audio(file: IO[bytes]) -> Iterator[DecodedAudio]:
    """Raises ValueError, with the cause, for a recording that cannot be judged."""
    source = Decoder(file)
    with TemporaryFile() as store:
        decoded = _decode(source, store)
        if decoded.seconds < limits.SHORTEST_RECORDING_SECONDS:
            damaged = decoded.stated_seconds >= limits.SHORTEST_RECORDING_SECONDS
            raise ValueError(
                f"the recording {'is damaged' if damaged else 'is empty'}: it holds under a second of audio"
            )
        if not decoded.sides:
            raise ValueError("the recording is silent")
        yield decoded


def _decode(source: Decoder, store: IO[bytes]) -> DecodedAudio:
    resampler = soxr.ResampleStream(source.rate, RATE, source.channels)
    peaks = np.zeros(source.channels)
    products = np.zeros((source.channels,) * 2)
    for block in source.blocks():
        varying = block - block.mean(axis=0)
        peaks = np.maximum(peaks, [np.abs(channel).max() for channel in varying.T])
        products += varying.T @ varying
        store.write(_pcm(resampler.resample_chunk(block)))
    store.write(_pcm(resampler.resample_chunk(np.zeros((0, source.channels), np.float32), last=True)))
    alike = abs(products[0, -1]) > SAME_MIX * np.sqrt(products[0, 0] * products[-1, -1])
    seconds = source.frames / source.rate
    stated = source.stated_frames / source.rate
    return DecodedAudio(store, source.channels, seconds, stated, peaks.tolist(), bool(alike))


def _pcm(block: np.ndarray) -> bytes:
    return np.clip(np.rint(block * 32768), -32768, 32767).astype(np.int16).tobytes()
