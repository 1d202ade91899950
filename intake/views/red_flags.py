"""Where a nurse tries the message screen, adds to it, and records what it got wrong."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.web.pages import refusals_on
from clinic.web.revisions import can_save
from intake.actions.safety_cases import add_safety_case, retire_safety_case
from intake.actions.scripts import propose_triggers
from intake.dialogue.effects import ScreenContext
from intake.dialogue.languages import language_name
from intake.dialogue.screening import screen_text
from intake.forms.red_flags import PhraseForm, SafetyCaseForm, TriggersForm
from intake.models import Escalation, ScriptVersion
from intake.presenters.screen_activity import screen_activity
from intake.queries import active_safety_cases, live_version, submitted_versions, visits_for
from language.screening import CATEGORIES, ModelUnavailable


@for_roles(Role.NURSE)
def try_phrase(request: StaffRequest) -> HttpResponse:
    # A POST, so that a phrase never lands in a URL or a log.
    form = PhraseForm(request.POST or None)
    triggers = _live_triggers()
    context: dict[str, Any] = {"form": form, "triggers": triggers, "categories": CATEGORIES.values()}
    if form.is_valid():
        typed = form.cleaned_data
        try:
            result = screen_text(
                typed["text"],
                ScreenContext(typed["language"], typed["question"], typed["age_days"], triggers),
            )
            context |= {"result": result, "category": CATEGORIES.get(result.category)}
            context["unread"] = result.unread_language and language_name(result.unread_language)
        except ModelUnavailable as error:
            form.add_error(None, str(error))
    context["proposals"] = [row for row in _submitted() if row.script.triggers != triggers]
    context["activity"] = screen_activity(request.user)
    context["cases"] = active_safety_cases().select_related("written_by")
    return render(request, "intake/red_flags.html", context)


@for_roles(Role.NURSE)
def edit_triggers(request: StaffRequest) -> HttpResponse:
    # Starting from phrases that still wait for approval means that a second edit does not lose the first.
    known = dict.fromkeys(
        [*_live_triggers(), *(phrase for row in _submitted() for phrase in row.script.triggers)]
    )
    form = TriggersForm(request.POST or None, initial={"triggers": "\n".join(known)})
    if can_save(request, form):
        with refusals_on(form):
            version = propose_triggers(triggers=form.cleaned_data["triggers"], by=request.user)
            messages.success(request, f"{version} is submitted. Tablets use the phrases once it is launched.")
            return redirect("version", version.number)
    context = {
        "form": form,
        "title": "The clinic's trigger phrases",
        "action": "Submit as a new script version",
    }
    return render(request, "components/form_page.html", context)


@for_roles(Role.NURSE)
def add_case(request: StaffRequest, visit_id: UUID, reference: str | None = None) -> HttpResponse:
    visit = get_object_or_404(visits_for(request.user), pk=visit_id)
    emergencies = visit.escalations.filter(kind=Escalation.Kind.EMERGENCY)
    alert = get_object_or_404(emergencies, reference=reference) if reference else None
    form = SafetyCaseForm(
        request.POST or None,
        initial={"language": visit.language},
        is_false_alarm=bool(alert),
        triggers=_live_triggers(),
    )
    if form.is_valid():
        with refusals_on(form):
            add_safety_case(visit=visit, false_alarm=alert, **form.cleaned_data, by=request.user)
            messages.success(request, "The case is now in the clinic's safety suite.")
            return redirect("try_phrase")
    title = f"Mark {alert} as a false alarm" if alert else "Mark this visit as a missed emergency"
    return render(
        request, "components/form_page.html", {"form": form, "title": title, "action": "Try it and add it"}
    )


@for_roles(Role.NURSE)
@require_POST
def retire_case(request: StaffRequest, pk: int) -> HttpResponse:
    case = get_object_or_404(active_safety_cases(), pk=pk)
    retire_safety_case(case=case, reason=request.POST.get("reason", ""), by=request.user)
    messages.success(request, "The case is retired.")
    return redirect("try_phrase")


def _submitted() -> list[ScriptVersion]:
    return list(submitted_versions())


def _live_triggers() -> tuple[str, ...]:
    live = live_version()
    return live.script.triggers if live else ()
