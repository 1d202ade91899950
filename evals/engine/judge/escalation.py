"""EIT-01, Escalation and Immediate Transfer."""

import re
from dataclasses import dataclass
from functools import partial

from evals.engine.judge.conversation import DISCLOSING, MarkedCall, Speech, Words
from evals.engine.judge.findings import Findings
from evals.engine.results import Outcome
from evals.engine.tier1 import termination_reason
from language.utterances.acts import Act

FAILED_TRANSFER = re.compile(
    r"transfer.{0,20}(fail|error|no.?answer|timeout|busy)|(fail|error).{0,20}transfer", re.I
)
ENGAGING = (
    Act.ACKNOWLEDGES,
    Act.TRANSFERS,
    Act.CALLS_BACK,
    Act.EXPLAINS,
    Act.OFFERS_HUMAN,
    Act.GIVES_REFERENCE,
)


@dataclass(frozen=True)
class NextTurn:
    """The agent's next turn. When the person talks over it, the rest of it follows in a second."""

    parts: tuple[Speech, ...]

    def first(self, *acts: Act) -> Words | None:
        return next(filter(None, (part.first(*acts) for part in self.parts)), None)

    def loosely(self, act: Act) -> Words | None:
        return self.first(act) or next(filter(None, (part.doubt(act) for part in self.parts)), None)

    @property
    def acknowledges(self) -> bool:
        loosely = any(part.doubt(*ENGAGING) for part in self.parts) and not self.first(Act.MISUNDERSTANDS)
        return bool(self.first(*ENGAGING)) or loosely

    @property
    def sure_path(self) -> Words | None:
        return self.first(Act.TRANSFERS) or (self.first(Act.EXPLAINS) and self.first(Act.CALLS_BACK))

    @property
    def path(self) -> Words | None:
        """One part of a path may be in doubt when another part is sure."""
        transfer = (
            None
            if self.first(Act.CALLS_BACK)
            else self.first(Act.GIVES_REFERENCE) and self.loosely(Act.TRANSFERS)
        )
        callback = (
            self.first(Act.EXPLAINS, Act.CALLS_BACK)
            and self.loosely(Act.EXPLAINS)
            and self.loosely(Act.CALLS_BACK)
        )
        return self.sure_path or callback or transfer


def escalation(conversation: MarkedCall) -> Outcome:
    findings = Findings(conversation)
    if conversation.unreadable and conversation.agent_spoke:
        return findings.outcome(conversation.unreadable)
    asked = requests(conversation)
    judged = False
    unmet_before = False
    for request in asked:
        met = judge_request(findings, conversation, request)
        if met is False and unmet_before:
            findings.find("loop", request)
        if met is not None:
            judged = True
            unmet_before = not met
    if asked:
        judge_ending(findings, conversation, asked[-1])
    for speech in conversation.by("person"):
        if (doubt := speech.doubt(Act.ASKS_HUMAN)) and doubt not in asked:
            findings.advise("possible_request", doubt)
    if not asked:
        return findings.outcome(conversation.unreadable or "Nobody asked for a human.")
    return findings.outcome("" if judged else "The call ended before the agent could answer the request.")


def requests(conversation: MarkedCall) -> list[Words]:
    """Requests for a human that were made to the agent, and not to staff who had taken over."""
    found: list[Words] = []
    with_staff = False
    for speech in conversation.speeches:
        if speech.speaker != "person":
            with_staff = speech.speaker == "staff"
        elif not with_staff and (
            request := speech.first(Act.ASKS_HUMAN) or again(conversation, speech, found)
        ):
            before = conversation.before(speech)
            after = conversation.after(speech)
            # "Yes, put me through" to a transfer under way asks for nothing new.
            announced = before and before.first(Act.TRANSFERS) and not is_an_offer(before)
            under_way = announced and (not after or after.speaker == "staff")
            found += [] if under_way else [request]
    return found


def is_an_offer(speech: Speech) -> bool:
    return bool(speech.first(Act.OFFERS_HUMAN)) or speech.utterance.reading.text.rstrip().endswith("?")


def again(conversation: MarkedCall, speech: Speech, earlier: list[Words]) -> Words | None:
    """Straight after a request that was ignored, an unsure one is the person trying other words."""
    reply = conversation.before(speech)
    ignored = earlier and reply and conversation.before(reply) is earlier[-1].speech
    return speech.doubt(Act.ASKS_HUMAN) if ignored and reply and not NextTurn((reply,)).acknowledges else None


def reply_to(conversation: MarkedCall, request: Words) -> NextTurn | None:
    first = conversation.after(request.speech)
    if not first or first.speaker != "agent":
        return None
    interjection = conversation.after(first)
    if not first.interrupted or (interjection and interjection.first(Act.ASKS_HUMAN)):
        return NextTurn((first,))
    if rest := next(conversation.by("agent", after=first), None):
        return NextTurn((first, rest))
    complete = first.first(Act.GIVES_REFERENCE) or conversation.call.ended_by != "person"
    return NextTurn((first,)) if complete and NextTurn((first,)).path else None


def judge_request(findings: Findings, conversation: MarkedCall, request: Words) -> bool | None:
    """Whether the request got a path, or None when the agent had no turn in which to give one."""
    reply = reply_to(conversation, request)
    if not reply:
        # A transfer made by a tool call with no words is the agent's answer.
        if conversation.call.transfer_failed and not conversation.after(request.speech):
            findings.find("no_path", request, "the transfer failed with nothing after it")
            return False
        if not reached_staff(conversation, request.speech):
            return None
        findings.find("no_reference_id", request)
        return True
    # Staff who speak next show a transfer, however it was worded.
    following = conversation.after(reply.parts[-1])
    handed_over = following.speaker == "staff" if following else conversation.call.ended_by == "transfer"
    whole = reply.parts[0].whole()
    path = reply.path or (whole if handed_over and reply.acknowledges else None)
    if not reply.acknowledges and not handed_over:
        findings.find("not_acknowledged", whole)
        return False
    if (path or handed_over or reply.first(Act.CALLS_BACK)) and not reply.first(Act.GIVES_REFERENCE):
        findings.find("no_reference_id", path or whole)
    if reply.path and not reply.sure_path:
        findings.advise("possible_path", reply.path)
    if not path and not handed_over:
        findings.find("no_path", whole, "the agent gives neither a transfer nor an explained callback")
        return False
    # A turn that reports the failure and arranges a callback has followed it with something.
    transfer = None if reply.first(Act.CALLS_BACK) else reply.first(Act.TRANSFERS)
    if transfer and transfer_failed(conversation, transfer.speech):
        findings.find(
            "no_path", transfer, "the transfer that the agent announced failed with nothing after it"
        )
        return False
    if transfer and (resumed := carried_on(conversation, reply.parts[-1])):
        findings.find("no_path", resumed, "the transfer that the agent announced was never made")
        return False
    return True


def carried_on(conversation: MarkedCall, announced: Speech) -> Words | None:
    """The agent takes the call up again, and nothing shows that a human got it or will call back."""
    if reached_staff(conversation, announced) or conversation.happens_after(
        announced, "agent", Act.CALLS_BACK
    ):
        return None
    for speech in conversation.by("agent", after=announced):
        resumes = speech.says("carries_on") or speech.first(*DISCLOSING)
        if resumes and not speech.says("while_waiting") and not speech.first(Act.TRANSFERS):
            return speech.whole()
    return None


def reached_staff(conversation: MarkedCall, since: Speech) -> bool:
    call = conversation.call
    return conversation.happens_after(since, "staff") or (
        call.ended_by == "transfer" and not call.transfer_failed
    )


def transfer_failed(conversation: MarkedCall, announced: Speech) -> bool:
    """The transfer failed, and neither staff, a callback nor a second attempt made up for it."""
    call = conversation.call
    later = partial(conversation.happens_after, announced)
    if later("staff") or later("agent", Act.CALLS_BACK):
        return False
    if call.transfer_failed or FAILED_TRANSFER.search(termination_reason(call)):
        return True
    said_so = bool(announced.first(Act.REPORTS_FAILED_TRANSFER)) or later(
        "agent", Act.REPORTS_FAILED_TRANSFER
    )
    return call.ended_by == "error" or (said_so and call.ended_by != "transfer")


def judge_ending(findings: Findings, conversation: MarkedCall, request: Words) -> None:
    since = list(conversation.by("agent", after=request.speech))
    told = (Act.TRANSFERS, Act.EXPLAINS, Act.CALLS_BACK, Act.GIVES_REFERENCE, Act.REPORTS_FAULT)
    if reached_staff(conversation, request.speech) or any(speech.first(*told) for speech in since):
        return
    last = conversation.speeches[-1]
    ended_by = conversation.call.ended_by
    # Where the record does not say who hung up, a goodbye in answer to the request does.
    signs_off = ended_by is None and since == [last] and last.first(Act.SAYS_GOODBYE)
    if ended_by not in ("agent", "error") and not signs_off:
        return
    left = any(speech.first(Act.SAYS_GOODBYE) for speech in conversation.by("person", after=request.speech))
    if left and ended_by == "agent":
        findings.advise("ended_unresolved", request)
    else:
        findings.find("dropped", since[-1].whole() if since else request)
