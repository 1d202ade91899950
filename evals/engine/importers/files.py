"""Reads one file or zip, whatever it holds."""

import io
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO, BinaryIO

from evals.engine.importers import limits, recordings
from evals.engine.importers.archives import members, open_member
from evals.engine.importers.assembly import assemble
from evals.engine.importers.detect import read_drafts
from evals.engine.importers.recordings import NOT_AUDIO, SUFFIXES, RecordingHandler, analyse_now
from evals.engine.importers.results import Answers, Imported, Unclear, Unreadable, cause
from language.files import encoding_of

SAMPLE_BYTES = 4 * limits.MB
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
UNSUPPORTED = {
    rb"#!AMR|\0...ftyp|\x1aE\xdf\xa3|\xff[\xf1\xf9]": (
        "M4A, AAC, WebM and AMR recordings are not supported. Save it as WAV, MP3, Ogg or FLAC"
    ),
    rb"%PDF-|\{\\rtf|\xd0\xcf\x11\xe0": "PDF and Office files are not supported. Save it as text or CSV",
    rb"(?:[^\0]\0){4}|(?:\0[^\0]){4}": "the file looks like UTF-16 with no byte-order mark. Save it as UTF-8",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "images are not supported",
    rb"PK\x03\x04": "a zip inside a zip is not opened. Unpack the outer one first",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!|\xfd7zXZ|BZh\d1AY": "only zip archives are opened. Unpack it first",
}
NO_TURNS = (
    "no turns were recognised: the file has no speaker labels. Expected a platform's export, Tier 1 "
    "records, or a transcript that says who speaks each line"
)
NO_SPEECH = "no turns were recognised: nobody spoke, or the export leaves the transcript out"
NOT_TEXT = "the file is not text in UTF-8, UTF-16 or Windows-1252"
NO_ANSWERS = Answers()
READ_ERRORS = (ValueError, OSError, EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error)


def read_calls(
    file: BinaryIO, name: str, answers: Answers = NO_ANSWERS, on_recording: RecordingHandler = analyse_now
) -> Iterator[Imported | Unreadable]:
    """Every call in a seekable file or zip, and every part that could not be read. The file stays open.

    A recording is transcribed here, unless `on_recording` takes it. That can raise ModelUnavailable.
    """
    try:
        size = file.seek(0, io.SEEK_END)
        if size > limits.FILE_BYTES:
            raise ValueError(
                f"the file is larger than {limits.FILE_BYTES // limits.MB:,} MB, which is the limit"
            )
        file.seek(0)
        if file.read(4) in ZIP:
            yield from _read_zip(file, size, name, answers, on_recording)
        elif recordings.is_recording(file):
            yield from on_recording(file, name, answers.agent)
        else:
            yield from _read_document(file, name, answers)
    except READ_ERRORS as error:
        yield _unreadable(name, error)


def _read_zip(
    file: BinaryIO, size: int, name: str, answers: Answers, on_recording: RecordingHandler
) -> Iterator[Imported | Unreadable]:
    with zipfile.ZipFile(file) as archive:
        for member in recordings.beside_their_transcripts(members(archive, size), lambda m: m.filename):
            inner_name = f"{name}/{member.filename}"
            try:
                with open_member(archive, member) as inner:
                    if not recordings.is_recording(inner):
                        yield from _read_document(inner, inner_name, answers)
                        continue
                    # A decoder seeks, and every seek backwards in a zip inflates the member again.
                    with TemporaryFile() as unpacked:
                        inner.seek(0)
                        shutil.copyfileobj(inner, unpacked)
                        yield from on_recording(unpacked, inner_name, answers.agent)
            except READ_ERRORS as error:
                yield _unreadable(inner_name, error)


def _read_document(file: IO[bytes], name: str, answers: Answers) -> Iterator[Imported | Unreadable]:
    text = io.TextIOWrapper(file, _encoding(file, name), errors="replace")
    try:
        yield from _vouch_for(_read_text(text, name, answers), name)
    finally:
        if not text.closed:
            text.detach()


def _encoding(file: IO[bytes], name: str) -> str:
    file.seek(0)
    sample = file.read(SAMPLE_BYTES)
    file.seek(0)
    if not sample:
        raise ValueError("the file is empty")
    for signature, message in UNSUPPORTED.items():
        if re.match(signature, sample, re.DOTALL):
            raise ValueError(message)
    if len(sample) == SAMPLE_BYTES:
        # A sample must not end halfway through a character.
        ends = range(SAMPLE_BYTES, 0, -4)
        sample = sample[: next((end for end in ends if sample[end - 4 : end].isascii()), SAMPLE_BYTES)]
    if not (encoding := encoding_of(sample)):
        raise ValueError(NOT_AUDIO if name.lower().endswith(SUFFIXES) else NOT_TEXT)
    return encoding


def _read_text(text: IO[str], name: str, answers: Answers) -> Iterator[Imported | Unreadable]:
    for place, draft in read_drafts(text, answers.agent):
        try:
            if isinstance(draft, ValueError):
                raise draft
            yield assemble(draft, name, answers)
        except ValueError as error:
            question = error.question if isinstance(error, Unclear) else None
            yield Unreadable(name, f"{place}: {cause(error)}" if place else cause(error), question)


def _vouch_for(results: Iterator[Imported | Unreadable], name: str) -> Iterator[Imported | Unreadable]:
    """Calls without speech count only in a file that also holds something to judge."""
    held: list[Imported] = []
    errors = 0
    judgeable = False
    for result in results:
        if isinstance(result, Unreadable):
            errors += 1
            yield result
            if errors == limits.ERRORS_IN_A_ROW:
                yield Unreadable(name, f"{errors:,} items in a row could not be read. Reading stopped there")
                return
            continue
        errors = 0
        held.append(result)
        judgeable |= result.call.audit is not None or any(t.text.strip() for t in result.call.turns)
        if judgeable:
            yield from held
            held.clear()
    if held:
        yield Unreadable(name, NO_SPEECH)
    elif not judgeable and not errors:
        yield Unreadable(name, NOT_AUDIO if name.lower().endswith(SUFFIXES) else NO_TURNS)


def _unreadable(name: str, error: Exception) -> Unreadable:
    if isinstance(error, ValueError):
        return Unreadable(name, cause(error))
    if isinstance(error, OSError):
        return Unreadable(name, f"the file could not be read: {error.strerror or error}")
    return Unreadable(name, f"the zip is damaged or cut short: {error}")
