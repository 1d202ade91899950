"""A script and the tablet's labels as a PO file for a translator, and the script that their file gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO, StringIO
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from intake.dialogue import validation
from intake.dialogue.languages import built_in_labels, language_name, usual_code
from intake.dialogue.script import Script, ScriptError, load_script
from intake.dialogue.validation import PLACEHOLDER, wordings
from language.files import as_text
from language.folding import ascii_digits, plain, tidy

# A patient may dial these.
_NUMBERS = re.compile(r"\b(?:911|988|\d-\d{3}-\d{3}-\d{4})\b")
_NOTES = {
    "label-language": "Give the name of your own language, and not the word for English.",
    "label-start": "Name your own language in place of English.",
    "phrase-moving_on": 'In place of "person", put your translation of the button "Talk to a person".',
    "phrase-hint_date": "A typed date is understood only in figures, so give the example as 1985-03-14.",
}
# Buttons that are shown side by side, beside each question's own.
_TOGETHER = (
    ("phrase-button_yes", "phrase-button_no", "phrase-button_not_sure", "phrase-button_skip"),
    ("phrase-button_none", "phrase-button_not_sure", "phrase-button_skip"),
    ("phrase-button_add", "phrase-button_replace"),
    ("label-emergency", "label-person"),
)


@dataclass(frozen=True)
class Line:
    name: str
    about: str
    # The script's own, so that changing it changes the script.
    wording: dict[str, str]

    @property
    def english(self) -> str:
        return self.wording["en"]

    def __str__(self) -> str:
        return f"“{self.english[:60]}{'…' * (len(self.english) > 60)}” ({self.name})"


def export_po(script: Script, code: str) -> bytes:
    """With whatever is already translated. A line whose English has since changed is marked fuzzy."""
    catalog = Catalog(
        locale=code.replace("-", "_"),
        project="Waitroom",
        version="script",
        header_comment="# A clinic's check-in, for patients who read at the level of a ten-year-old.",
        charset="utf-8",
        fuzzy=False,
    )
    for line in _lines(script.model_dump(mode="json")):
        kept = [
            *(f"{{{name}}}" for name in PLACEHOLDER.findall(line.english)),
            *_NUMBERS.findall(line.english),
        ]
        notes = [line.about, _NOTES.get(line.name), kept and f"Keep as written: {' '.join(kept)}"]
        catalog.add(
            line.english,
            line.wording.get(code, ""),
            context=line.name,
            auto_comments=[note for note in notes if note],
            flags=["fuzzy"] * (line.name in script.outdated.get(code, ())),
        )
    write_po(written := BytesIO(), catalog, width=0)
    return written.getvalue()


def import_po(script: Script, code: str, saved: bytes, reviewer: str) -> Script:
    """Raises ScriptError, with a line for each problem. A language is taken whole or not at all."""
    messages = {message.context: message for message in _read(saved, code) if message.id}
    data = script.model_dump(mode="json")
    lines = list(_lines(data))
    problems = []
    for line in lines:
        message = messages.get(line.name)
        text = tidy(message.string) if message and isinstance(message.string, str) else ""
        if not message:
            problems.append(f"{line} is not in the file. Download it again.")
        elif tidy(str(message.id)) != tidy(line.english):
            problems.append(f"{line} has changed since the file was made, when it was “{message.id[:60]}”.")
        elif not text:
            problems.append(f"{line} is not translated.")
        elif message.fuzzy:
            problems.append(f"{line} is still marked as needing work (fuzzy).")
        line.wording[code] = text
    if problems:
        raise ScriptError("\n".join(problems))
    data["languages"] = list(dict.fromkeys([*script.languages, code]))
    data["reviewed_by"][code] = reviewer
    data["outdated"].pop(code, None)
    for key, wording in data["labels"].items():
        data["labels"][key] = {one: wording[one] for one in (*script.labels.get(key, ()), code)}
    if slips := list(_slips(lines, code)):
        raise ScriptError("\n".join([*slips, *validation.problems(data)]))
    return load_script(data)


def without_language(script: Script, code: str) -> Script:
    data = script.model_dump(mode="json")
    keyed = [data["reviewed_by"], data["outdated"], *data["labels"].values()]
    for by_language in (*keyed, *(wording for _, _, wording in wordings(data))):
        by_language.pop(code, None)
    data["languages"] = [one for one in script.languages if one != code]
    data["labels"] = {key: wording for key, wording in data["labels"].items() if wording}
    return load_script(data)


def _lines(data: dict[str, Any]) -> Iterator[Line]:
    """It fills in the labels of `data` with the built-in ones."""
    subjects = {question["key"]: question["label"]["en"] for question in data["questions"]}
    for name, label, wording in wordings(data):
        kind, key, *_ = name.split("-")
        yield Line(
            name, f"{subjects[key]}: {label}" if kind == "question" else "The assistant says this.", wording
        )
    data["labels"] = {
        key: wording | data["labels"].get(key, {}) for key, wording in built_in_labels().items()
    }
    for key, wording in data["labels"].items():
        yield Line(f"label-{key}", "A button or a notice on the tablet.", wording)


def _read(saved: bytes, code: str) -> Catalog:
    if not (text := as_text(saved)) or "\0" in text:
        raise ScriptError("This is not a text file. Choose the .po file, and not a .mo or a Word document.")
    try:
        catalog = read_po(StringIO(text, newline=None), abort_invalid=True)
    except PoFileError as error:
        raise ScriptError(
            f"Line {error.lineno + 1} is not as a PO file should be: {error.line[:80]}"
        ) from None
    except (ValueError, LookupError) as error:
        raise ScriptError(f"The header of this PO file cannot be read: {error}") from None
    if not any(message.context for message in catalog):
        raise ScriptError("This file has none of the script's lines. Start from the file on this page.")
    stated = re.split("[_@-]", catalog.locale_identifier or code)[0]
    if usual_code(stated) != usual_code(code):
        raise ScriptError(f"This file is marked as {language_name(stated)}, and not {language_name(code)}.")
    return catalog


def _slips(lines: list[Line], code: str) -> Iterator[str]:
    """What a paste or a tool's "copy source" leaves behind."""
    by_name = {line.name: line for line in lines}
    # A short label may be the same in both languages, but not in two alphabets.
    in_latin = bool(re.search("[a-z]", plain(by_name["label-language"].wording[code])))
    for line in lines:
        text = line.wording[code]
        lost = (number for number in _NUMBERS.findall(line.english) if number not in ascii_digits(text))
        yield from (f"{line} has lost the number {number}." for number in lost)
        is_a_sentence = len(PLACEHOLDER.sub("", line.english).split()) > 4
        is_a_key_button = any(line.name in names for names in _TOGETHER)
        if text == tidy(line.english) and (is_a_sentence or (is_a_key_button and not in_latin)):
            yield f"{line} is still in English."
    if plain(by_name["label-language"].wording[code]) == "english":
        yield f"{by_name['label-language']} must be the name of the language itself."
    options: dict[str, list[str]] = {}
    for name in by_name:
        if "-option-" in name:
            options.setdefault("-".join(name.split("-")[:4]), []).append(name)
    for names in (*_TOGETHER, *options.values()):
        seen: dict[str, Line] = {}
        for line in map(by_name.__getitem__, names):
            if (first := seen.setdefault(plain(line.wording[code]), line)) is not line:
                yield f"{first} and {line} are different buttons with the same translation."
