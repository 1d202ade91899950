"""Judges call files without a server or a database. `waitroom check` is this, with a report."""

import os
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO

from evals.engine.call import Call
from evals.engine.importers import Imported, Unreadable, merge_calls, read_calls
from evals.engine.importers.archives import is_clutter
from evals.engine.importers.recordings import analyse_now
from evals.engine.judge import judge
from evals.engine.plain_words import plain_speech
from evals.engine.results import Judgement
from evals.engine.shareable import shareable_judgement
from language.screening import ModelUnavailable

__all__ = ["Checked", "Unreadable", "check", "masked"]

# A platform's ids are unique, so a repeat is the same call. An id that a person typed may not be.
PLATFORM_FORMATS = ("vapi", "retell", "elevenlabs", "livekit", "amazon-connect", "twilio")
# How many calls wait for their other parts. Holding them all would make memory grow with the input.
MERGE_WINDOW = 1_000

Reader = Callable[[BinaryIO, str], Iterator[Imported | Unreadable]]


@dataclass(frozen=True)
class Checked:
    call: Call
    file: str
    format: str
    agent_label: str
    judgement: Judgement


def check(
    *paths: str | os.PathLike[str],
    agent: str | None = None,
    progress: Callable[[str, float], None] | None = None,
) -> Iterator[Checked | Unreadable]:
    """Judges each call in these files, folders and zips, and names whatever could not be read.

    `agent` is the speaker label or role under audit. `progress` is told a recording's name and the share
    of it that is done. Raises `language.screening.ModelUnavailable` if the judge's model cannot be loaded.
    """

    def on_recording(file: IO[bytes], name: str, agent: str | None) -> list[Imported]:
        try:
            return analyse_now(file, name, agent, partial(progress, name) if progress else None)
        except ModelUnavailable as error:
            # The transcripts beside it can still be judged.
            raise ValueError(str(error)) from error

    read = partial(read_calls, agent=agent, on_recording=on_recording)
    for item in _joined(item for path in paths for item in _read_path(Path(path), read)):
        if isinstance(item, Imported):
            yield Checked(item.call, item.file, item.format, item.agent_label, judge(item.call))
        else:
            yield item


def masked(result: Checked | Unreadable) -> Checked | Unreadable:
    """With only the plain words of what was said. Its id and its file's name stay, to find it by."""
    if isinstance(result, Unreadable):
        return result
    call = result.call
    turns = tuple(turn.model_copy(update={"text": plain_speech(turn.text)}) for turn in call.turns)
    judgement = shareable_judgement(result.judgement, call, plain_speech)
    return replace(result, call=call.model_copy(update={"turns": turns}), judgement=judgement)


def _read_path(path: Path, read: Reader) -> Iterator[Imported | Unreadable]:
    try:
        if path.is_dir():
            yield from _read_folder(path, read)
        elif path.exists() and not path.is_file():
            yield Unreadable(str(path), "this is not a regular file. Save it to one first")
        else:
            with path.open("rb") as file:
                yield from read(file, str(path))
    except OSError as error:
        yield Unreadable(str(path), f"the file could not be opened: {error.strerror}")


def _read_folder(folder: Path, read: Reader, *, inner: bool = False) -> Iterator[Imported | Unreadable]:
    found = False
    for path in sorted(path for path in folder.iterdir() if not is_clutter(path.name)):
        if path.is_symlink() and path.is_dir():
            items: Iterable[Imported | Unreadable] = [
                Unreadable(str(path), "links to folders are not followed")
            ]
        elif path.is_dir() and os.access(path, os.R_OK | os.X_OK):
            items = _read_folder(path, read, inner=True)
        else:
            items = _read_path(path, read)
        for item in items:
            found = True
            yield item
    if not found and not inner:
        yield Unreadable(str(folder), "the folder holds no files")


def _joined(items: Iterable[Imported | Unreadable]) -> Iterator[Imported | Unreadable]:
    """One result for a call that a platform delivered several times or in pages."""
    waiting: OrderedDict[object, Imported | Unreadable] = OrderedDict()
    for number, item in enumerate(items):
        if isinstance(item, Imported) and item.format in PLATFORM_FORMATS:
            earlier = waiting.get(key := (item.format, item.call.id))
            if isinstance(earlier, Imported):
                label = earlier.agent_label or item.agent_label
                item = replace(earlier, call=merge_calls(earlier.call, item.call), agent_label=label)
            waiting[key] = item
        elif waiting:
            waiting[number] = item
        else:
            yield item
        if len(waiting) > MERGE_WINDOW:
            yield waiting.popitem(last=False)[1]
    yield from waiting.values()
