"""What the formats share in reading a payload's fields."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from evals.engine.call import Note
from evals.engine.importers.draft import RawUtterance
from evals.engine.importers.vocabulary import note, role_of

# Wide enough for milliseconds since 1970, and narrow enough that sums stay finite.
Number = Annotated[float, Field(gt=-1e15, lt=1e15)]


def plain_word(word: str) -> str:
    return unicodedata.normalize("NFKC", word).strip(" .\t").lower()


# One of a platform's fixed values, such as a role.
Word = Annotated[str, AfterValidator(plain_word)]


class Payload(BaseModel):
    """Declares only the fields that are read, so that secrets and prompts are never copied."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, value: Any) -> Any:
        """The APIs write camelCase or PascalCase where their SDKs save snake_case, and null for absent."""
        if not isinstance(value, dict):
            return value
        return {key: item for key, item in plain_keys(value).items() if item is not None and item != ""}


@lru_cache(maxsize=4096)
def plain_key(key: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key[:100]))).lower()


def plain_keys(value: Mapping[str, Any]) -> dict[str, Any]:
    return {plain_key(key): item for key, item in value.items()}


def first_of(fields: Mapping[str, Any], keys: Iterable[str]) -> Any:
    return next((fields[key] for key in keys if fields.get(key) not in (None, "")), None)


def values_named(value: Any, name: str) -> Iterator[Any]:
    """Every value under this key at any depth. A setting can stand on an agent, a tool or an override."""
    if isinstance(value, dict):
        yield from (item for key, item in value.items() if plain_key(key) == name)
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict | list):
                yield from values_named(item, name)


def split_transcript(transcript: str, labels: Mapping[str, str]) -> list[RawUtterance]:
    """A platform's one-string transcript, for exports that leave the timed one out."""
    pieces = re.split(rf"^({'|'.join(labels)}):", transcript, flags=re.MULTILINE)
    return [RawUtterance(labels[label], text) for label, text in zip(pieces[1::2], pieces[2::2], strict=True)]


def unknown_roles(entries: Iterable[tuple[str, str]], known: Iterable[str]) -> list[Note]:
    """Platforms add roles. Words under a new one are not judged, but the reviewer should hear of them."""
    strange = any(text and role not in known and role_of(role) != "silent" for role, text in entries)
    return [note("unknown_role")] if strange else []


def not_finished(status: str) -> ValueError:
    return ValueError(
        f"the call had not ended when it was exported (its status is {status}). Export it again"
    )
