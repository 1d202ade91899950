"""Splits JSON into items one at a time, so that memory stays flat and a broken item loses no others."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from evals.engine.importers import limits

# Where an item stands, and its value or the ValueError that reading it raised.
Item = tuple[str, Any]
END_OF_LIST = object()

# Everything up to the next bracket that is not in a string. A broken string ends with its line.
TO_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\\n]++|\\.?)*+"?)*+([\[\]{}])')
BETWEEN_ITEMS = re.compile(r"(?:[\s,\ufeff]++|(?:```|#|//)[^\n]*+)*+")
NOT_AN_ITEM = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[^\n,\[\]{]++|]')
INDENT = re.compile(r"\n[ \t]{0,40}\Z")
TOO_LARGE = f"one JSON item is larger than {limits.JSON_ITEM_CHARS // limits.MB} MB, which is the limit"
TOO_DEEP = f"the JSON is nested more than {limits.JSON_DEPTH} levels deep, which is the limit"


def parse(text: str, first_line: int = 1) -> Any:
    if len(text) > limits.JSON_ITEM_CHARS:
        raise ValueError(TOO_LARGE)
    if text.count("{") + text.count("[") > limits.JSON_DEPTH:
        _item_end(text, 0)
    try:
        # Data-frame libraries write NaN for a missing value.
        return json.loads(text, strict=False, parse_constant=lambda name: None if name == "NaN" else name)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise ValueError(f"not valid JSON ({error.msg.removesuffix(' at')} at line {line})") from None


def read(file: IO[str], head: list[str], line: int) -> Iterator[Item]:
    """The items of a list, or each of several that follow one another. `head` is the first few lines."""
    by_line = _is_json_lines(head)
    text, at, number, in_list = "", 0, 0, False
    while True:
        start = gap.end() if (gap := BETWEEN_ITEMS.match(text, at)) else at
        is_edge = not by_line and text.startswith("]" if in_list else "[", start)
        first = line + text.count("\n", at, start)
        place = f"item {number + 1} (line {first})" if in_list else f"line {first}"
        try:
            end = start + 1 if is_edge else text.find("\n", start) + 1 if by_line else _item_end(text, start)
            if not end and (held := len(text) - at) > limits.JSON_ITEM_CHARS:
                raise ValueError(TOO_LARGE)
        except ValueError as error:
            raise ValueError(f"{place}: {error}. Reading stopped there") from None
        if not end and (more := file.read(min(max(limits.MB, 3 * held), limits.JSON_ITEM_CHARS + 1 - held))):
            text, at = text[at:] + more, 0
            continue
        if not (item := text[start : end or None]):
            break
        value = END_OF_LIST if is_edge else _attempt(item.rstrip().removesuffix(","), first)
        # A missing bracket swallows the items that follow, so go on from the next with the same indent.
        if in_list and isinstance(value, ValueError) and (indent := INDENT.search(text, at, start)):
            item = item.partition(indent[0] + "{")[0]
        yield place, value
        number += not is_edge
        in_list ^= is_edge
        at, line = start + len(item), first + item.count("\n")
    if in_list:
        yield f"line {first}", ValueError("the file is cut short: its list never closes")


def _is_json_lines(lines: list[str]) -> bool:
    filled = [line.strip() for line in lines if line.strip()][:3]
    whole = [isinstance(_attempt(line, 1), dict | list) for line in filled]
    if len(filled) < 2:
        return False
    return whole[0] or whole[1:] == [True, True] or (whole[1] and not filled[0].endswith(("[", ",", ":")))


def _item_end(text: str, at: int) -> int:
    """0 if it goes on past the text."""
    if other := NOT_AN_ITEM.match(text, at):
        return other.end()
    depth = 0
    while bracket := TO_BRACKET.match(text, at):
        at = bracket.end()
        depth += 1 if bracket[1] in "[{" else -1
        if depth > limits.JSON_DEPTH:
            raise ValueError(TOO_DEEP)
        if depth <= 0:
            return at
    return 0


def _attempt(text: str, first_line: int) -> Any:
    try:
        return parse(text, first_line) if text[:1] in ("{", "[") else ValueError("expected a JSON object")
    except ValueError as error:
        return error
