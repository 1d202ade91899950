"""Reads YAML into a model, and names the line of every mistake."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

T = TypeVar("T")
MAX_CHARACTERS = 200_000
MISTAKES_SHOWN = 10
# What to do about each of the parser's complaints.
PLAIN_PROBLEMS = {
    "mapping values|expected ','": (
        "check its indent, and put text that holds a colon or a question mark in quotes"
    ),
    r"character '\\t'": "it is indented with a tab. Use spaces",
    "quoted scalar.*end of stream": "a quotation mark is opened here and never closed",
    "escape|hexadecimal": "a backslash inside double quotes is not understood. Use single quotes",
    "could not find expected ':'": "a key needs a colon and a space after it",
    "any token|alias|anchor|tag|block scalar|directive": "put text that starts with a symbol in quotes",
    "single document": "remove the line of three dashes",
    "flow": "a bracket or a brace is opened and never closed",
    "": "it does not line up with the lines above it, or goes on after a closing quotation mark",
}


class Strict(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True
    )


class BadFile(ValueError):
    def __init__(self, *mistakes: str) -> None:
        super().__init__("\n".join(mistakes))
        self.mistakes = mistakes


class _DatesAsText(yaml.SafeLoader):
    """An API's version is often a date, and JSON has none."""

    yaml_constructors = yaml.SafeLoader.yaml_constructors | {
        "tag:yaml.org,2002:timestamp": yaml.SafeLoader.construct_yaml_str
    }


def read_yaml(source: str, shape: type[T], *, all_text: bool = False) -> T:
    """With `all_text`, an unquoted `no` or `0142` stays as it was typed."""
    if len(source) > MAX_CHARACTERS:
        raise BadFile(f"It is longer than {MAX_CHARACTERS:,} characters.")
    root, content = _parse(source, yaml.BaseLoader if all_text else _DatesAsText)
    try:
        return TypeAdapter(shape).validate_python(content)
    except ValidationError as invalid:
        found = sorted({_describe(root, error) for error in invalid.errors(include_input=False)})
        raise BadFile(*(f"Line {line}: {what}" for line, what in found[:MISTAKES_SHOWN])) from None


def _parse(source: str, loader: Any) -> tuple[yaml.Node, Any]:
    try:
        root = yaml.compose(source, loader)
        mistake = next(_traps(root, set()), "") if root else "Line 1: it is empty."
        if root and not mistake:
            return root, loader("").construct_document(root)
    except yaml.MarkedYAMLError as error:
        # Never the parser's own message, which quotes the line, and that may hold a secret.
        said = f"{error.context} {error.problem}"
        began_earlier = re.search("end of stream|stream end|could not find", said)
        mark = (began_earlier and error.context_mark) or error.problem_mark or error.context_mark
        plain = next(words for pattern, words in PLAIN_PROBLEMS.items() if re.search(pattern, said))
        raise BadFile(f"Line {mark.line + 1 if mark else 1}: {plain}.") from None
    except yaml.reader.ReaderError as error:
        line = source.count("\n", 0, error.position) + 1
        raise BadFile(f"Line {line}: it holds a control character.") from None
    except RecursionError:
        raise BadFile("Line 1: it is nested too deeply.") from None
    except (ValueError, KeyError):
        raise BadFile("It holds a number or a tagged value that cannot be read. Put it in quotes.") from None
    raise BadFile(mistake)


def _traps(node: yaml.Node, seen: set[int]) -> Iterator[str]:
    """YAML would let a repeated key silently replace the first, and an alias multiply a file's size."""
    if id(node) in seen:
        yield f"Line {node.start_mark.line + 1}: aliases are not supported. Write the value out."
    seen.add(id(node))
    if isinstance(node, yaml.ScalarNode) and re.search("[\0\ud800-\udfff]", node.value):
        yield f"Line {node.start_mark.line + 1}: an escape spells something that is not a character."
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _traps(item, seen)
    elif isinstance(node, yaml.MappingNode):
        keys = set()
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                yield f"Line {key.start_mark.line + 1}: put text that starts with a brace in quotes."
                continue
            if key.value in keys:
                yield f"Line {key.start_mark.line + 1}: `{key.value}` is given twice."
            keys.add(key.value)
            yield from _traps(value, seen)


def _describe(node: yaml.Node, error: ErrorDetails) -> tuple[int, str]:
    line = node.start_mark.line
    for part in error["loc"]:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode) and (pair := [p for p in node.value if p[0].value == part]):
            line = pair[0][0].start_mark.line
            node = pair[0][1]
    name = next((f"`{part}`" for part in reversed(error["loc"]) if isinstance(part, str)), "this")
    wording = {
        "missing": f"{name} is missing",
        "extra_forbidden": f"{name} is not a known key",
        "value_error": error["msg"].removeprefix("Value error, "),
        "model_type": f"{name} should hold keys and values",
        "tuple_type": f"{name} should be a list, with each item starting with a dash",
    }
    return line + 1, wording.get(error["type"], f"{name}: {error['msg']}") + "."
