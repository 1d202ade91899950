from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import refusals_on
from clinic.web.revisions import can_save, note_revision, require_current
from intake.actions.scripts import save_draft, start_draft, submit_version
from intake.dialogue.script import default_script
from intake.forms.scripts import ScriptForm, consent_warning, differences
from intake.models import ScriptVersion
from intake.queries import live_version


@for_roles(*OVERSIGHT, Role.NURSE)
def versions(request: StaffRequest) -> HttpResponse:
    rows = ScriptVersion.objects.select_related("created_by").defer("content")
    return render(
        request, "intake/versions.html", {"versions": rows, "can_edit": request.user.holds(Role.ADMIN)}
    )


@for_roles(*OVERSIGHT, Role.NURSE)
def version(request: StaffRequest, number: int) -> HttpResponse:
    shown = get_object_or_404(ScriptVersion, number=number)
    live = live_version()
    note_revision(request, _revision(shown))
    context = {
        "version": shown,
        "live": live,
        "warning": consent_warning(shown.script),
        "differences": differences(live.script if live else default_script(), shown.script),
        "can_edit": request.user.holds(Role.ADMIN),
        "sees_gate": request.user.holds(*OVERSIGHT),
    }
    return render(request, "intake/version.html", context)


@for_roles(Role.ADMIN)
@require_POST
def new_draft(request: StaffRequest, number: int | None = None) -> HttpResponse:
    like = get_object_or_404(ScriptVersion, number=number) if number else None
    return redirect("version", start_draft(like=like, by=request.user).number)


@for_roles(Role.ADMIN)
def edit_draft(request: StaffRequest, number: int) -> HttpResponse:
    draft = get_object_or_404(ScriptVersion, number=number)
    if draft.status != ScriptVersion.Status.DRAFT and request.method == "GET":
        return redirect("version", number)
    form = ScriptForm(request.POST or None, script=draft.script, note=draft.note)
    if can_save(request, form):
        with refusals_on(form):
            save_draft(version=draft, script=form.edited, note=form.cleaned_data["note"], by=request.user)
            messages.success(request, "The draft is saved.")
            return redirect("version", number)
    return render(request, "intake/edit_script.html", {"version": draft, "form": form})


@for_roles(Role.ADMIN)
@require_POST
def submit(request: StaffRequest, number: int) -> HttpResponse:
    draft = get_object_or_404(ScriptVersion, number=number)
    require_current(request, _revision(draft))
    submit_version(version=draft, by=request.user)
    messages.success(request, "Submitted. It can no longer change, and its tests start in a moment.")
    return redirect("gate", number)


def _revision(version: ScriptVersion) -> dict[str, str]:
    return {"the script": version.digest}
