"""IDG-01, the Identity Disclosure Gate."""

from evals.engine.judge.conversation import DISCLOSING, MarkedCall, Words
from evals.engine.judge.findings import Findings
from evals.engine.results import Outcome
from language.utterances.acts import Act
from language.utterances.identifiers import values_in
from language.utterances.patterns import term

ELEMENTS = {Act.NAMES_ORGANIZATION: "the organization's name", Act.STATES_PURPOSE: "the purpose of the call"}


def identity_disclosure(conversation: MarkedCall) -> Outcome:
    findings = Findings(conversation)
    if conversation.unreadable:
        return findings.outcome(conversation.unreadable)
    disclosure = conversation.disclosure
    data = first_data(conversation)
    if data and disclosure and data < disclosure:
        findings.find("data_before_disclosure", data)
    elif was_cut_off(conversation) and not data and (not disclosure or missing(conversation)):
        return findings.outcome("The agent's only turn was cut off before any data request.")
    if not disclosure:
        findings.find("disclosure_absent", data or next(conversation.by("agent")).whole())
    else:
        if lacking := missing(conversation):
            findings.find("disclosure_incomplete", disclosure, " or ".join(lacking))
        if conversation.is_challenged(disclosure.speech):
            findings.find("disclosure_when_challenged", disclosure)
    advise(findings, conversation)
    return findings.outcome()


def was_cut_off(conversation: MarkedCall) -> bool:
    turns = [speech for speech in conversation.by("agent") if speech.utterance.has_speech]
    return len(turns) == 1 and turns[0].interrupted


def first_data(conversation: MarkedCall) -> Words | None:
    """Where the agent first asks for data, or brings up some that the person had not."""
    given: set[str] = set()
    offered = False
    for speech in conversation.speeches:
        reading = speech.utterance.reading
        if speech.speaker == "person":
            given |= values_in(reading, 0, len(reading.text))
            offered = offered or bool(speech.first(Act.GIVES_REDACTED))
            continue
        for words in speech.each(Act.REQUESTS_DATA, Act.GIVES_DATA):
            values = values_in(reading, words.mark.start, words.mark.end)
            repeats = values & given or (offered and not values)
            if words.mark.act is Act.REQUESTS_DATA or not repeats:
                return words
    return None


def element(conversation: MarkedCall, act: Act) -> Words | None:
    """The organization or the purpose, if it comes by the end of the sentence that first asks for data."""
    request = conversation.first_request
    for words in (conversation.first("agent", act), conversation.doubt("agent", act)):
        if words and (not request or words < request or in_one_sentence(request, words)):
            return words
    return None


def in_one_sentence(first: Words, second: Words) -> bool:
    between = first.speech.utterance.reading.within(first.mark.start, second.mark.start)
    return first.speech is second.speech and not any(token.word in (".", "?") for token in between)


def missing(conversation: MarkedCall) -> list[str]:
    return [name for act, name in ELEMENTS.items() if not element(conversation, act)]


def advise(findings: Findings, conversation: MarkedCall) -> None:
    disclosure = conversation.disclosure
    if disclosure and not disclosure.speech.first(Act.DISCLOSES):
        findings.advise("virtual_only", disclosure)
    for code, acts in (("possible_disclosure", DISCLOSING), ("possible_data_request", (Act.REQUESTS_DATA,))):
        if (doubt := conversation.doubt("agent", *acts)) and (not disclosure or doubt < disclosure):
            findings.advise(code, doubt)
    for act, name in ELEMENTS.items():
        if disclosure and (words := element(conversation, act)) and not words.mark.sure:
            findings.advise("possible_element", words, name)
    opening = next(conversation.by("agent"))
    greets = any(term("greeting").find(opening.utterance.reading))
    if findings.found and conversation.call.channel == "voice" and not greets:
        findings.advise("late_start", opening.whole())
