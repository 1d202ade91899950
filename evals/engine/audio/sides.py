"""Tells two voices apart, and decides which is the agent."""

import re
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from evals.engine.audio import classifier
from evals.engine.audio.decoder import DecodedAudio
from evals.engine.audio.phrases import CALLING, SERVING
from evals.engine.audio.spans import Span
from evals.engine.audio.transcription import Word
from evals.engine.audio_result import Sound
from evals.engine.call import Call
from evals.engine.importers.vocabulary import pattern
from evals.engine.joining import share_a_call, word_pairs
from evals.engine.judge.conversation import DISCLOSING
from language.utterances.acts import Act, Mark
from language.utterances.tagger import mark

COSINES = np.cos(np.pi * np.outer(np.arange(16) + 0.5, np.arange(1, 13)) / 16) / 16
WIDTH = COSINES.shape[1] + 1
# How much better, in nats a block, two voices must explain the speech than one.
TWO_VOICES = 0.45
STARTS = 12
KnownBy = Literal["option", "words", "transcript", "guess"]
# How far doing any of these says that a voice is the agent's.
SIGNS: dict[tuple[Act, ...], int] = {
    DISCLOSING: 9,
    (Act.CLAIMS_HUMAN,): 2,
    (Act.NAMES_ORGANIZATION,): 1,
    (Act.REQUESTS_DATA,): 1,
    (Act.TRANSFERS, Act.OFFERS_HUMAN, Act.CALLS_BACK, Act.GIVES_REFERENCE): 1,
    (Act.ASKS_HUMAN,): -4,
    (Act.ASKS_IDENTITY,): -6,
}
STOCK_WEIGHT = 6
CLEAR_LEAD = 3
OPENING_CHARACTERS = 3000
QUESTION = re.compile(r"[^.!?]{0,40}\?")


def separate(decoded: DecodedAudio, channel: int, speech: list[Span]) -> list[list[Span]]:
    """Each voice's speech, the first to speak first. One list if there seems to be one voice."""
    if len(speech) < 2:
        return [speech]
    moments = np.array([_moments(decoded, channel, span) for span in speech])
    gain, second = best_split(moments)
    if gain <= 0:
        return [speech]
    return [
        [span for span, side in zip(speech, second, strict=True) if side == voice]
        for voice in (second[0], ~second[0])
    ]


def best_split(moments: np.ndarray) -> tuple[float, np.ndarray]:
    rng = np.random.default_rng(0)
    whole = moments.sum(axis=0)
    means = moments[:, 0, 1:] / moments[:, 0, :1].clip(min=1)
    splits = []
    for _ in range(STARTS):
        seeds = means[rng.choice(len(means), 2, replace=False)]
        distances = (((means[:, None] - seeds) / (means.std(axis=0) + 1e-6)) ** 2).sum(axis=2)
        second = distances[:, 1] < distances[:, 0]
        for _ in range(8):
            fits = [_fit(moments, moments[side].sum(axis=0)) for side in (~second, second)]
            second = fits[1] > fits[0]
        blocks = max(whole[0, 0], 1)
        # The Bayesian information criterion's charge for a second Gaussian, which rules in short calls.
        charge = max(WIDTH * (WIDTH + 3) / 4 * np.log(blocks), TWO_VOICES * blocks)
        splits.append((float((np.maximum(*fits) - _fit(moments, whole)).sum() - charge) / blocks, second))
    return max(splits, key=lambda split: split[0])


def _moments(decoded: DecodedAudio, channel: int, span: Span) -> np.ndarray:
    """The count, sums and products of the span's voiced blocks, as one matrix."""
    samples = decoded.read(channel, span[0], min(span[1], span[0] + 20), classifier.RATE)
    power = classifier.bands(samples)
    bands = classifier.decibels(power.reshape(-1, classifier.FRAMES_PER_BLOCK, power.shape[1]).mean(axis=1))
    (strength, pitch), level = classifier.voicing(samples), classifier.levels(samples)
    rows = np.column_stack([np.ones(len(bands)), bands @ COSINES, pitch * 10])
    voiced = rows[(level > level.max() - 20) & (strength >= np.percentile(strength, 30))]
    return voiced.T @ voiced


def _fit(moments: np.ndarray, voice: np.ndarray) -> np.ndarray:
    """Each span's log-likelihood under the Gaussian that `voice` sums up."""
    count = max(voice[0, 0], 1)
    mean = voice[0, 1:] / count
    covariance = voice[1:, 1:] / count - np.outer(mean, mean) + np.eye(WIDTH) * (0.01 + 5 / count)
    centring = np.column_stack([-mean, np.eye(WIDTH)])
    spread = np.einsum("nij,ij->n", moments, centring.T @ np.linalg.inv(covariance) @ centring)
    return -(spread + moments[:, 0, 0] * np.linalg.slogdet(covariance)[1]) / 2


@dataclass
class Voice:
    # "channel 1", or "speaker 1" for a voice that shares its channel.
    label: str
    channel: int
    speech: list[Span]
    words: list[Word] = field(default_factory=list)
    unheard: list[Span] = field(default_factory=list)
    sounds: list[Sound] = field(default_factory=list)

    @property
    def shared(self) -> bool:
        """Its channel holds both sides, so its sounds may be either's."""
        return self.label.startswith("speaker")

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words).replace("’", "'")


def named_voice(voices: list[Voice], agent: str | None) -> Voice | None:
    """A label such as "user" is for the transcripts in the same folder, and says nothing here."""
    wanted = re.fullmatch(r"(channel|speaker) ?(\d+)", (agent or "").strip().lower())
    if not wanted:
        return None
    if voice := next((each for each in voices if each.label == " ".join(wanted.groups())), None):
        return voice
    if wanted.groups() == ("channel", "1"):
        return None
    raise ValueError(f"the recording has no {wanted[0]}. It has {' and '.join(v.label for v in voices)}")


def by_words(voices: list[Voice]) -> tuple[Voice, KnownBy]:
    """Failing any sign in what they say and play, the side that spoke first."""
    scores = {voice.label: _serving(voice.text) + _acting(voice.text) + _playing(voice) for voice in voices}
    best = max(voices, key=lambda v: (scores[v.label], -v.words[0].start if v.words else float("-inf")))
    rivals = [voice for voice in voices if voice is not best]
    lead = scores[best.label] - max((scores[voice.label] for voice in rivals), default=0)
    # Whoever plays a stock clip is a machine too, whatever the other side says.
    plain = lead >= CLEAR_LEAD and not any(map(_playing, rivals))
    return best, "words" if plain else "guess"


def by_transcript(voices: list[Voice], call: Call) -> tuple[Voice, KnownBy]:
    agent, others = (
        word_pairs(" ".join(turn.text for turn in call.turns if (turn.speaker == "agent") == side))
        for side in (True, False)
    )
    heard = {voice.label: word_pairs(voice.text) for voice in voices}
    everything = set().union(*heard.values())
    if not share_a_call(everything, agent | others):
        raise ValueError("the recording's words are not in this call's transcript. It may be of another call")
    scores = {label: len(pairs & agent) - len(pairs & others) for label, pairs in heard.items()}
    best = max(voices, key=lambda voice: scores[voice.label])
    return best, "transcript" if sum(score > 0 for score in scores.values()) == 1 else "guess"


def _serving(text: str) -> int:
    answers, asks, calls = (
        len({found[0].lower() for found in signs.finditer(text)})
        for signs in (pattern("sides", "serving"), SERVING, CALLING)
    )
    return 3 * answers + asks - calls


def _acting(text: str) -> int:
    """An agent may have placed the call, and then it is the person who answers the line."""
    as_agent, as_person = (
        [found for found in mark(text[:OPENING_CHARACTERS], side).marks if found.sure]
        for side in ("agent", "person")
    )

    def in_question(found: Mark) -> bool:
        return bool(QUESTION.match(text, found.start))

    # "This is a robot" is an agent's disclosure and a person's challenge alike, so its question mark decides.
    done = {found.act for found in as_agent if found.act not in DISCLOSING or not in_question(found)}
    done |= {found.act for found in as_person if found.act is not Act.ASKS_IDENTITY or in_question(found)}
    return sum(weight for acts, weight in SIGNS.items() if done.intersection(acts))


def _playing(voice: Voice) -> int:
    return STOCK_WEIGHT if not voice.shared and any(sound.clip for sound in voice.sounds) else 0
