from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles, record_opening
from clinic.auth.roles import OVERSIGHT
from clinic.models import Person
from clinic.web.body_limits import takes_up_to
from clinic.web.pages import page_of
from evals.actions.systems import MANAGERS, record_version, refuse_ours
from evals.actions.uploads import accept_upload, answer_question, forget_answers
from evals.forms.agents import BY_DATE, CallUploadForm, VersionForm
from evals.models import Recording, System, Upload
from evals.presenters.readings import reading_for, remembered_for
from evals.queries import calls_from

SHOWN_TOGETHER = 20
IS_FINE = Q(problems=[], question__isnull=True) | Q(undone_at__isnull=False)


@takes_up_to(megabytes=250)
@for_roles(*MANAGERS)
def send(request: StaffRequest, slug: str) -> HttpResponse:
    shown = get_object_or_404(System, slug=slug)
    form = CallUploadForm(*([request.POST, request.FILES] if request.method == "POST" else []), system=shown)
    if form.is_valid():
        refuse_ours(shown)
        version = chosen_version(form, request.user)
        together: dict[str, Any] = {"batch": uuid4(), "version": None if version == BY_DATE else version}
        accepted = [
            accept_upload(
                system=shown,
                file=file,
                agent_label=form.cleaned_data["agent_label"],
                **together,
                by=request.user,
            )
            for file in form.cleaned_data["uploads"]
        ]
        return redirect("upload", accepted[0].pk)
    context = {"form": form, "title": f"Upload calls of {shown}", "action": "Upload and judge"}
    return render(request, "components/form_page.html", context)


def chosen_version(form: VersionForm, by: Person) -> str:
    """One that was typed in is recorded."""
    typed = form.cleaned_data
    if not typed["unlisted"]:
        return typed["version"] or form.system.version
    return record_version(system=form.system, label=typed["unlisted"], is_earlier=typed["is_earlier"], by=by)


@for_roles(*OVERSIGHT)
def upload(request: StaffRequest, pk: int) -> HttpResponse:
    """How it was read, with the files that were chosen with it."""
    opened = get_object_or_404(Upload, pk=pk)
    together = opened.together
    can_manage = request.user.holds(*MANAGERS)
    if request.method == "POST":
        if not can_manage:
            raise PermissionDenied
        sent = {name: request.POST.get(name, "") for name in ("key", "choice")}
        answer_question(upload=opened, **sent, by=request.user)
        return redirect("upload", pk)
    reading = together.filter(read_at=None, undone_at=None).count()
    # In a long batch, those that need something come first, and then this one and those that follow it.
    first = together.alias(is_fine=IS_FINE, is_later=Q(pk__lt=pk)).order_by("is_fine", "is_later", "id")
    listed = sorted(first[:SHOWN_TOGETHER], key=lambda one: one.pk)
    if not reading:
        record_opening(opened, by=request.user)
    calls = calls_from(together)
    context = {
        "system": opened.system,
        "busy": reading,
        "files": together.count(),
        "readings": [] if reading else [reading_for(one, request.user) for one in listed],
        "versions": []
        if reading
        else calls.order_by("system_version").values_list("system_version").annotate(Count("id")),
        "opened": opened,
        "remembered": remembered_for(opened.system, request.user),
        "can_manage": can_manage,
    }
    return render(request, "evals/upload.html", context)


@for_roles(*MANAGERS)
@require_POST
def forget(request: StaffRequest, slug: str) -> HttpResponse:
    forget_answers(system=get_object_or_404(System, slug=slug), by=request.user)
    messages.success(request, "The answers are forgotten. The next file that leaves a doubt asks again.")
    return redirect("system", slug)


@for_roles(*OVERSIGHT)
def uploads(request: StaffRequest, slug: str) -> HttpResponse:
    """Those that could not be read come first, so that none is lost behind later ones."""
    shown = get_object_or_404(System, slug=slug)
    page = page_of(request, shown.uploads.alias(is_fine=IS_FINE).order_by("is_fine", "-id"))
    failed = shown.recordings.filter(status=Recording.Status.FAILED).defer("outline")[:100]
    context = {"system": shown, "page": page, "uploads": page, "recordings": failed}
    return render(request, "evals/uploads.html", context)
