"""Twilio Conversational Intelligence: a page of a transcript's sentences."""

import re
from typing import Any

from evals.engine.importers.draft import Draft, RawUtterance
from evals.engine.importers.formats.fields import Number, Payload, plain_keys
from evals.engine.importers.vocabulary import note


class _Sentence(Payload):
    media_channel: int
    sentence_index: int = 0
    transcript: str = ""
    start_time: Number | None = None
    end_time: Number | None = None


class _Meta(Payload):
    url: str = ""
    first_page_url: str = ""
    next_page_url: str = ""
    previous_page_url: str = ""


class _Page(Payload):
    transcript_sid: str | None = None
    sentences: list[_Sentence]
    meta: _Meta = _Meta.model_construct()


def is_sentence(item: dict[str, Any]) -> bool:
    return {"media_channel", "transcript"} <= plain_keys(item).keys()


def recognises(item: dict[str, Any]) -> bool:
    return isinstance(item.get("sentences"), list)


def read(item: dict[str, Any]) -> Draft:
    page = _Page.model_validate(item)
    # A page names its transcript only in its own address.
    sid = re.search(r"/Transcripts/(\w+)", page.meta.url or page.meta.first_page_url)
    sentences = sorted(page.sentences, key=lambda sentence: sentence.sentence_index)
    return Draft(
        "twilio",
        page.transcript_sid or (sid[1] if sid else None),
        [
            RawUtterance(f"channel {s.media_channel}", s.transcript, s.start_time, s.end_time)
            for s in sentences
        ],
        notes=[note("paged_export")] if page.meta.next_page_url or page.meta.previous_page_url else [],
    )
