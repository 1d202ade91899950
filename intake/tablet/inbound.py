"""The frames that a tablet may send."""

import re
from typing import Annotated, Literal, Self
from uuid import UUID, uuid4

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from intake.dialogue.events import HelpKind
from intake.dialogue.languages import addable_languages
from intake.dialogue.state import MAX_ROWS, MAX_TEXT, TOO_LONG, Entry

# Room for a text and a value whose characters each need a JSON surrogate pair.
MAX_FRAME = MAX_TEXT * 12 * 2 + MAX_ROWS * 100


class BadFrame(ValueError):
    """The message names the cause. It never quotes the frame, which may hold text that must stay unread."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", " ", text).strip()


def _a_language(code: str) -> str:
    if code != "en" and code not in addable_languages():
        raise PydanticCustomError("language", "Use a language's code, such as en or es")
    return code


Language = Annotated[str, AfterValidator(_a_language)]
Text = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_printable)]
Parts = Annotated[dict[Annotated[str, Field(pattern=r"^\w{1,60}$")], Text], Field(max_length=20)]


class Given(BaseModel):
    """An answer as a control gives it, from the tablet or from a staff page."""

    text: Text = ""
    choice: Annotated[str, Field(max_length=100)] | None = None
    value: Text | Parts | Annotated[list[Text | Parts], Field(max_length=MAX_ROWS)] | None = None

    @property
    def entry(self) -> Entry:
        entry = Entry(self.text, self.choice, self.value)
        if entry.rows:
            return entry
        return Entry(self.text, self.choice)

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(Entry(value=self.value).words) > MAX_TEXT:
            raise PydanticCustomError("string_too_long", TOO_LONG)
        if not self.entry.words:
            raise ValueError("it has neither text nor a value")
        return self


class StartFrame(BaseModel):
    type: Literal["start"]
    language: Language = "en"


class AcknowledgeFrame(BaseModel):
    type: Literal["acknowledge"]


class SayFrame(Given):
    type: Literal["say"]
    id: UUID
    # The id of the prompt that it was written for.
    prompt: Annotated[str, Field(max_length=100)] | None = None


class LateSayFrame(Given):
    """A message that was typed offline, on a screen that has since been cleared."""

    type: Literal["late_say"]
    id: UUID
    visit: UUID
    prompt: Annotated[str, Field(max_length=100)] | None = None


class HelpFrame(BaseModel):
    type: Literal["help"]
    kind: HelpKind
    id: UUID = Field(default_factory=uuid4)
    # Used when no visit has begun.
    language: Language = "en"
    # With the kind "human", the language for which an interpreter is wanted.
    interpreter: Language | None = None


class LateHelpFrame(BaseModel):
    """A help button that was pressed offline, on a screen that has since been cleared."""

    type: Literal["late_help"]
    kind: HelpKind
    id: UUID = Field(default_factory=uuid4)
    visit: UUID | None = None
    interpreter: Language | None = None


class StatusFrame(BaseModel):
    type: Literal["status"]


class BackFrame(BaseModel):
    type: Literal["back"]


class LanguageFrame(BaseModel):
    type: Literal["language"]
    language: Language


class ResumeFrame(BaseModel):
    type: Literal["resume"]
    secret: Annotated[str, Field(max_length=100)]


class LeaveFrame(BaseModel):
    type: Literal["leave"]
    reason: Literal["patient_left", "idle"] = "patient_left"


class PingFrame(BaseModel):
    type: Literal["ping"]


Frame = (
    StartFrame
    | AcknowledgeFrame
    | SayFrame
    | LateSayFrame
    | HelpFrame
    | LateHelpFrame
    | StatusFrame
    | BackFrame
    | LanguageFrame
    | ResumeFrame
    | LeaveFrame
    | PingFrame
)
_FRAMES: TypeAdapter[Frame] = TypeAdapter(Annotated[Frame, Field(discriminator="type")])


def read_frame(text: str | None) -> Frame:
    if text is None:
        raise BadFrame("malformed", "Frames must be JSON text, not binary.")
    if len(text) > MAX_FRAME:
        raise BadFrame("too_long", TOO_LONG)
    try:
        return _FRAMES.validate_json(text)
    except ValidationError as invalid:
        errors = invalid.errors(include_input=False)
    error, kinds = errors[0], [error["type"] for error in errors]
    if error["type"] == "union_tag_invalid":
        raise BadFrame("unknown", f"Unknown frame type. Use one of {error['ctx']['expected_tags']}.")
    if not error["loc"]:
        raise BadFrame("malformed", 'A frame must be a JSON object with a "type".')
    # The first place is the frame's type, and any after the second may be the sender's own keys.
    field = [*error["loc"], "text"][1]
    if field in ("text", "value") and any(kind.endswith("too_long") for kind in kinds):
        raise BadFrame("too_long", TOO_LONG)
    cause = "It must be a UUID" if error["type"].startswith("uuid") else error["msg"]
    raise BadFrame("malformed", f'The "{field}" of this frame is not valid. {cause}.')
