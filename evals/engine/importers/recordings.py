"""Recognises a recording, and hands it to its handler."""

import re
from collections.abc import Callable, Iterable
from typing import IO

from evals.engine.importers.results import Imported, Unreadable

# Takes the open file, its name and the agent's label. Raises ValueError for one that cannot be judged.
RecordingHandler = Callable[[IO[bytes], str, str | None], Iterable[Imported | Unreadable]]
SIGNATURE = re.compile(
    rb"ID3[\x02-\x04]|(RIFF|RF64)....WAVE|OggS|fLaC|FORM....AIF|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]", re.DOTALL
)
SUFFIXES = (".wav", ".mp3", ".ogg", ".oga", ".opus", ".flac")
NOT_AUDIO = "the file is named as a recording, but does not hold WAV, MP3, Ogg or FLAC audio"


def is_recording(file: IO[bytes]) -> bool:
    file.seek(0)
    return bool(SIGNATURE.match(file.read(12)))


def analyse_now(
    file: IO[bytes], name: str, agent: str | None, progress: Callable[[float], None] | None = None
) -> list[Imported]:
    # Imported here so that text never waits for the audio libraries.
    from evals.engine.audio.pipeline import analyse

    call, label = analyse(file, agent=agent, progress=progress)
    return [Imported(call, name, "audio", label)]
