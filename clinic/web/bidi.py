"""Keeps a number in order after Arabic or Hebrew words, which would otherwise turn it round."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

LETTER = "[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# Its groups would be drawn last to first.
GROUPED = re.compile(r"[+(]?\d+(?:[ ()/-]{1,2}\d+)+")
# Words, with any number between them, as in a medicine and its dose.
RUN = re.compile(
    rf"{LETTER}+(?:[ .,'\u060c\u200c\u200d-]+(?:(?:{GROUPED.pattern}|\d+(?:\.\d+)?) +)?{LETTER}+)*"
)
# These would turn round whatever follows them.
OVERRIDE = "[\u200f\u202a-\u202e\u2066-\u2069]"
EITHER = re.compile(f"{LETTER}|{OVERRIDE}")
# A tag, or an element whose content is not markup, and then the text up to the next.
PIECE = re.compile(r"(<(script|style|textarea|title|option|svg)\b.*?</\2>|<[^>]*>)([^<]*)", re.DOTALL)


def in_reading_order(html: str, *, for_print: bool = False) -> str:
    """WeasyPrint does not isolate a <bdi>, so in print Unicode's own marks do it."""
    if html.isascii() or not EITHER.search(html):
        return html
    number = "\u202a\\g<0>\u202c" if for_print else r'<bdi dir="ltr">\g<0></bdi>'
    closed = "\u200e\u202b{}\u202c\u200e" if for_print else "<bdi>{}</bdi>"

    def isolated(text: str) -> str:
        return RUN.sub(lambda run: closed.format(GROUPED.sub(number, run[0])), re.sub(OVERRIDE, "", text))

    return PIECE.sub(lambda piece: piece[1] + isolated(piece[3]), html)


def keep_reading_order(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            response.content = in_reading_order(response.content.decode())
        return response

    return middleware
