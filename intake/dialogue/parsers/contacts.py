"""Phone numbers and Medicare IDs."""

import re
from functools import lru_cache

import phonenumbers
from phonenumbers import PhoneNumberFormat

from intake.dialogue.parsers.vocabulary import has

# Such as "+1 (202) 555-0142" and "202.555.0142 ext 12".
_NUMBER = re.compile(r"\+?\(?\d(?:[ ()./-]{0,3}\d){6,}(?:,? ?(?:x|ext\.?) ?\d{1,6})?", re.IGNORECASE)
# Medicare Beneficiary Identifiers leave out S, L, O, I, B and Z, which look like digits.
_LETTER = "[AC-HJKMNP-RT-Y]"
_MBI = re.compile(rf"[1-9]{_LETTER}(?:{_LETTER}|\d)\d{_LETTER}(?:{_LETTER}|\d)\d{_LETTER}{{2}}\d\d")


def phone_in(text: str) -> tuple[str, str] | None:
    """The number in its usual form and the words around it. None unless there is exactly one, and whole."""
    if len(found := list(_NUMBER.finditer(text))) != 1 or not (number := _usual_form(found[0][0])):
        return None
    rest = f"{text[: found[0].start()]} {text[found[0].end() :]}"
    return number, " ".join(rest.split()).strip(" ,.:;-")


def phones_to_call(text: str) -> list[str]:
    """Leaves out every number of a line that may say not to call one."""
    found: dict[bool, list[str]] = {False: [], True: []}
    for line in text.splitlines():
        found[has("not_this_number", line)] += filter(None, map(_usual_form, _NUMBER.findall(line)))
    return [number for number in found[False] if number not in found[True]]


def lone_phone(text: str) -> tuple[str, str] | None:
    """As `phone_in`, for a message with no other figure in it."""
    found = phone_in(text)
    return found if found and not re.search(r"\d", found[1]) else None


def _usual_form(written: str) -> str:
    try:
        number = phonenumbers.parse(written, "US")
    except phonenumbers.NumberParseException:
        return ""
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return ""
    style = PhoneNumberFormat.NATIONAL if number.country_code == 1 else PhoneNumberFormat.INTERNATIONAL
    return phonenumbers.format_number(number, style)


@lru_cache(1024)
def is_in_use(number: str) -> bool:
    return any(phonenumbers.PhoneNumberMatcher(number, "US"))


def is_medicare_id(value: str) -> bool:
    return _MBI.fullmatch(re.sub("[ -]", "", value)) is not None
