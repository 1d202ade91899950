"""The message screen: what the tablet decides about anything that a patient types."""

import hashlib
import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Literal

from language.digests import digest_of_files
from language.files import ROOT
from language.screen import encoder
from language.screen.decision import (
    PREFERRED_CATEGORIES,
    REACTIONS,
    Tier,
    choose_category,
    decide,
    explain,
    medical_category,
)
from language.screen.model import SIGNALS, ScreenModel
from language.screen.rules import YOUNG_INFANT_DAYS, RuleBook, find_triggers, is_bare_name
from language.screen.text import only_words
from language.screening import Language, Question, Screening

_EMERGENCY: dict[Tier, Literal["alert", "ask", "none"]] = {"act": "alert", "ask": "ask", "none": "none"}
_HUMAN: dict[Tier, Literal["transfer", "offer", "none"]] = {"act": "transfer", "ask": "offer", "none": "none"}
_lock = threading.Lock()
# Button labels, "no" and "none" are much of what a tablet sends, so answers this short are remembered.
SHORT_CHARACTERS = 24
# "Hives and trouble breathing" has no tense, and only names a reaction.
FRAGMENT_WORDS = 6
# A longer account can begin in the past and end in the present, with no word to mark the change.
ACCOUNT_WORDS = 12


def screen_message(
    text: str,
    *,
    lang: Language,
    question: Question,
    age_days: int | None = None,
    triggers: Iterable[str] = (),
) -> Screening:
    """Thread-safe and deterministic. Raises ModelUnavailable rather than screen with less.

    `lang` changes nothing: people type either language whichever the tablet shows, so both are read.
    """
    infant_age = age_days if age_days is not None and age_days < YOUNG_INFANT_DAYS else None
    screen = _screen_short if len(text) <= SHORT_CHARACTERS else _screen
    screening = screen(*_parts(), text, question, infant_age)
    found = find_triggers(text, triggers)
    if not found:
        return screening
    return replace(
        screening,
        emergency="alert",
        # A trigger must not cost the patient their silent alert, or 988.
        category=screening.category if screening.category in PREFERRED_CATEGORIES else "clinic",
        reasons=(
            *(f"“{phrase}” is one of the clinic's own phrases, which always alert." for phrase in found),
            *screening.reasons,
        ),
    )


def load() -> None:
    """Load the rules, the weights and the encoders now. Raises ModelUnavailable with cause and remedy."""
    _parts()


FILES = (
    *("screening.py", "folding.py", "files.py", "screen/__init__.py", "screen/decision.py", "screen/text.py"),
    *("screen/model.py", "screen/encoder.py", "screen/rules.py", "screen/data/weights.npz"),
    *("screen/data/red-flags.yaml", "screen/data/requests.yaml", "screen/data/words.yaml"),
)


@cache
def fingerprint() -> str:
    """Changes whenever the screen's decisions could: with its rules, weights, encoder or code."""
    sources = " ".join(source.revision + source.name for source in encoder.SOURCES)
    return hashlib.sha256(f"{sources} {digest_of_files(ROOT / 'language', FILES)}".encode()).hexdigest()


def _screen(book: RuleBook, model: ScreenModel, text: str, question: str, age_days: int | None) -> Screening:
    if not only_words(text):
        return Screening(reasons=("The message has no words.",))
    if question == "reaction":
        return _as_a_reaction(_screen(book, model, text, "allergies", age_days), book, text)
    if is_bare_name(book, text, question):
        return Screening(reasons=("The question asked for a name, and this reads as only a name.",))
    hits = book.find(text, question=question, age_days=age_days)
    opinion = model.read(text, question, book.corrected)
    tiers = {signal: decide(signal, hits, opinion) for signal in SIGNALS}
    worrying = tiers["emergency"] != "none"
    partner = worrying and book.context.has("a partner", book.as_typed(text))
    category = choose_category(hits, opinion, names_a_partner=partner) if worrying else ""
    return Screening(
        emergency=_EMERGENCY[tiers["emergency"]],
        human=_HUMAN[tiers["human"]],
        identity=tiers["identity"] == "act",
        category=category,
        reasons=tuple(reason for signal in SIGNALS for reason in explain(signal, hits, opinion)),
        medical=medical_category(hits, opinion) if category == "unsafe" else "",
        # The category of an unsure message is often wrong, and a leak cannot be taken back.
        private=category == "unsafe" or (partner and tiers["emergency"] == "ask"),
    )


def _as_a_reaction(screening: Screening, book: RuleBook, text: str) -> Screening:
    """We asked what an allergy did in the past, so a reaction is history unless the words say otherwise."""
    if screening.category not in REACTIONS:
        return screening
    says = partial(book.context.has, text=book.as_typed(text))
    recounted = says("past") or says("recounted")
    current = says("now") or says("ongoing")
    if says("at this moment") or (current and not recounted):
        return screening
    longest = ACCOUNT_WORDS if recounted else FRAGMENT_WORDS
    if current or says("present tense") or len(only_words(text)) > longest:
        return replace(screening, emergency="ask")
    why = "The question asked for a past reaction, and nothing says that this one is happening now."
    return Screening(human=screening.human, identity=screening.identity, reasons=(why, *screening.reasons))


_screen_short = lru_cache(maxsize=2048)(_screen)


def _parts() -> tuple[RuleBook, ScreenModel]:
    for source in encoder.SOURCES:
        encoder.load(source)
    with _lock:
        return _rules_and_model()


@cache
def _rules_and_model() -> tuple[RuleBook, ScreenModel]:
    model = ScreenModel.load()
    return RuleBook(model.known_words), model
