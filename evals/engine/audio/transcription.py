"""Transcribes one voice with Whisper, locally. It gets only speech, since it invents words in silence."""

import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, cast

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from evals.engine.audio import classifier
from evals.engine.audio.classifier import mel_bank, spectra
from evals.engine.audio.decoder import RATE, DecodedAudio
from evals.engine.audio.phrases import PROMPTS
from evals.engine.audio.spans import Span, joined

WINDOW_SECONDS = 30
HOP = 160
STEP_SECONDS = 0.02
# Faster than anyone speaks, so only a decoder that is stuck in a loop gets this far.
TOKENS_PER_SECOND = 9
SURE_OF_LANGUAGE = 0.9
# Windows decoded side by side, a thread each. A second thread on one window gains almost nothing.
AT_ONCE = 2
# Kept on each side of speech, so that soft first and last sounds are not cut off.
MARGIN = 0.2
# With fuller windows the model begins to skip sentences.
PACKED_SECONDS = 26
# Speech this long without a word was missed. Less is as likely a cough, or a word timed a little off.
MISSED_ALONE = 0.5
MISSED_WITHIN = 2.0


@dataclass(frozen=True)
class Word:
    text: str
    start: float
    end: float


class Whisper:
    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        self.model = ctranslate2.models.Whisper(
            str(folder), compute_type="int8", inter_threads=AT_ONCE, intra_threads=1
        )
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.bank = mel_bank(self.model.n_mels, 400, RATE, 0, RATE / 2)

    def words(self, samples: np.ndarray, *, prompted: bool = True) -> list[Word]:
        """Empty when the audio holds no words, or when what was decoded cannot be trusted."""
        seconds = len(samples) / RATE
        encoded = self.model.encode(self._log_mel(samples))
        language = self._language(encoded)
        task = [self._id(name) for name in ("startoftranscript", language, "transcribe")]
        hint = self.tokenizer.encode(" " + PROMPTS.get(language, ""), add_special_tokens=False).ids
        prompt = [*([self._id("startofprev"), *hint] if prompted else []), *task, self._id("notimestamps")]
        most = min(int(seconds * TOKENS_PER_SECOND) + 15, 200)
        [result] = self.model.generate(
            encoded,
            [prompt],
            beam_size=1,
            # CTranslate2 keeps half of the length for the prompt.
            max_length=2 * max(most, len(prompt)),
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = [token for token in result.sequences_ids[0] if token < self._id("endoftext")]
        text = self.tokenizer.decode(tokens).strip()
        looping = len(text.encode()) > 2.4 * len(zlib.compress(text.encode()))
        echoed = len(text) > 15 and text in PROMPTS.get(language, "")
        invented = result.scores[0] < (-0.8 if result.no_speech_prob > 0.6 else -1.6)
        if not text or looping or echoed or invented:
            return []
        [aligned] = self.model.align(encoded, task, [tokens], len(samples) // HOP)
        return self._timed(tokens, np.array(aligned.alignments))

    def _id(self, name: str) -> int:
        return cast(int, self.tokenizer.token_to_id(f"<|{name}|>"))

    def _log_mel(self, samples: np.ndarray) -> Any:
        louder = samples * (0.5 / max(float(np.abs(samples).max()), 0.01))
        padded = np.pad(louder, (0, WINDOW_SECONDS * RATE - len(samples)))
        mel = np.log10(np.maximum(np.abs(spectra(padded, 400, HOP)) ** 2 @ self.bank, 1e-10))
        scaled = (np.maximum(mel, mel.max() - 8) + 4) / 4
        return ctranslate2.StorageView.from_array(np.ascontiguousarray(scaled.T[None], np.float32))

    def _language(self, encoded: Any) -> str:
        """English or Spanish unless it is plainly neither, since a few words are easily mistaken."""
        ranked = [(token[2:-2], chance) for token, chance in self.model.detect_language(encoded)[0]]
        return next(code for code, chance in ranked if code in PROMPTS or chance > SURE_OF_LANGUAGE)

    def _timed(self, tokens: list[int], path: np.ndarray) -> list[Word]:
        """`path` pairs each token's place with the steps of audio that it attends to."""
        reached = np.searchsorted(path[:, 0], np.arange(len(tokens) + 1)).clip(max=len(path) - 1)
        times = (path[reached, 1] * STEP_SECONDS).tolist()
        pieces = [self.tokenizer.id_to_token(token) or "" for token in tokens]
        firsts = [place for place, piece in enumerate(pieces) if place == 0 or piece.startswith("Ġ")]
        words = []
        for first, last in zip(firsts, [*firsts[1:], len(tokens)], strict=True):
            # Punctuation takes up the pause after a word.
            spoken = max((n + 1 for n in range(first, last) if pieces[n].strip(".,?!")), default=last)
            if text := "".join(self.tokenizer.decode(tokens[first:last]).split()):
                words.append(Word(text, times[first], times[spoken]))
        return words


def transcribe(
    model: Whisper, decoded: DecodedAudio, channel: int, speech: list[Span], advance: Callable[[float], None]
) -> tuple[list[Word], list[Span]]:
    """The words, and the speech that yielded none in two tries. `advance` gets each window's seconds."""
    words: list[Word] = []
    unheard: list[Span] = []
    pieces = [piece for span in joined(speech, 2 * MARGIN) for piece in _fitting(decoded, channel, span)]
    windows = list(_packed(pieces, PACKED_SECONDS))
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        heard = pool.map(partial(_in_two_tries, model, decoded, channel), windows)
        for window, found in zip(windows, heard, strict=True):
            words += found
            unheard += _missed(window, found)
            advance(sum(end - start for start, end in window))
    finally:
        pool.shutdown(cancel_futures=True)
    return words, unheard


def _in_two_tries(model: Whisper, decoded: DecodedAudio, channel: int, window: list[Span]) -> list[Word]:
    found = _words(model, decoded, channel, window, prompted=True)
    for again in _packed(_missed(window, found), PACKED_SECONDS / 3):
        found += _words(model, decoded, channel, again, prompted=False)
    return sorted(found, key=lambda word: word.start)


def _fitting(decoded: DecodedAudio, channel: int, span: Span) -> Iterator[Span]:
    """Unbroken speech is cut at its quietest moment."""
    start, end = span
    while end - start > PACKED_SECONDS:
        earliest = start + PACKED_SECONDS / 2
        levels = classifier.levels(
            decoded.read(channel, earliest, start + PACKED_SECONDS - 2, classifier.RATE)
        )
        quietest = np.convolve(levels, np.ones(9), "valid").argmin() + 4
        cut = earliest + int(quietest) / classifier.BLOCKS_PER_SECOND
        yield start, cut - MARGIN
        start = cut + MARGIN
    yield start, end


def _packed(pieces: list[Span], seconds: float) -> Iterator[list[Span]]:
    window: list[Span] = []
    for piece in pieces:
        if window and sum(end - start + 2 * MARGIN for start, end in [*window, piece]) > seconds:
            yield window
            window = []
        window.append(piece)
    if window:
        yield window


def _words(
    model: Whisper, decoded: DecodedAudio, channel: int, window: list[Span], *, prompted: bool
) -> list[Word]:
    audio = np.concatenate([decoded.read(channel, start - MARGIN, end + MARGIN) for start, end in window])
    edges = [0.0, *accumulate(end - start + 2 * MARGIN for start, end in window)]
    placed = []
    for word in model.words(audio, prompted=prompted):
        # A word's start is often stretched back over the pause before it, so its end places it.
        moment = max((word.start + word.end) / 2, word.end - 0.2)
        index = min(int(np.searchsorted(edges, moment, "right")), len(window)) - 1
        shift = window[index][0] - MARGIN - edges[index]
        start, end = np.clip([word.start + shift, word.end + shift], *window[index]).round(2).tolist()
        placed.append(Word(word.text, start, end))
    return placed


def _missed(window: list[Span], words: list[Word]) -> list[Span]:
    missed = []
    for start, end in window:
        # One word stretched over several seconds stands for speech that was skipped.
        inside = sorted(
            (max(w.start, w.end - 1), w.end) for w in words if start - 0.01 <= w.start <= end + 0.01
        )
        covered = pairwise([(start, start), *inside, (end, end)])
        gaps = [(before[1], after[0]) for before, after in covered]
        missed += [gap for gap in gaps if gap[1] - gap[0] >= (MISSED_WITHIN if inside else MISSED_ALONE)]
    return missed
