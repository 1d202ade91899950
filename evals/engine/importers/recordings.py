"""Recognises a recording, and hands it to its handler."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import IO, TypeVar

from evals.engine.call import Call
from evals.engine.importers.results import Imported, Unreadable

T = TypeVar("T")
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


def beside_their_transcripts(files: list[T], name_of: Callable[[T], str]) -> list[T]:
    """Each recording follows the file that it is named like or, failing that, all the others."""
    names = [PurePosixPath(name_of(file)) for file in files]
    places = {name.stem: place for place, name in enumerate(names) if name.suffix.lower() not in SUFFIXES}
    keys = [
        (places.get(name.stem, len(files)), 1) if name.suffix.lower() in SUFFIXES else (place, 0)
        for place, name in enumerate(names)
    ]
    return [files[place] for place in sorted(range(len(files)), key=keys.__getitem__)]


def analyse_now(
    file: IO[bytes],
    name: str,
    agent: str | None,
    progress: Callable[[float], None] | None = None,
    call: Call | None = None,
) -> list[Imported]:
    # Imported here so that text never waits for the audio libraries.
    from evals.engine.audio.pipeline import analyse

    call, label = analyse(file, agent=agent, call=call, progress=progress)
    return [Imported(call, name, "audio", label)]
