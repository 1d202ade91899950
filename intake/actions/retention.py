"""Removes what patients said and who they were. A visit's times, outcomes and consent stay."""

from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from intake.dialogue.state import State
from intake.models import Answer, Appointment, Consent, Correction, Escalation, Flag, Message, Visit

REMOVED = "(Removed after the retention period.)"


@transaction.atomic
def remove_visit_text(visits: list[UUID]) -> None:
    # The assistant's messages go too, since it reads answers back.
    Message.objects.filter(visit__in=visits).update(text=REMOVED, shown_text="")
    Answer.objects.filter(visit__in=visits).update(items=[{"text": REMOVED}], words="", private_words="")
    Correction.objects.filter(visit__in=visits).update(before={}, consent=None)
    Flag.objects.filter(visit__in=visits, settled_at=None).delete()
    Flag.objects.filter(visit__in=visits).update(detail="", words="", old_value="", new_value="")
    Escalation.objects.filter(visit__in=visits).update(words="")
    patient = Visit.objects.filter(pk=OuterRef("visit")).values("patient_name")
    Consent.objects.filter(visit__in=visits).update(patient_name=Subquery(patient))
    Visit.objects.filter(pk__in=visits).update(
        state=State(finished=True).model_dump(mode="json"),
        prompt={},
        patient_name="",
        search_name="",
        date_of_birth=None,
        appointment=None,
        text_removed_at=timezone.now(),
    )


def remove_appointments(appointments: list[int]) -> None:
    Appointment.objects.filter(pk__in=appointments).delete()
