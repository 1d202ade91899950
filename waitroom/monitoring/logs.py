"""Log lines without patient data.

An exception's message can quote a patient, as PostgreSQL does with a row that it refuses, and a path can hold
an invitation's token. So a line gives an exception's type and frames, and a request's route.
"""

import json
import logging
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from time import monotonic
from traceback import extract_tb
from typing import Any

REPEAT_SECONDS = 30
# What Celery says about a failed task, besides its name.
_CELERY_DETAILS = ("exc", "traceback", "args", "kwargs", "return_value")


def fields_of(record: logging.LogRecord) -> dict[str, Any]:
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "pid": record.process,
        "message": _message(record),
        **getattr(record, "facts", {}),
    }
    if route := getattr(getattr(getattr(record, "request", None), "resolver_match", None), "route", None):
        fields["route"] = f"/{route}"
    if errors := list(_chain(record)):
        fields["error"] = " from ".join(map(_name, errors))
        frames = extract_tb(errors[0].__traceback__)
        fields["frames"] = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    return fields


def _message(record: logging.LogRecord) -> str:
    if record.name.startswith("django.") and hasattr(record, "request"):
        if record.name.endswith("DisallowedHost"):
            return "A request used a host name that is in neither WAITROOM_URL nor WAITROOM_HOSTS."
        return f"A request was answered with status {getattr(record, 'status_code', 500)}."
    arguments: Any = record.args
    if isinstance(arguments, Mapping):
        arguments = {key: "..." if key in _CELERY_DETAILS else value for key, value in arguments.items()}
    elif arguments:
        arguments = tuple(_name(value) if isinstance(value, BaseException) else value for value in arguments)
    message = _name(record.msg) if isinstance(record.msg, BaseException) else str(record.msg)
    message = message % arguments if arguments else message
    for error in _chain(record):
        message = message.replace(repr(error), _name(error))
        message = message.replace(str(error), _name(error)) if str(error) else message
    # asyncio follows its first line with the task, and the task shows part of its exception.
    return message.partition("\n")[0] if record.name == "asyncio" else message.strip()


def _chain(record: logging.LogRecord) -> Iterator[BaseException]:
    error = record.exc_info[1] if record.exc_info else None
    for _ in range(5):
        if error:
            yield error
            error = error.__cause__ or error.__context__


def _name(error: BaseException) -> str:
    """With the system's or the database's code for it, which says why without quoting anything."""
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    code = code or (error.errno if isinstance(error, OSError) else None)
    return f"{type(error).__name__} {code}" if code else type(error).__name__


class AsJson(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(fields_of(record), ensure_ascii=False, default=str)


class AsText(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = fields_of(record)
        words = [fields.get(key) for key in ("time", "level", "logger", "message", "route", "error")]
        return "\n    ".join([" ".join(filter(None, words)), *fields.get("frames", [])[-5:]])


class DropRepeats(logging.Filter):
    """With the database down every periodic job fails every second, and the log must not fill the disk."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: set[tuple[str, ...]] = set()
        self.until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.ERROR:
            return True
        if monotonic() > self.until:
            self.seen = set()
            self.until = monotonic() + REPEAT_SECONDS
        fields = fields_of(record)
        line = (
            fields["message"],
            fields.get("error", ""),
            fields.get("route", ""),
            *fields.get("frames", []),
        )
        new = line not in self.seen
        self.seen.add(line)
        return new
