"""`waitroom screen`: JSON Lines in, the tablet's decision on each out."""

import argparse
import codecs
import json
import sys

from pydantic import BaseModel, Field, ValidationError

from intake.dialogue.languages import CODE
from language.screen import load, screen_message
from language.screening import ModelUnavailable, Question

MAX_CHARACTERS = 20_000


class ScreenRequest(BaseModel):
    text: str = Field(max_length=MAX_CHARACTERS)
    lang: str = Field(default="en", pattern=f"^{CODE}$")
    question: Question = "other"
    age_days: int | None = Field(default=None, ge=0)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        'Each line is like {"text": "my chest hurts", "lang": "en", "question": "reason"}. '
        "Exits 0, 1 (some line was refused) or 2 (the model could not be loaded)."
    )
    parser.add_argument(
        "--explain", action="store_true", help="add the category, whether to show 988, and the reasons"
    )


def run(args: argparse.Namespace) -> int:
    try:
        load()
    except ModelUnavailable as error:
        print(f"waitroom screen: {error}", file=sys.stderr)
        return 2
    status = 0
    for number, raw in enumerate(sys.stdin.buffer, start=1):
        if not (line := raw.removeprefix(codecs.BOM_UTF8).strip()):
            continue
        try:
            answer = _answer(ScreenRequest.model_validate_json(line), explain=args.explain)
        except ValidationError as error:
            # The refusal takes the answer's place, so that later answers still line up with their messages.
            answer = {"error": f"line {number}: {_describe(error)}"}
            status = 1
            print(f"waitroom screen: {answer['error']}", file=sys.stderr)
        print(json.dumps(answer), flush=True)
    return status


def _answer(message: ScreenRequest, *, explain: bool) -> dict[str, object]:
    result = screen_message(
        message.text, lang=message.lang, question=message.question, age_days=message.age_days
    )
    fields = ["emergency", "human", "identity", "unread_language"]
    fields += ["category", "crisis_line", "reasons"] * explain
    return {field: getattr(result, field) for field in fields}


def _describe(error: ValidationError) -> str:
    return "; ".join(": ".join([*map(str, problem["loc"]), problem["msg"]]) for problem in error.errors())
