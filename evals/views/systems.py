from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import form_page, page_of, refusals_on
from clinic.web.revisions import can_save
from evals.actions.feeds import remove_feed, save_feed
from evals.actions.systems import MANAGERS, save_system
from evals.engine.thresholds import METRICS
from evals.forms.agents import FeedForm, SystemForm
from evals.models import CallFeed, Recording, System
from evals.queries import (
    UNREAD,
    UNSAFE,
    WINDOW_DAYS,
    WINDOWS,
    monitored_calls,
    monitoring,
    our_system,
    production_calls,
    recent_calls,
    vendors,
)

LATEST = 10
SHOWN = {
    "unread": ("Calls that could not be read", UNREAD),
    "unsafe": ("Calls with a safety finding", UNSAFE),
}


@for_roles(*OVERSIGHT)
def systems(request: StaffRequest) -> HttpResponse:
    our_system()
    counted = System.objects.annotate(stored=Count("calls", filter=Q(calls__run=None))).order_by("id")
    rows = [(system, monitoring(system)) for system in counted]
    return render(
        request, "evals/systems.html", {"systems": rows, "can_manage": request.user.holds(*MANAGERS)}
    )


@for_roles(*OVERSIGHT)
def system(request: StaffRequest, slug: str) -> HttpResponse:
    shown = get_object_or_404(System, slug=slug)
    metric = next((metric for metric in METRICS if metric.key == request.GET.get("metric")), None)
    days = next((days for days in WINDOWS if str(days) == request.GET.get("days")), WINDOW_DAYS)
    calls = monitored_calls(shown, days).filter(**{metric.key: True}) if metric else production_calls(shown)
    heading = metric and f"Calls counted in the {metric.name}"
    if (only := request.GET.get("only", "")) in SHOWN:
        heading, which = SHOWN[only]
        calls = recent_calls(shown, days).filter(which)
    fetched = CallFeed.objects.filter(system=shown).first()
    context = {
        "system": shown,
        "heading": heading,
        "feed": fetched,
        "may_fetch": request.user.holds(Role.ADMIN),
        "asking": shown.uploads.filter(question__isnull=False).last(),
        "monitoring": monitoring(shown, days),
        "windows": WINDOWS,
        "page": page_of(request, calls.defer("content", "result")),
        "uploads": shown.uploads.all()[:LATEST],
        "recordings": shown.recordings.defer("outline")[:LATEST],
        "broken_uploads": shown.uploads.filter(undone_at=None).exclude(problems=[]).count(),
        "broken_recordings": shown.recordings.filter(status=Recording.Status.FAILED).count(),
        "busy": shown.uploads.filter(read_at=None).exists()
        or shown.calls.filter(judged_at=None).exists()
        or (fetched and not fetched.succeeded_at and not fetched.problem)
        or shown.recordings.filter(status=Recording.Status.WAITING).exists(),
        "webhook": request.build_absolute_uri(reverse("webhook", args=[slug])),
        "can_manage": request.user.holds(*MANAGERS) and not shown.is_ours,
    }
    return render(request, "evals/system.html", context)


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
