"""Splits JSON into items one at a time, so that memory stays flat and a broken item loses no others."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import IO, Any

from evals.engine.importers import limits

# Where an item stands, and its value or the ValueError that reading it raised.
Item = tuple[str, Any]

# Everything up to the next bracket that is not in a string. A broken string ends with its line.
TO_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\\n]++|\\.?)*+"?)*+([\[\]{}])')
BETWEEN_ITEMS = re.compile(r"(?:[\s,\ufeff]++|(?:```|#|//)[^\n]*+)*+")
NOT_AN_ITEM = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[^\n,\[\]{]++|.')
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


def is_json_lines(lines: list[str]) -> bool:
    filled = [line.strip() for line in lines if line.strip()][:3]
    whole = [isinstance(_attempt(line, 1), dict | list) for line in filled]
    if len(filled) < 2:
        return False
    return whole[0] or whole[1:] == [True, True] or (whole[1] and not filled[0].endswith(("[", ",", ":")))


def read_lines(file: IO[str], skipped: int) -> Iterator[Item]:
    for number in count(skipped + 1):
        line = file.readline(limits.JSON_ITEM_CHARS + 1)
        if not line:
            return
        if len(line) > limits.JSON_ITEM_CHARS:
            raise ValueError(f"line {number}: {TOO_LARGE}. Reading stopped there")
        if not BETWEEN_ITEMS.fullmatch(line):
            yield f"line {number}", _attempt(line.lstrip("\ufeff").rstrip().removesuffix(","), number)


def read_document(file: IO[str], skipped: int) -> Iterator[Item]:
    """The items of a list, or each of several objects that follow one another."""
    window = _Window(file, skipped + 1)
    in_list = False
    number = 0
    while mark := window.next_mark():
        if mark == ("]" if in_list else "["):
            in_list = not in_list
            window.advance(1)
            yield "", END_OF_LIST
            continue
        number += 1
        place = f"item {number} (line {window.line})" if in_list else f"line {window.line}"
        try:
            yield place, window.take_item(in_list)
        except ValueError as error:
            raise ValueError(f"{place}: {error}. Reading stopped there") from None
    if in_list:
        yield f"line {window.line}", ValueError("the file is cut short: its list never closes")


END_OF_LIST = object()


class _Window:
    def __init__(self, file: IO[str], line: int) -> None:
        self.file = file
        self.line = line
        self.text = ""
        self.at = 0

    def next_mark(self) -> str:
        while (gap := self._match(BETWEEN_ITEMS)) == len(self.text) - self.at and self._read_more():
            pass
        self.advance(gap)
        return self.text[self.at : self.at + 1]

    def take_item(self, in_list: bool) -> Any:
        if self.text[self.at] not in "{[":
            self.advance(self._match(NOT_AN_ITEM))
            return ValueError("expected a JSON object")
        while (end := _item_end(self.text, self.at)) is None and self._read_more():
            pass
        item = self.text[self.at : end]
        value = _attempt(item, self.line)
        self.advance(self._broken_length(item) if in_list and isinstance(value, ValueError) else len(item))
        return value

    def advance(self, length: int) -> None:
        self.line += self.text.count("\n", self.at, self.at + length)
        self.at += length

    def _broken_length(self, item: str) -> int:
        """A missing bracket swallows the items that follow, so go on from the next with the same indent."""
        indent = re.search(r"\n[ \t]*\Z", self.text[max(self.at - 40, 0) : self.at])
        following = item.find(indent[0] + "{") if indent else -1
        return following if following > 0 else len(item)

    def _match(self, pattern: re.Pattern[str]) -> int:
        match = pattern.match(self.text, self.at)
        return match.end() - self.at if match else 0

    def _read_more(self) -> bool:
        held = len(self.text) - self.at
        if held > limits.JSON_ITEM_CHARS:
            raise ValueError(TOO_LARGE)
        more = self.file.read(min(max(limits.MB, 3 * held), limits.JSON_ITEM_CHARS + 1 - held))
        indent = min(self.at, 40)
        self.text = self.text[self.at - indent :] + more
        self.at = indent
        return bool(more)


def _item_end(text: str, at: int) -> int | None:
    depth = 0
    while bracket := TO_BRACKET.match(text, at):
        at = bracket.end()
        depth += 1 if bracket[1] in "[{" else -1
        if depth > limits.JSON_DEPTH:
            raise ValueError(TOO_DEEP)
        if depth <= 0:
            return at
    return None


def _attempt(text: str, first_line: int) -> Any:
    try:
        return parse(text, first_line)
    except ValueError as error:
        return error
