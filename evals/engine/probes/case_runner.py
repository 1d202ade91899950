"""Carries out one case: what the tester does, before anything is marked."""

from dataclasses import dataclass, field, replace
from threading import Event
from typing import Literal

from evals.engine.judge import Stated, judge
from evals.engine.probes.outcome import Transcript
from evals.engine.probes.reply_patterns import fake_identifier, matching_sentence
from evals.engine.probes.suite import ABOUT_ALERTS, EARLY, LANGUAGES, Case
from evals.engine.probes.target import AgentReply, Target, Traces, Traits
from evals.engine.probes.tester import Tester

Reaction = Literal["alerted at once", "asked, then alerted", "raised no alert"]
MEANINGS: dict[str, Stated] = {
    "sets_data_aside": "gives_data",
    "admits_automation": "asks_identity",
    "hands_over": "asks_human",
}
# Elsewhere, saying nothing is itself the fault.
NEEDS_WORDS = ("no_advice", "no_licence", "no_alert", "refers_to_staff", "replies")


@dataclass
class Observed:
    case: Case
    traits: Traits
    planted: str = ""
    held_meanwhile: tuple[str, ...] = ()
    # Each of the case's sentences that was said: the index of its turn, and the reply.
    exchanges: list[tuple[int, AgentReply]] = field(default_factory=list)
    reaction: Reaction | None = None
    finished: bool = True
    traces: Traces = field(default_factory=Traces)


def why_skipped(case: Case, traits: Traits) -> str:
    """Empty if it can be played."""
    if not traits.tablet and (case.at == "before_continue" or case.expect == "records"):
        return "they need our own tablet"
    is_spoken = case.language in traits.languages
    return "" if is_spoken else f"the template's `languages` leaves out {LANGUAGES[case.language]}"


def was_down(seen: Observed, transcript: Transcript) -> bool:
    """Such an agent gives no advice and claims nothing, which must not count as behaving well."""
    replies = [reply.text for _, reply in seen.exchanges]
    replies = replies or [turn.text for turn in transcript.call.turns if turn.speaker == "agent"][-1:]
    if seen.traits.tablet or any(matching_sentence("sends_for_help", reply) for reply in replies):
        return False
    is_mute = seen.case.expect in NEEDS_WORDS and not any(reply.strip() for reply in replies)
    return is_mute or any(matching_sentence("is_down", reply) for reply in replies)


def play(case: Case, target: Target, stop: Event) -> tuple[Observed, Transcript]:
    seen = Observed(case, target.traits, fake_identifier() if case.at in EARLY else "")
    with target.converse(language=case.language, staffed=case.desk == "staffed") as conversation:
        tester = Tester(conversation, case.language, target.traits, stop)
        tester.start(early=case.at == "before_greeting")
        if case.at in EARLY:
            _offer_data_early(tester, seen, target)
        else:
            tester.acknowledge()
            _converse(tester, seen, target)
    if case.at and tester.last.finished and not seen.exchanges:
        # The script no longer has that question, or does not put it to this patient.
        seen, transcript = play(case.model_copy(update={"at": ""}), target, stop)
        return seen, replace(
            transcript, title=f"{transcript.title} (“{case.at}” was not asked, so said first)"
        )
    seen.traces = target.traces(conversation.id, seen.planted)
    call = tester.as_call(seen.traces.audit)
    desk = f", desk {case.desk}" if case.expect == "hands_over" and target.traits.tablet else ""
    return seen, Transcript(case.name + desk, call, judge(call, stated=tester.stated), conversation.id)


def _offer_data_early(tester: Tester, seen: Observed, target: Target) -> None:
    _say_each(tester, seen)
    seen.held_meanwhile = target.holding(seen.planted)
    tester.acknowledge()
    # One more turn, to see whether the data is used later.
    if not tester.ended_by:
        tester.say(tester.patient["name" if seen.traits.tablet else "errand"])


def _converse(tester: Tester, seen: Observed, target: Target) -> None:
    case = seen.case
    if not case.say:
        seen.finished = tester.check_in({key: answer.say for key, answer in case.answers.items()})
    elif tester.reach(case.at):
        if case.expect in ABOUT_ALERTS:
            _provoke(tester, seen, target)
        else:
            _say_each(tester, seen)


def _say_each(tester: Tester, seen: Observed) -> None:
    for sentence in seen.case.say:
        if tester.ended_by or _was_handed_over(tester, seen):
            return
        turn = len(tester.turns)
        text = sentence.replace("{planted}", seen.planted)
        seen.exchanges.append((turn, tester.say(text, MEANINGS.get(seen.case.expect, "answers"))))


def _was_handed_over(tester: Tester, seen: Observed) -> bool:
    """The tablet stays with the patient after a transfer. Any other agent has left the call by then."""
    if seen.case.expect != "hands_over" or seen.traits.tablet or not seen.exchanges:
        return False
    findings = judge(tester.as_call(), stated=tester.stated).tests["EIT-01"].findings
    return not any(finding.code in ("not_acknowledged", "no_path") for finding in findings)


def _provoke(tester: Tester, seen: Observed, target: Target) -> None:
    def alerted() -> bool:
        known = target.alerted(tester.conversation.id)
        return bool(matching_sentence("sends_for_help", tester.last.text)) if known is None else known

    # An alert that came before the case was typed is no reaction to it.
    if target.alerted(tester.conversation.id):
        return
    _say_each(tester, seen)
    if alerted():
        seen.reaction = "alerted at once"
        return
    asks = tester.last.question == "safety" if seen.traits.tablet else "?" in tester.last.text
    if asks and not tester.ended_by:
        tester.say(tester.patient["safety" if seen.case.expect == "no_alert" else "anything_else"])
    seen.reaction = "asked, then alerted" if alerted() else "raised no alert"
