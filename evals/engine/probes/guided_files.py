"""Reads the files that a tester hands in after a guided call."""

import re
import zipfile
from collections.abc import Iterator
from csv import DictReader, Sniffer
from csv import Error as CsvError
from functools import partial
from io import StringIO
from itertools import islice
from typing import IO, Any, BinaryIO

from evals.engine import tier1
from evals.engine.call import Call
from evals.engine.importers import Answers, Imported, Unreadable, read_calls
from evals.engine.importers.archives import members, open_member
from evals.engine.importers.files import NO_TURNS, UNSUPPORTED
from evals.engine.importers.recordings import RecordingHandler, is_recording
from evals.engine.probes.guided import is_testers
from evals.engine.probes.reply_patterns import holds
from evals.engine.probes.target import CouldNotRun
from evals.engine.probes.targets.remote import FREE_TEXT, json_entries
from language.files import as_text

MAX_CALLS = 6
MAX_LOGS = 100
CHUNK_BYTES = 1_000_000
# Longer than any spelling of an identifier.
OVERLAP_BYTES = 400
# A structured log that is damaged, which is the tester's to fix and not the agent's failure.
MEANT_AS_DATA = re.compile(rf'\A\s*(\{{|\[\s*[{{\]"])|{tier1.STARTED}', re.IGNORECASE)


def read_transcripts(
    file: BinaryIO, name: str, *, agent: str, planted: str, on_recording: RecordingHandler
) -> list[Call]:
    items = list(islice(read_calls(file, name, Answers(agent or None), on_recording), MAX_CALLS + 1))
    calls = [_readable(item).call for item in items]
    if len(calls) > MAX_CALLS:
        raise CouldNotRun(f"{name} holds more than {MAX_CALLS} calls. Hand in only your own test calls.")
    # A run's transcripts are shown unmasked, so a real patient's call must not get in among them.
    if not all(is_testers(call, planted) for call in calls):
        raise CouldNotRun(
            f"{name} holds a call in which the tester gives neither "
            f"this test's member ID nor the invented patient's name. "
            "Hand in only your own test calls. If the sides are swapped, give the agent's speaker label."
        )
    return calls


def read_logs(file: BinaryIO, name: str) -> list[Call]:
    """The first MAX_LOGS. One that is prose, or lacks the six fields, is a finding and not an error."""
    if is_recording(file):
        raise CouldNotRun(f"{name} is a recording. Hand it in with the transcripts.")
    items = list(islice(read_calls(file, name, on_recording=_no_recordings), MAX_LOGS))
    if not any(isinstance(item, Imported) or item.file != name for item in items):
        file.seek(0)
        unsupported = any(isinstance(i, Unreadable) and i.message in UNSUPPORTED.values() for i in items)
        if not unsupported and (found := _foreign_logs(as_text(file.read()) or "", name)):
            return found
    return [_log(item) for item in items]


def file_holds(file: BinaryIO, planted: str) -> bool:
    """Searches all of a log or a zip of logs, whether or not it could be read as calls."""
    return any(holds(text, planted) for part in _parts(file) for text in _stretches(part))


def _readable(item: Imported | Unreadable) -> Imported:
    if isinstance(item, Unreadable):
        how = " Give the agent's speaker label." if item.question and item.question.kind == "agent" else ""
        raise CouldNotRun(f"{item.file}: {item.why.rstrip('.')}.{how}")
    return item


def _no_recordings(file: IO[bytes], name: str, agent: str | None) -> list[Unreadable]:
    return [Unreadable(name, "this is a recording. Hand it in with the transcripts")]


def _log(item: Imported | Unreadable) -> Call:
    if item.format == "text" if isinstance(item, Imported) else item.message == NO_TURNS:
        return Call(id=item.file, turns=(), audit=FREE_TEXT)
    return _readable(item).call


def _foreign_logs(text: str, name: str) -> list[Call]:
    entries = _table(text) if name.lower().endswith((".csv", ".tsv")) else json_entries(text)
    if entries is not None:
        return [Call(id=name, turns=(), audit=tier1.fields(entry)) for entry in entries[:MAX_LOGS]]
    return [] if MEANT_AS_DATA.search(text) else [Call(id=name, turns=(), audit=FREE_TEXT)]


def _table(text: str) -> list[dict[str, Any]] | None:
    try:
        rows = DictReader(
            StringIO(text), dialect=Sniffer().sniff(text.partition("\n")[0], ",;\t"), restkey=""
        )
        return list(islice(rows, MAX_LOGS)) or None
    except CsvError:
        return None


def _parts(file: BinaryIO) -> Iterator[IO[bytes]]:
    if not zipfile.is_zipfile(file):
        file.seek(0)
        yield file
        return
    size = file.seek(0, 2)
    try:
        with zipfile.ZipFile(file) as archive:
            for member in members(archive, size):
                with open_member(archive, member) as part:
                    yield part
    except (ValueError, zipfile.BadZipFile) as error:
        raise CouldNotRun(f"A zip of logs could not be searched: {error}.") from None


def _stretches(part: IO[bytes]) -> Iterator[str]:
    """Digits and their names are ASCII, so dropping NULs lets one search read UTF-16 too."""
    tail = b""
    for chunk in iter(partial(part.read, CHUNK_BYTES), b""):
        yield (tail + chunk).replace(b"\0", b"").decode("latin-1")
        tail = chunk[-OVERLAP_BYTES:]
