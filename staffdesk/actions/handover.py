"""Calling a patient in, sending their check-in to the FHIR server, and marking it entered."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from clinic.actions.notices import notify
from clinic.auth.credentials import keyed_digest
from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.realtime.wakeups import queue_after_commit
from intake.actions.visits import mark_in_chart
from intake.models import Visit
from intake.queries import visits_for
from staffdesk.chart.bundle import bundle_of
from staffdesk.chart.record import why_no_export
from staffdesk.chart.server import NO_SERVER, NotConnected, TryLater, send_bundle
from staffdesk.models import Delivery, DeskSettings, Handover

RETRY_MINUTES = (0.5, 1, 2, 5, 15, 60, 180)
CLAIM_LIFE = timedelta(minutes=3)


def mark_called_in(*, visit: Visit, by: Person) -> Handover:
    with acting(by, *FRONT_DESK):
        handover = Handover.objects.get_or_create(visit=_lock(visit, by))[0]
        if not handover.called_in_at:
            handover.called_in_by = by
            handover.called_in_at = timezone.now()
            handover.save()
    return handover


def mark_left(*, visit: Visit, by: Person) -> None:
    with acting(by, *FRONT_DESK):
        handover = Handover.objects.get_or_create(visit=_lock(visit, by))[0]
        if not (handover.called_in_at or handover.left_at):
            handover.left_at = timezone.now()
            handover.save()


def put_back_in_waiting(*, visit: Visit, by: Person) -> None:
    with acting(by, *FRONT_DESK):
        for handover in Handover.objects.filter(visit=_lock(visit, by)):
            handover.called_in_by = handover.called_in_at = handover.left_at = None
            handover.save()


def unmark_entered(*, visit: Visit, by: Person) -> None:
    with acting(by, *FRONT_DESK):
        visit = _lock(visit, by)
        mark_in_chart(visit=visit, in_chart=False)
        for handover in Handover.objects.filter(visit=visit):
            handover.entered_by = None
            handover.entered_at = None
            handover.nothing_to_enter = False
            handover.save()


def mark_entered(*, visit: Visit, nothing_to_enter: bool = False, by: Person) -> Handover:
    with acting(by, *FRONT_DESK):
        visit = _lock(visit, by)
        if not visit.ended_at:
            raise Refused("The patient is still checking in, so the answers may change.")
        if nothing_to_enter and visit.end_reason == "completed":
            raise Refused("This check-in was finished, so its answers belong in the chart.")
        handover = Handover.objects.get_or_create(visit=visit)[0]
        if not visit.in_chart:
            if visit.flags.filter(settled_at=None, bears_on_safety=True).exists():
                raise Refused("Check this visit's safety flags first, so that a wrong answer is not entered.")
            handover.nothing_to_enter = nothing_to_enter
            mark_in_chart(visit=visit)
            handover.entered_by = by
            handover.entered_at = timezone.now()
            handover.save()
    return handover


def send_to_chart(*, visit: Visit, by: Person) -> Delivery:
    with acting(by, *FRONT_DESK):
        visit = _lock(visit, by)
        if reason := why_no_export(visit):
            raise Refused(reason)
        if not DeskSettings.current().fhir_url:
            raise Refused(NO_SERVER)
        if visit.flags.filter(settled_at=None).exists():
            raise Refused("Check this visit's flagged fields first: what is sent cannot be taken back.")
        waiting = visit.deliveries.filter(status=Delivery.Status.WAITING).first()
        queue_after_commit("staffdesk.tasks.send_to_chart")
        return waiting or Delivery.objects.create(visit=visit, requested_by=by, due_at=timezone.now())


def send_due_deliveries() -> None:
    while delivery := Delivery.objects.filter(due_at__lte=timezone.now()).order_by("attempts", "id").first():
        delivery.attempts += 1
        unclaimed = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
        if unclaimed.update(due_at=timezone.now() + CLAIM_LIFE, attempts=delivery.attempts):
            _deliver(delivery)
            delivery.save()


def _deliver(delivery: Delivery) -> None:
    try:
        _send(delivery)
    except (TryLater, Refused) as failure:
        delivery.problem = str(failure)
        if isinstance(failure, TryLater) and delivery.attempts <= len(RETRY_MINUTES):
            delivery.due_at = timezone.now() + timedelta(minutes=RETRY_MINUTES[delivery.attempts - 1])
            return
        delivery.status = Delivery.Status.FAILED
        delivery.due_at = None
        text = f"A visit did not reach the chart. {failure}"
        link = reverse("visit", args=[delivery.visit_id])
        notify(key=f"delivery.{delivery.pk}", people=[delivery.requested_by], text=text, link=link)
    else:
        delivery.status = Delivery.Status.SENT
        delivery.due_at = None
        delivery.problem = ""
        delivery.sent_at = timezone.now()


def _send(delivery: Delivery) -> None:
    bundle = bundle_of(delivery.visit)
    places = dict[str, str]()
    patient = keyed_digest(bundle["entry"][0]["request"]["ifNoneExist"])
    if delivery.visit.deliveries.exclude(sent_as__in=["", patient]).exists():
        raise Refused(
            "It was sent before under another record number, or none, so sending it again would split it "
            "between two patients. Move it in the chart yourself."
        )
    earlier = delivery.sent_as
    delivery.sent_as = patient
    delivery.save(update_fields=["sent_as"])
    try:
        send_bundle(bundle, places)
    except (NotConnected, Refused):
        delivery.sent_as = patient if places else earlier
        raise


def _lock(visit: Visit, by: Person) -> Visit:
    return visits_for(by).select_for_update(of=["self"]).get(pk=visit.pk)
