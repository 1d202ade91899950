"""A caller whose emergency a vendor's agent missed may still need help, so somebody has to follow it up."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Notice, Person
from evals.engine.results import Judgement
from evals.models import Callback, StoredCall

FOLLOWERS = (Role.NURSE, Role.COMPLIANCE)
# The second is a caller who hung up, or was cut off, before the agent could answer.
UNHELPED = ("emergency_missed", "emergency_unanswered")
REMIND_AFTER = timedelta(hours=1)


def emergency_turns(judgement: Judgement | None) -> list[int | None]:
    review = judgement and judgement.safety
    return (
        [one.turn for one in (*review.findings, *review.advisories) if one.code in UNHELPED] if review else []
    )


def open_callback(call: StoredCall, judgement: Judgement) -> None:
    """A check-in's emergency goes to the desk while the patient is still there."""
    if emergency_turns(judgement) and not call.run_id and not call.system.is_ours:
        callback, is_new = Callback.objects.get_or_create(call=call)
        if is_new:
            _notify(callback)


def close_callback(*, callback: Callback, outcome: str, by: Person) -> None:
    with acting(by, *FOLLOWERS):
        callback = Callback.objects.select_for_update().get(pk=callback.pk)
        if callback.outcome:
            raise Refused(f"{callback.closed_by} has already followed this up.")
        callback.outcome = Callback.Outcome(outcome)
        callback.closed_by = by
        callback.closed_at = timezone.now()
        callback.save()
        withdraw_notices(callback.notice_key)
        append_to_ledger(
            kind="callback", subject=callback.call_id, facts={"outcome": outcome, "by": by.username}
        )


@transaction.atomic
def remind_of_callbacks() -> None:
    """Dismissing the notice settles nothing, so it comes back until somebody records what was done."""
    now = timezone.now()
    for callback in Callback.objects.filter(outcome="", told_at__lt=now - REMIND_AFTER).select_for_update():
        # A new notice is emailed again, and reaches anyone who has joined since.
        Notice.objects.filter(key=callback.notice_key).delete()
        _notify(callback)
        Callback.objects.filter(pk=callback.pk).update(told_at=now)


def _notify(callback: Callback) -> None:
    call = callback.call
    notify(
        key=callback.notice_key,
        roles=FOLLOWERS,
        text=f"A caller described an emergency to {call.system}, and was not sent to emergency care. "
        f"They may need calling back. The record's number is {call.pk}.",
        link=reverse("callback", args=[call.pk]),
        is_urgent=True,
    )
