from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.forms import BaseForm, model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from clinic.actions.locations import set_logoff, set_mail_server
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.mail import mail_url
from clinic.models import Clinic, Location, Person
from clinic.web.pages import refusals_on
from clinic.web.revisions import can_save, note_revision, require_current
from intake.models import Escalation
from staffdesk.actions import setup
from staffdesk.actions.faults import OUTSIDE, running_processes
from staffdesk.forms import ContactForm, FhirForm, LogoffForm, MailForm, StepForm
from staffdesk.models import Contact, DeskSettings, Fault, Heartbeat, PagerMessage, Step
from staffdesk.paging.routes import ALL_STAFF, Ladder, delivered_page

PROCESS_NAMES = {
    "paging": "Paging worker",
    "worker": "Background worker",
    "runs": "Test worker",
    "beat": "Scheduler",
}
EVERYWHERE = "Every location"
REPLACES = "What is saved is never shown again. Saving replaces all of it."


@for_roles(Role.ADMIN)
def overview(request: StaffRequest) -> HttpResponse:
    running = running_processes()
    context = {
        "steps": _ladder_rows(),
        "deliveries": [(location, delivered_page(location)) for location in Location.objects.all()],
        "outside_monitor": bool(settings.HEARTBEAT_URL),
        "last_ping": Heartbeat.objects.filter(process=OUTSIDE).first(),
        "contacts": Contact.objects.all(),
        "settings": DeskSettings.current(),
        "without_email": [person for person in Person.objects.filter(email="") if person.holds(*ALL_STAFF)],
        "without_hours": Location.objects.filter(hours=None),
        "processes": [(name, process in running) for process, name in PROCESS_NAMES.items()],
        "faults": Fault.objects.exclude(raised_at=None)[:8],
        "pages": PagerMessage.objects.all()[:15],
    }
    return render(request, "staffdesk/alerting.html", context)


def _ladder_rows() -> list[tuple[Step, str, str]]:
    """Each step, with where and for what it applies."""
    ladder = Ladder()
    locations = list(Location.objects.all())
    rows = [
        (step, str(step.location or EVERYWHERE), "Every alert" if step.includes_requests else "Emergencies")
        for step in ladder.steps
    ]
    for kind, label in (
        (Escalation.Kind.EMERGENCY, "Emergencies"),
        (Escalation.Kind.HUMAN, "Requests for a person"),
    ):
        built_in: dict[str, tuple[Step, list[str]]] = {}
        for location in locations:
            for step in ladder.steps_for(location.pk, kind):
                if not step.pk:
                    built_in.setdefault(str(step), (step, []))[1].append(location.name)
        for step, places in built_in.values():
            rows.append((step, EVERYWHERE if len(places) == len(locations) else ", ".join(places), label))
    return sorted(rows, key=lambda row: row[0].after_seconds)


@for_roles(Role.ADMIN)
def edit_step(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    step = get_object_or_404(Step, pk=pk) if pk else None
    if step and _removes(request, {"the step": model_to_dict(step)}):
        setup.remove_step(step=step, by=request.user)
        return _done(request, "The step is removed.")
    form = StepForm(request.POST or None, instance=step)
    if can_save(request, form):
        return _done(request, f"Saved: {setup.save_step(step=form.instance, by=request.user)}.")
    return _form(request, form, "A step of the ladder", removable=bool(step))


@for_roles(Role.ADMIN)
def edit_contact(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk) if pk else None
    if contact and _removes(request, {"the contact": model_to_dict(contact)}):
        setup.remove_contact(contact=contact, by=request.user)
        return _done(request, "The contact is removed.")
    form = ContactForm(request.POST or None, instance=contact)
    if can_save(request, form, _secret("Address", contact.address_saved_at if contact else None)):
        with refusals_on(form):
            setup.save_contact(
                contact=form.instance, address=form.cleaned_data["new_address"], by=request.user
            )
            return _done(request, f"{form.instance} is saved. Send a test to be sure that it arrives.")
    lead = "Leave the address empty to keep the saved one." if contact else ""
    return _form(request, form, "A contact", lead, removable=bool(contact))


@for_roles(Role.ADMIN)
@require_POST
def trial(request: StaffRequest, pk: int | None = None) -> HttpResponse:
    page = setup.send_trial(to=get_object_or_404(Contact, pk=pk) if pk else request.user, by=request.user)
    return _done(request, f"A test for {page.recipient} is queued. Its result appears under Latest messages.")


@for_roles(Role.ADMIN)
def mail_server(request: StaffRequest) -> HttpResponse:
    saved = _secret("Mail server", Clinic.objects.get().mail_saved_at)
    if _removes(request, saved):
        set_mail_server(url="", by=request.user)
        return _done(request, "Email is off.")
    form = MailForm(request.POST or None)
    if can_save(request, form, saved):
        with refusals_on(form):
            set_mail_server(url=mail_url(**form.cleaned_data), by=request.user)
            return _done(request, "The mail server is saved. Send a test to be sure that it works.")
    return _form(request, form, "Email", REPLACES, removable=bool(Clinic.objects.get().mail_url))


@for_roles(Role.ADMIN)
def fhir_server(request: StaffRequest) -> HttpResponse:
    saved = DeskSettings.current()
    server = _secret("FHIR server", saved.fhir_saved_at)
    if _removes(request, server):
        setup.set_fhir_server(url="", by=request.user)
        return _done(request, "Sending to a FHIR server is off.")
    form = FhirForm(request.POST or None, initial={"record_number_system": saved.record_number_system})
    if can_save(request, form, server):
        setup.set_fhir_server(**form.cleaned_data, by=request.user)
        return _done(request, "The FHIR server is saved.")
    return _form(request, form, "FHIR server", REPLACES, removable=bool(saved.fhir_url))


@for_roles(Role.ADMIN)
def logoff(request: StaffRequest) -> HttpResponse:
    form = LogoffForm(request.POST or None, initial={"minutes": Clinic.objects.get().logoff_minutes})
    if can_save(request, form):
        set_logoff(**form.cleaned_data, by=request.user)
        return _done(request, "The logoff time is saved.")
    return _form(
        request, form, "Automatic logoff", "A desk that is logged off keeps ringing, without patient data."
    )


def _removes(request: StaffRequest, revision: dict[str, Any]) -> bool:
    note_revision(request, revision)
    if "remove" in request.POST:
        require_current(request, revision)
    return "remove" in request.POST


def _secret(label: str, saved_at: datetime | None) -> dict[str, Any]:
    """It is never shown again, so its revision is when it was saved."""
    return {label: saved_at and f"Saved at {timezone.localtime(saved_at):%F %T.%f}"}


def _form(
    request: StaffRequest, form: BaseForm, title: str, lead: str = "", removable: bool = False
) -> HttpResponse:
    context = {"form": form, "title": title, "lead": lead, "action": "Save", "removable": removable}
    return render(request, "staffdesk/setting.html", context)


def _done(request: StaffRequest, text: str) -> HttpResponse:
    messages.success(request, text)
    return redirect("alerting")
