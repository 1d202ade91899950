"""What reading a file yields."""

from dataclasses import dataclass

from pydantic import ValidationError

from evals.engine.call import Call


@dataclass(frozen=True)
class Imported:
    call: Call
    file: str
    format: str
    # The source's own name for the speaker under audit. Empty when there is no transcript.
    agent_label: str
    # It came with no id and no time, so only its words tell it from another call.
    is_anonymous: bool = False


@dataclass(frozen=True)
class Unreadable:
    file: str
    message: str


def cause(error: ValueError) -> str:
    """Says what is wrong without repeating the value, which may be a secret or a patient's words."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors(include_input=False)[0]
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
    problem = "Input should be an object" if first["type"] == "model_type" else first["msg"]
    return f"{place.lstrip('.')}: {problem}" if place else problem
