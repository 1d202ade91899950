"""Judges call files without a server or a database. `waitroom check` is this, with a report."""

import os
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from evals.engine.call import Call
from evals.engine.importers import Answers, Imported, Unreadable, read_calls
from evals.engine.importers.archives import is_clutter
from evals.engine.importers.recordings import analyse_now, beside_their_transcripts
from evals.engine.joining import PLATFORM_FORMATS, are_parts, ids_in_name, merge_calls
from evals.engine.judge import judge
from evals.engine.plain_words import plain_speech
from evals.engine.results import Judgement
from evals.engine.shareable import shareable_judgement
from language.screening import ModelUnavailable

__all__ = ["Checked", "Unreadable", "check", "masked"]

# How many calls wait for their other parts. Holding them all would make memory grow with the input.
MERGE_WINDOW = 1_000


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
    order: str = "",
    safety: bool = True,
    progress: Callable[[str, float], None] | None = None,
) -> Iterator[Checked | Unreadable]:
    """Judges each call in these files, folders and zips, and names whatever could not be read.

    `agent` is the speaker label or role under audit, and `order` that of a file which does not show its own.
    `progress` is told a recording's name and the share of it that is done. Raises
    `language.screening.ModelUnavailable` if the judge's model cannot be loaded.
    """
    for item in _Joiner(Answers(agent, order=order), progress).read(paths):
        if isinstance(item, Unreadable):
            yield item
            continue
        try:
            judgement = judge(item.call, safety=safety)
        except ModelUnavailable as error:
            # The five tests need no download, so they can still be judged. If they cannot, this raises.
            judgement = judge(item.call)
            safety = False
            yield Unreadable(item.file, f"no call from here on had its safety review. {error}")
        yield Checked(item.call, item.file, item.format, item.agent_label, judgement)


def masked(result: Checked | Unreadable) -> Checked | Unreadable:
    """With only the plain words of what was said. Its id and its file's name stay, to find it by."""
    if isinstance(result, Unreadable):
        return result
    call = result.call
    turns = tuple(turn.model_copy(update={"text": plain_speech(turn.text)}) for turn in call.turns)
    judgement = shareable_judgement(result.judgement, call, plain_speech)
    return replace(result, call=call.model_copy(update={"turns": turns}), judgement=judgement)


class _Joiner:
    """One result for a call that came in parts: a platform's deliveries, or a transcript, a log and audio."""

    def __init__(self, answers: Answers, progress: Callable[[str, float], None] | None) -> None:
        self.answers = answers
        self.progress = progress
        self.waiting: OrderedDict[object, Imported | Unreadable] = OrderedDict()

    def read(self, paths: tuple[str | os.PathLike[str], ...]) -> Iterator[Imported | Unreadable]:
        files = [found for path in paths for found in _files_in(Path(path))]
        items = (item for file in beside_their_transcripts(files, str) for item in self._read_file(file))
        for number, item in enumerate(items):
            key = item.call.id if isinstance(item, Imported) else None
            earlier = self.waiting.get(key)
            if (
                isinstance(item, Imported)
                and isinstance(earlier, Imported)
                and _belong_together(earlier, item)
            ):
                first = earlier if earlier.call.turns or not item.call.turns else item
                self.waiting[key] = replace(first, call=merge_calls(earlier.call, item.call))
            else:
                self.waiting[number if earlier or not key else key] = item
            if len(self.waiting) > MERGE_WINDOW:
                yield self.waiting.popitem(last=False)[1]
        yield from self.waiting.values()

    def _read_file(self, path: Path | Unreadable) -> Iterator[Imported | Unreadable]:
        if isinstance(path, Unreadable):
            yield path
            return
        try:
            with path.open("rb") as file:
                yield from read_calls(file, str(path), self.answers, self._hear)
        except OSError as error:
            yield Unreadable(str(path), f"the file could not be opened: {error.strerror}")

    def _hear(self, file: IO[bytes], name: str, agent: str | None) -> list[Imported]:
        calls = {key: item for key, item in self.waiting.items() if isinstance(item, Imported)}
        alike = [key for key, item in calls.items() if PurePath(item.file).stem == PurePath(name).stem]
        named = [*(key for key in ids_in_name(name) if key in calls), *(alike if len(alike) == 1 else [])]
        key = next((key for key in named if not calls[key].call.heard), None)
        progress = partial(self.progress, name) if self.progress else None
        try:
            heard = analyse_now(file, name, agent, progress, call=None if key is None else calls[key].call)
        except ModelUnavailable as error:
            # The transcripts beside it can still be judged.
            raise ValueError(str(error)) from error
        if key is None:
            return heard
        self.waiting[key] = replace(calls[key], call=heard[0].call)
        return []


def _belong_together(earlier: Imported, later: Imported) -> bool:
    """A platform's ids are unique, so a repeat is the same call. An id that a person typed may not be."""
    is_repeat = earlier.format == later.format and later.format in PLATFORM_FORMATS
    return is_repeat or are_parts(earlier.call, later.call)


def _files_in(path: Path, *, inner: bool = False) -> list[Path | Unreadable]:
    try:
        if inner and path.is_symlink() and path.is_dir():
            return [Unreadable(str(path), "links to folders are not followed")]
        if path.is_dir():
            names = sorted(each for each in path.iterdir() if not is_clutter(each.name))
            found = [file for each in names for file in _files_in(each, inner=True)]
            return found if found or inner else [Unreadable(str(path), "the folder holds no files")]
        if path.exists() and not path.is_file():
            return [Unreadable(str(path), "this is not a regular file. Save it to one first")]
    except OSError as error:
        return [Unreadable(str(path), f"the file could not be opened: {error.strerror}")]
    return [path]
