from datetime import timedelta

from django.contrib import messages
from django.db.models import F, QuerySet
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save
from evals.actions.feeds import remove_feed, save_feed
from evals.actions.systems import MANAGERS, save_system
from evals.engine.thresholds import METRICS
from evals.forms.agents import FeedForm, SystemForm
from evals.models import CallFeed, Recording, StoredCall, System
from evals.queries import (
    UNREAD,
    UNSAFE,
    agents,
    calls_of_version,
    newest_first,
    production_calls,
    vendors,
    with_fault,
)
from evals.views.calls import page_of_calls

LATEST = 10
SHOWN = {
    "unread": ("that could not be read", UNREAD),
    "unsafe": ("with a safety finding", UNSAFE),
}


@for_roles(*OVERSIGHT)
def systems(request: StaffRequest) -> HttpResponse:
    every = agents().order_by(F("retired_at").desc(nulls_first=True), "id")
    rows = [(system, production_calls(system).count()) for system in every]
    return render(
        request, "evals/systems.html", {"systems": rows, "can_manage": request.user.holds(*MANAGERS)}
    )


@for_roles(*OVERSIGHT)
def system(request: StaffRequest, slug: str) -> HttpResponse:
    shown = get_object_or_404(System, slug=slug)
    heading, calls = _chosen_calls(request.GET, shown)
    fetched = CallFeed.objects.filter(system=shown).first()
    context = {
        "system": shown,
        "heading": heading,
        "feed": fetched,
        "may_fetch": request.user.holds(Role.ADMIN),
        "asking": shown.uploads.filter(question__isnull=False).last(),
        "page": page_of_calls(request, newest_first(calls)),
        "uploads": shown.uploads.all()[:LATEST],
        "recordings": shown.recordings.defer("outline")[:LATEST],
        "broken_uploads": shown.uploads.filter(undone_at=None).exclude(problems=[]).count(),
        "broken_recordings": shown.recordings.filter(status=Recording.Status.FAILED).count(),
        "busy": shown.uploads.filter(read_at=None).exists()
        or shown.pk
        in StoredCall.objects.filter(judged_at=None).order_by().values_list("system", flat=True).distinct()
        or (fetched and not fetched.succeeded_at and not fetched.problem)
        or shown.recordings.filter(status=Recording.Status.WAITING).exists(),
        "webhook": request.build_absolute_uri(reverse("webhook", args=[slug])),
        "can_manage": request.user.holds(*MANAGERS) and not shown.is_ours,
    }
    return render(request, "evals/system.html", context)


def _chosen_calls(query: QueryDict, system: System) -> tuple[str, QuerySet[StoredCall]]:
    """With their heading. They are of any date, unless it gives `days`."""
    label = query.get("version")
    if label is not None and system.is_ours and not (label.isdecimal() and len(label) < 10):
        raise Http404
    calls = production_calls(system) if label is None else calls_of_version(system, label)
    if (days := query.get("days", "")).isdecimal() and len(days) < 5:
        calls = calls.filter(occurred_at__gte=timezone.now() - timedelta(days=int(days)))
    whose = "Calls" if label is None else f"Calls of version {label or '(not named)'}"
    if metric := next((metric for metric in METRICS if metric.key == query.get("metric")), None):
        return f"{whose} counted in the {metric.name}", calls.filter(monitored=True, **{metric.key: True})
    if (only := query.get("only", "")) in SHOWN:
        return f"{whose} {SHOWN[only][0]}", calls.filter(SHOWN[only][1])
    if code := query.get("fault"):
        return f"{whose} with the fault “{code[:40]}”", with_fault(calls, code)
    return "" if label is None else whose, calls


@for_roles(*MANAGERS)
def edit_system(request: StaffRequest, slug: str | None = None) -> HttpResponse:
    form = SystemForm(request.POST or None, instance=get_object_or_404(System, slug=slug) if slug else None)
    if can_save(request, form):
        with refusals_on(form):
            saved = save_system(system=form.instance, secret=form.cleaned_data["secret"], by=request.user)
            if saved.version != form.cleaned_data["version"]:
                messages.info(
                    request,
                    (
                        f"That is version {saved.version} spelled another way, "
                        f"so it keeps its name and its record."
                    ),
                )
            return redirect("system", saved.slug)
    title = "Edit agent" if slug else "Register a vendor's agent"
    return render(request, "components/form_page.html", {"form": form, "title": title, "action": "Save"})


@for_roles(Role.ADMIN)
@sensitive_post_parameters("key")
def feed(request: StaffRequest, slug: str) -> HttpResponse:
    shown = get_object_or_404(vendors(), slug=slug)
    stored = CallFeed.objects.filter(system=shown).first()
    if "stop" in request.POST:
        remove_feed(system=shown, by=request.user)
        messages.success(request, "Its calls are no longer fetched, and the key is deleted.")
        return redirect("system", slug)
    form = FeedForm(request.POST or None, system=shown, feed=stored)
    if can_save(request, form):
        with refusals_on(form):
            save_feed(system=shown, **form.cleaned_data, by=request.user)
            return redirect("system", slug)
    return form_page(request, form, "evals/feed.html", title=f"Fetch the calls of {shown}", feed=stored)
