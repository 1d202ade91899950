from uuid import uuid4

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT
from clinic.web.body_limits import takes_up_to
from clinic.web.pages import page_of, refusals_on
from clinic.web.revisions import can_save
from evals.actions.systems import MANAGERS, accept_upload, save_system
from evals.engine.thresholds import METRICS
from evals.forms.agents import CallUploadForm, SystemForm
from evals.models import Recording, System
from evals.queries import WINDOW_DAYS, WINDOWS, monitored_calls, monitoring, our_system, production_calls

LATEST = 10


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
    context = {
        "system": shown,
        "metric": metric,
        "monitoring": monitoring(shown, days),
        "windows": WINDOWS,
        "page": page_of(request, calls.defer("content", "result")),
        "uploads": shown.uploads.all()[:LATEST],
        "recordings": shown.recordings.defer("outline")[:LATEST],
        "broken_uploads": shown.uploads.filter(undone_at=None).exclude(problems=[]).count(),
        "broken_recordings": shown.recordings.filter(status=Recording.Status.FAILED).count(),
        "busy": shown.uploads.filter(read_at=None).exists()
        or shown.calls.filter(judged_at=None).exists()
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


@takes_up_to(megabytes=250)
@for_roles(*MANAGERS)
def upload(request: StaffRequest, slug: str) -> HttpResponse:
    shown = get_object_or_404(System, slug=slug)
    form = CallUploadForm(request.POST, request.FILES) if request.method == "POST" else CallUploadForm()
    if form.is_valid():
        batch = uuid4()
        for file in form.cleaned_data["uploads"]:
            accept_upload(
                system=shown,
                file=file,
                agent_label=form.cleaned_data["agent_label"],
                batch=batch,
                by=request.user,
            )
        messages.success(request, "Uploaded. The calls appear below as they are judged.")
        return redirect("system", slug)
    context = {"form": form, "title": f"Upload calls of {shown}", "action": "Upload and judge"}
    return render(request, "components/form_page.html", context)


@for_roles(*OVERSIGHT)
def uploads(request: StaffRequest, slug: str) -> HttpResponse:
    """Those that could not be read come first, so that none is lost behind later ones."""
    shown = get_object_or_404(System, slug=slug)
    is_fine = Q(problems=[]) | Q(undone_at__isnull=False)
    page = page_of(request, shown.uploads.alias(is_fine=is_fine).order_by("is_fine", "-id"))
    failed = shown.recordings.filter(status=Recording.Status.FAILED).defer("outline")[:100]
    context = {"system": shown, "page": page, "uploads": page, "recordings": failed}
    return render(request, "evals/uploads.html", context)
