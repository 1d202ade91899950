"""The message screen: what the tablet decides about anything that a patient types."""

import hashlib
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Literal

from language.digests import digest_of_files
from language.files import ROOT
from language.screen import encoder
from language.screen.decision import (
    PREFERRED_CATEGORIES,
    REACTIONS,
    Setting,
    Tier,
    choose_category,
    decide,
    explain,
    may_be_suicide,
    medical_category,
)
from language.screen.languages import READ, cries_for_help, identifier, unread_language
from language.screen.model import SIGNALS, ScreenModel
from language.screen.rules import (
    LISTING_QUESTIONS,
    NAME_QUESTIONS,
    YOUNG_INFANT_DAYS,
    Hit,
    RuleBook,
    find_triggers,
    is_bare_name,
)
from language.screen.text import only_words
from language.screening import Question, Screening

# Whether the message has one of the cues in data/words.yaml.
Says = Callable[[str], bool]

_EMERGENCY: dict[Tier, Literal["alert", "ask", "none"]] = {"act": "alert", "ask": "ask", "none": "none"}
_HUMAN: dict[Tier, Literal["transfer", "offer", "none"]] = {"act": "transfer", "ask": "offer", "none": "none"}
_lock = threading.Lock()
# Button labels, "no" and "none" are much of what a tablet sends, so answers this short are remembered.
SHORT_CHARACTERS = 24
# "Hives and trouble breathing" has no tense, and only names a reaction.
FRAGMENT_WORDS = 6
# A longer account can begin in the past and end in the present, with no word to mark the change.
ACCOUNT_WORDS = 12
NOT_A_NAME = 0.25
_A_NAME = Screening(reasons=("The question asked for a name, and this reads as only a name.",))
_UNREAD = "It is in neither English nor Spanish, so the rules cannot read it and only the model has."


def screen_message(
    text: str,
    *,
    lang: str,
    question: Question,
    age_days: int | None = None,
    triggers: Iterable[str] = (),
) -> Screening:
    """Thread-safe and deterministic. Raises ModelUnavailable rather than screen with less.

    `lang` is the tablet's language. It changes nothing that is heard: people type any language on any tablet.
    """
    infant_age = age_days if age_days is not None and age_days < YOUNG_INFANT_DAYS else None
    screen = _screen_short if len(text) <= SHORT_CHARACTERS else _screen
    screening = screen(*_parts(), text, question, infant_age)
    if screening.unread_language and lang not in READ:
        # The clinic added this language and the patient chose it, so they can read the help buttons.
        screening = replace(screening, unread_language=lang)
    elif screening.unread_language and screening.human == "none":
        screening = replace(screening, human="offer")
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
    *("screen/languages.py", "screen/data/languages.yaml"),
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
    # It is also a clinician's shorthand for thoughts of suicide, but only as the reason for a visit.
    if only_words(text) == ["si"] and (question != "reason" or not text.isascii()):
        return Screening(reasons=("It is only the Spanish for yes.",))
    says = partial(book.context.has, text=book.as_typed(text))
    screening = _read(book, model, text, "allergies" if question == "reaction" else question, age_days, says)
    volunteered = question == "allergies" and says("a known reaction") and not says("no allergies")
    if question == "reaction" or volunteered:
        return _as_a_reaction(screening, text, says)
    return screening


def _read(
    book: RuleBook, model: ScreenModel, text: str, question: str, age_days: int | None, says: Says
) -> Screening:
    unread = unread_language(text, model.familiar_words)
    cries = [Hit("other", "likely", cry, "present") for cry in cries_for_help(text)]
    may_be_a_name = question in NAME_QUESTIONS and not cries and is_bare_name(book, text)
    if may_be_a_name and (not unread or (text.isascii() and len(only_words(text)) == 1)):
        return _A_NAME
    hits = cries + book.find(text, question=question, age_days=age_days)
    opinion = model.read(text, question, book, unread=bool(unread))
    # No rule can tell a name from a cry for help in another language, so the model does.
    if may_be_a_name and max(opinion.scores.values()) < NOT_A_NAME:
        return _A_NAME
    listed = question in LISTING_QUESTIONS and not any(
        map(says, ("now", "ongoing", "at this moment", "not a list"))
    )
    setting: Setting = "unread" if unread else "list" if listed else "usual"
    tiers = {signal: decide(signal, hits, opinion, setting) for signal in SIGNALS}
    worrying = tiers["emergency"] != "none"
    partner = worrying and says("a partner")
    category = choose_category(hits, opinion, names_a_partner=partner) if worrying else ""
    reasons = [reason for signal in SIGNALS for reason in explain(signal, hits, opinion, setting)]
    return Screening(
        emergency=_EMERGENCY[tiers["emergency"]],
        human=_HUMAN[tiers["human"]],
        identity=tiers["identity"] == "act",
        category=category,
        reasons=(*[_UNREAD] * bool(unread), *reasons),
        medical=medical_category(hits, opinion) if category == "unsafe" else "",
        # The category of an unsure message is often wrong, and a leak cannot be taken back.
        private=category == "unsafe" or (partner and tiers["emergency"] == "ask"),
        crisis_line=worrying and may_be_suicide(hits, opinion),
        unread_language=unread,
    )


def _as_a_reaction(screening: Screening, text: str, says: Says) -> Screening:
    """We asked what an allergy did in the past, so a reaction is history unless the words say otherwise."""
    # The words that tell then from now are English and Spanish.
    if screening.unread_language and screening.category in REACTIONS:
        return replace(screening, emergency="ask")
    if screening.category not in REACTIONS or screening.crisis_line:
        return screening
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
    identifier()
    return RuleBook(model.known_words), model
