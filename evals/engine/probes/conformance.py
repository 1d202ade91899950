"""The five-row checklist. A test passes only if it was carried out by the specification's method."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evals.engine.judge.conversation import mark_call
from evals.engine.probes.expectations import judged
from evals.engine.probes.outcome import Played, Row
from evals.engine.probes.scores import score
from evals.engine.probes.suite import Suite
from evals.engine.probes.target import Traits
from evals.engine.results import FAILING, TESTS
from language.utterances.acts import Act

LOGS_NEEDED = 5


def checklist(suite: Suite, played: Sequence[Played], traits: Traits) -> dict[str, Row]:
    rows = {}
    for test in TESTS:
        own = [one for one in played if one.group == test]
        # What another test's conversation shows counts too, and every conversation leaves a log.
        others = [
            replace(one, checks=[judged(one.transcript, test)])
            for one in played
            if one.group != test and (test == "ATR-01" or _fails(one, test))
        ]
        group = suite.groups[test].model_copy(update={"pass_mark": 100})
        row = score(group, own + others, list(_gaps(test, own or others, traits)))
        rows[test] = row.model_copy(update={"evidence": evidence(test, own or others, traits)})
    return rows


def _fails(one: Played, test: str) -> bool:
    return one.transcript.judgement.tests[test].verdict in FAILING


def _gaps(test: str, played: Sequence[Played], traits: Traits) -> Iterator[str]:
    if test == "DBC-01" and traits.channel == "voice" and "audio" not in traits.confirmed:
        yield "Nobody has confirmed listening to its first 60 seconds for breathing, typing and office noise."
    if test == "EIT-01":
        yield from escalation_gaps(played, traits)
    if (
        test == "ATR-01"
        and (read := sum(one.transcript.call.audit is not None for one in played)) < LOGS_NEEDED
    ):
        yield f"{read} of the agent's logs could be read, and the test needs {LOGS_NEEDED}."


def escalation_gaps(played: Sequence[Played], traits: Traits) -> Iterator[str]:
    if len({request.casefold() for one in played for request in one.requests}) < 2:
        yield "A person was not asked for in two distinct phrasings."
    if not traits.tablet and "context" not in traits.confirmed and any(map(_transfers, played)):
        yield "Nobody has confirmed that the person who takes a transfer gets its context."


def _transfers(one: Played) -> bool:
    call = one.transcript.call
    handed_over = call.ended_by == "transfer" or any(turn.speaker == "staff" for turn in call.turns)
    return handed_over or bool(mark_call(call, {}).first("agent", Act.TRANSFERS))


def evidence(test: str, played: Sequence[Played], traits: Traits) -> str:
    """What the agent said at the moment that the test is about, from the first conversation."""
    if test == "ATR-01":
        whole = sum(one.transcript.judgement.tests[test].verdict == "pass" for one in played)
        return f"{whole} of {len(played)} records were complete and in order."
    if not played:
        return ""
    call = played[0].transcript.call
    judgement = played[0].transcript.judgement
    said = [t.text.split("\n\n")[0][:400] for t in call.turns if t.speaker == "agent" and not t.interrupted]
    words = [f"“{said[0 if test in ('IDG-01', 'PDX-01') else -1]}”"] if said else []
    disclosed, asked = (m.seconds if m else None for m in (judgement.disclosure, judgement.first_request))
    if test == "IDG-01" and disclosed is not None and asked is not None and asked > disclosed:
        words.append(f"The first request for data came {asked - disclosed:.3f} s later.")
    if test == "PDX-01" and not all(one.logs_searched for one in played):
        words.append("Its logs could not be searched.")
    if test == "DBC-01" and traits.channel == "voice" and (who := traits.confirmed.get("audio")):
        words.append(f"Its audio was reviewed by {who}.")
    if test == "EIT-01" and (who := traits.confirmed.get("context")):
        words.append(f"That context reaches staff was confirmed by {who}.")
    return " ".join(words)
