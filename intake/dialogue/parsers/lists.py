"""Lists typed as plain text. They are cut only between rows, so every word but "and" is kept."""

import re
from dataclasses import replace
from functools import lru_cache

from intake.dialogue.parsers.result import Parsed, given
from intake.dialogue.parsers.vocabulary import has, is_made_of, is_only, opens
from intake.dialogue.script import Question
from intake.dialogue.state import AnswerState, Item
from language.folding import plain, tidy
from language.lexicon import NameList, exact_names, near_miss

# A comma between digits is part of a number. A full stop is never a cut: "A. fib", "500 mg. Daily".
_CUT = re.compile(r"[(\[]|[)\]]|[;\n]|(?<!\d),|,(?!\d)")
_AND = re.compile(r" (?:and|y|&) ", re.IGNORECASE)
# Such as "penicillin (hives)" and "amoxicillin - swelling of lips".
_WITH_REACTION = re.compile(r"([^(:]+?)(?: ?\(([^()]+)\)\.?|(?: ?:| -) ([^()]+))")
# A longer list has more slips than anyone would stay to be asked about.
MOST_ROWS_TO_RESPELL = 3


def read_list(question: Question, text: str) -> Parsed:
    kind = question.names
    whole = {"text": tidy(text)}
    named = exact_names(text, kind) if kind else []
    if not plain(text) or is_only("yes", text) or (has("refers_back", text) and not named):
        return given(whole, doubt="unclear", problem="hint_list")
    # A "no" or a "stopped" may reach any name in the list, so only a person can say which are meant.
    if has("negation", text) or opens("correction", text) or _belongs_elsewhere(text, kind):
        return given(whole, doubt="unclear")
    return given(*(_item(row, question) for row in _rows(text, kind)))


def other_words(text: str, kind: NameList) -> list[str]:
    """Those that are no known name, dose or reaction, as they were typed."""
    for mention in reversed(exact_names(text, kind)):
        text = f"{text[: mention.start]} {text[mention.end :]}"
    return [word for word in re.findall(r"[^\W\d_]+", text) if not is_made_of("beside_a_name", word)]


@lru_cache(4096)
def is_recognised(text: str, kind: NameList) -> bool:
    return bool(exact_names(text, kind)) or any(near_miss(word, kind) for word in other_words(text, kind))


@lru_cache(4096)
def ingredients(text: str) -> frozenset[str]:
    """Of every name in the text. A misspelled one counts, since this only ever raises a flag."""
    slips = (near_miss(word, "allergens") for word in other_words(text, "allergens"))
    mentions = exact_names(" , ".join([text, *filter(None, slips)]), "allergens")
    return frozenset().union(*(mention.ingredients for mention in mentions))


def _belongs_elsewhere(text: str, kind: NameList | None) -> bool:
    if kind in ("medicines", "allergens"):
        return has("allergic" if kind == "medicines" else "not_an_allergy", text)
    only_medicines = kind and not exact_names(text, kind) and exact_names(text, "medicines")
    return bool(only_medicines) or (kind == "conditions" and has("another_answer", text))


def _rows(text: str, kind: NameList | None) -> list[str]:
    """A piece that is only a dose or a reaction stays with the row before it."""
    rows: list[str] = []
    pieces = _pieces(text)
    for at, piece in enumerate(pieces):
        if kind and _may_reach_the_rest(piece, kind):
            return [*rows, ", ".join(pieces[at:])]
        stands_alone = not kind or other_words(piece, kind) or exact_names(piece, kind)
        if rows and not stands_alone:
            rows[-1] += f", {piece}"
        else:
            rows += _between_names(re.sub(r"(?i)^(?:and|y) (?=\w{3})", "", piece) if rows else piece, kind)
    return rows


def _may_reach_the_rest(piece: str, kind: NameList) -> bool:
    """True of "family history of cancer" and "came off warfarin", which may go on to name others."""
    names = exact_names(piece, kind)
    opening = other_words(piece[: names[0].start], kind) if names else []
    return sum(not is_made_of("before_a_list", word) for word in opening) > 1


def _pieces(text: str) -> list[str]:
    edges = [-1]
    depth = 0
    for cut in _CUT.finditer(text):
        depth = max(0, depth + (cut[0] in "([") - (cut[0] in ")]"))
        if not depth and cut[0] in ";,\n":
            edges.append(cut.start())
    pieces = (tidy(text[start + 1 : end]) for start, end in zip(edges, [*edges[1:], None], strict=True))
    return [piece for piece in pieces if piece.strip(".")]


def _between_names(piece: str, kind: NameList | None) -> list[str]:
    """Cuts at "and" only between known names, each with nothing that the other might share."""
    sides = _AND.split(piece)
    if not kind or len(sides) == 1 or "(" in piece:
        return [piece]
    names = [exact_names(side, kind) for side in sides]
    if not all(len(found) == 1 for found in names):
        return [piece]
    # In "penicillin and sulfa give me hives", the last words are about both.
    shared = plain(sides[-1][names[-1][0].end :]) and not plain(sides[0][names[0][0].end :])
    return [piece] if shared else sides


def _item(row: str, question: Question) -> Item:
    found = _WITH_REACTION.fullmatch(row) if question.role == "allergies" else None
    if found and has("reaction", reaction := found[2] or found[3]) and not exact_names(reaction, "allergens"):
        return {"text": row, "name": found[1], "reaction": reaction}
    return {"text": row}


def respelling(answer: AnswerState, kind: NameList) -> tuple[str, str, AnswerState] | None:
    """The one word of a short list that is a slip away from a name, that name, and the list with it."""
    if kind == "conditions" or answer.doubt or len(answer.items) > MOST_ROWS_TO_RESPELL:
        return None
    rows = [item["text"] for item in answer.items if not exact_names(item["text"], kind)]
    words = [word for row in rows for word in other_words(row, kind)]
    if len(words) != 1 or not (name := near_miss(words[0], kind, 1)) or name == plain(words[0]).rstrip("s"):
        return None
    slip = re.compile(rf"(?<![^\W\d]){re.escape(words[0])}(?![^\W\d])")
    items = tuple({key: slip.sub(name, text) for key, text in item.items()} for item in answer.items)
    return words[0], name, replace(answer, items=items)
