"""Keeps a number in order after Arabic or Hebrew words, which would otherwise turn it round."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

LETTER = "[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# Words, with any single number between them, as in a medicine and its dose.
RUN = re.compile(rf"{LETTER}+(?:[ .,'\u200c\u200d-]+(?:\d+(?:\.\d+)? +)?{LETTER}+)*")
# These would turn round whatever follows them.
OVERRIDE = "[\u200f\u202a-\u202e\u2066-\u2069]"
EITHER = re.compile(f"{LETTER}|{OVERRIDE}")
# A tag, or an element whose content is not markup, and then the text up to the next.
PIECE = re.compile(r"(<(script|style|textarea|title|option|svg)\b.*?</\2>|<[^>]*>)([^<]*)", re.DOTALL)


def in_reading_order(html: str, *, for_print: bool = False) -> str:
    """WeasyPrint does not isolate a <bdi>, so in print each run is closed by a left-to-right mark."""
    if html.isascii() or not EITHER.search(html):
        return html
    closed = "\u200e\\g<0>\u200e" if for_print else r"<bdi>\g<0></bdi>"
    return PIECE.sub(lambda piece: piece[1] + RUN.sub(closed, re.sub(OVERRIDE, "", piece[3])), html)


def keep_reading_order(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            response.content = in_reading_order(response.content.decode())
        return response

    return middleware
