"""From a recording to a call that is ready to be judged."""

import hashlib
from collections.abc import Iterator
from typing import IO

from evals.engine.audio import speech_model
from evals.engine.audio.decoder import DecodedAudio, open_audio
from evals.engine.audio.phrases import FILLER, TRANSFER
from evals.engine.audio.progress import Progress, counting
from evals.engine.audio.sides import KnownBy, Voice, by_transcript, by_words, named_voice, separate
from evals.engine.audio.sounds import Detected, detect
from evals.engine.audio.stock import known_clips
from evals.engine.audio.transcription import transcribe
from evals.engine.audio.turns import Said, align, in_turns
from evals.engine.audio_result import AudioResult, Side, Sound, Stretch
from evals.engine.call import Call, Speaker, Turn
from evals.engine.codes import note
from evals.engine.takeover import takeover_at

DETECTION_SHARE = 0.15


def analyse(
    file: IO[bytes], *, agent: str | None = None, call: Call | None = None, progress: Progress | None = None
) -> tuple[Call, str]:
    """The call and the agent's label. A `call` that has a transcript keeps it, and gains what was heard.

    Raises ValueError for a recording that cannot be judged, and ModelUnavailable.
    """
    report = progress or (lambda share: None)
    with open_audio(file) as decoded:
        report(0)
        channels = detect(decoded, known_clips(), lambda share: report(share * DETECTION_SHARE))
        voices = _voices(decoded, channels, agent)
        named = named_voice(voices, agent)
        if not any(voice.speech or voice.sounds for voice in voices):
            raise ValueError("no speech was found in the recording")
        model = _transcribe(decoded, voices, report)
    if not any(voice.words or voice.sounds for voice in voices):
        raise ValueError("no words could be made out in the recording")
    written = call if call and call.has_own_words else None
    chosen, known_by = by_transcript(voices, written) if written else by_words(voices)
    chosen, known_by = (named, "option") if named else (chosen, known_by)
    heard = _heard(file, decoded, voices, chosen, known_by)
    if written:
        others = [word for voice in voices if voice is not chosen for word in voice.words]
        heard = heard.model_copy(update={"word_starts": align(written.turns, chosen.words, others)})
        return written.model_copy(update={"heard": heard, "channel": "voice"}), chosen.label
    said = in_turns({voice.label: voice.words for voice in voices})
    bare = call or Call(id=f"audio-{heard.sha256[:16]}", turns=())
    return _transcribed(bare, said, chosen, heard.model_copy(update={"transcribed_by": model})), chosen.label


def _voices(decoded: DecodedAudio, channels: list[Detected], agent: str | None) -> list[Voice]:
    own = {
        each.channel: Voice(f"channel {each.channel + 1}", each.channel, each.speech, sounds=each.sounds)
        for each in channels
    }
    if len(channels) == 1:
        [only] = channels
        parts = separate(decoded, only.channel, only.speech)
        # Beside a silent channel, one voice is one side of the call. Two voices are a mix.
        if decoded.channels == 1 or decoded.same_mix or (len(parts) > 1 and agent != own[only.channel].label):
            shared = [Voice(f"speaker {number}", only.channel, part) for number, part in enumerate(parts, 1)]
            shared[0].sounds = only.sounds
            return shared
    return [own.get(channel) or Voice(f"channel {channel + 1}", channel, []) for channel in range(2)]


def _transcribe(decoded: DecodedAudio, voices: list[Voice], report: Progress) -> str:
    model = speech_model.load()
    total = sum(end - start for voice in voices for start, end in voice.speech)
    advance = counting(total, lambda share: report(DETECTION_SHARE + (1 - DETECTION_SHARE) * share))
    for voice in voices:
        voice.words, voice.unheard = transcribe(model, decoded, voice.channel, voice.speech, advance)
    return model.name


def _heard(
    file: IO[bytes], decoded: DecodedAudio, voices: list[Voice], agent: Voice, known_by: KnownBy
) -> AudioResult:
    sounds = []
    unheard = []
    for voice in voices:
        side: Side = "agent" if voice is agent else "person"
        found = [*_until_transfer(voice), *(_fillers(voice) if voice is agent else ())]
        sounds += [sound.model_copy(update={"side": "unknown" if voice.shared else side}) for sound in found]
        unheard += [
            Stretch(start=round(start, 2), end=round(end, 2), side=side) for start, end in voice.unheard
        ]
    file.seek(0)
    return AudioResult(
        sha256=hashlib.file_digest(file, "sha256").hexdigest(),  # type: ignore[call-overload]
        seconds=round(decoded.stated_seconds, 2),
        seconds_covered=round(decoded.seconds, 2),
        agent_channel=None if agent.shared else agent.channel + 1,
        agent_known_by=known_by,
        sounds=tuple(sorted(sounds, key=lambda sound: sound.start)),
        unheard=tuple(sorted(unheard, key=lambda stretch: stretch.start)),
    )


def _until_transfer(voice: Voice) -> Iterator[Sound]:
    """After the last word of a transfer, typing that is no stock clip may be a real person's."""
    said = [found.end() for found in TRANSFER.finditer(voice.text)]
    at = voice.words[voice.text.count(" ", 0, said[-1])].end if said else float("inf")
    for sound in voice.sounds:
        yield sound if sound.clip or sound.start < at else sound.model_copy(update={"confident": False})


def _fillers(voice: Voice) -> Iterator[Sound]:
    for word in voice.words:
        if FILLER.match(word.text):
            yield Sound(kind="filler", start=word.start, end=round(max(word.end, word.start + 0.3), 2))


def _transcribed(call: Call, said: list[Said], agent: Voice, heard: AudioResult) -> Call:
    sides: list[Speaker] = ["agent" if turn.label == agent.label else "person" for turn in said]
    taken = takeover_at([(side, turn.text) for side, turn in zip(sides, said, strict=True)], far_end=True)
    notes = [note("taken_over")] * (taken < len(said))
    turns = tuple(
        Turn(
            speaker="staff" if number >= taken and sides[number] == "agent" else sides[number],
            text=turn.text,
            start=turn.words[0].start,
            end=turn.words[-1].end,
        )
        for number, turn in enumerate(said)
    )
    word_starts = tuple(tuple(word.start for word in turn.words) for turn in said)
    # These words are ours, not the agent's log, whatever record came with the call.
    return call.model_copy(
        update={
            "turns": turns,
            "channel": "voice",
            "recorded_by": "tester",
            "heard": heard.model_copy(update={"word_starts": word_starts}),
            "notes": (
                *(each for each in call.notes if each.code not in ("no_transcript", "taken_over")),
                *notes,
            ),
        }
    )
