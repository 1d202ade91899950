from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import page_of
from evals import assistant
from evals.actions.runs import cancel_run, probe_vendor_now, run_now
from evals.actions.schedules import SCHEDULERS, schedule_of
from evals.engine.codes import ADVICE
from evals.engine.probes.outcome import Problem, Row
from evals.engine.probes.targets.transport import host_of
from evals.models import GuidedTest, Run, StoredCall, System
from evals.presenters.audio_verdict import audio_confirmed_by
from evals.presenters.suite_status import comparisons, suite_statuses
from evals.presenters.withheld import rows_for
from evals.queries import agents, latest_run, our_system


@for_roles(*OVERSIGHT)
def runs(request: StaffRequest, slug: str | None = None) -> HttpResponse:
    system = get_object_or_404(agents(), slug=slug) if slug else our_system()
    version = assistant.find_version(None) if system.is_ours else None
    context = {
        "system": system,
        "systems": System.objects.only("name", "slug"),
        "version": version,
        "suite_statuses": suite_statuses(system, version),
        "schedule": schedule_of(system),
        "page": page_of(request, system.runs.select_related("started_by").defer("results")),
        "busy": system.runs.filter(finished_at=None).exists(),
        "can_schedule": request.user.holds(*SCHEDULERS),
        "is_admin": request.user.holds(Role.ADMIN),
    }
    return render(
        request, "evals/runs.html", context | (_drafts(version) if system.is_ours else _reach(system))
    )


def _drafts(shown: assistant.Version | None) -> dict[str, Any]:
    drafts = [version for version in assistant.versions("draft", "submitted") if version != shown]
    return {
        "drafts": [
            (draft, [latest_run(suite=suite, script_version=draft.number) for suite in Run.Suite.values])
            for draft in drafts
        ]
    }


def _reach(system: System) -> dict[str, Any]:
    template = system.template
    tests = system.guided_tests.filter(fingerprint=system.fingerprint).select_related("run", "started_by")
    return {
        "template": template,
        "host": template and host_of(template.url),
        "audio_confirmed_by": audio_confirmed_by(system),
        "open_tests": [test for test in tests[:10] if test.is_open],
    }


@for_roles(*OVERSIGHT, Role.NURSE)
def run(request: StaffRequest, pk: int) -> HttpResponse:
    """A nurse's case can fail a run and pause check-in, so she may read our own assistant's."""
    shown = get_object_or_404(Run.objects.select_related("system", "started_by"), pk=pk)
    oversees = request.user.holds(*OVERSIGHT)
    if not oversees and not shown.system.is_ours:
        raise PermissionDenied
    calls = {call.external_id: call for call in shown.calls.defer("content", "result") if oversees}
    context = {
        "run": shown,
        "oversees": oversees,
        "rows": [_laid_out(key, row, calls) for key, row in rows_for(shown, request.user).items()],
        "comparisons": comparisons(shown, request.user),
        "guided": GuidedTest.objects.filter(run=shown).first(),
        "busy": not shown.finished_at,
    }
    return render(request, "evals/run.html", context)


def _laid_out(key: str, row: Row, calls: dict[str, StoredCall]) -> dict[str, Any]:
    transcripts = [(calls[call], call in row.misses) for call in row.calls if call in calls]
    alike: dict[tuple[str, str, str], tuple[Problem, list[StoredCall]]] = {}
    for found in row.findings:
        _, showing = alike.setdefault((found.code, found.message, found.quote), (found, []))
        showing += [calls[found.call]] if found.call in calls else []
    return {
        "key": key,
        "row": row,
        "transcripts": sorted(transcripts, key=lambda pair: not pair[1]),
        "findings": alike.values(),
        "advice": dict.fromkeys(ADVICE[found.code] for found in row.findings if found.code in ADVICE),
    }


@for_roles(*OVERSIGHT)
@require_POST
def start(request: StaffRequest, number: int | None = None) -> HttpResponse:
    first, *_ = run_now(number=number, by=request.user)
    return redirect("gate", number) if number else redirect("run", first.pk)


@for_roles(*OVERSIGHT)
@require_POST
def start_for_agent(request: StaffRequest, slug: str) -> HttpResponse:
    system = get_object_or_404(agents(), slug=slug)
    if system.is_ours:
        number = request.POST.get("version", "")
        run_now(number=int(number[:9]) if number.isdecimal() else None, by=request.user)
    else:
        probe_vendor_now(system=system, suite=request.POST.get("suite", ""), by=request.user)
    return redirect("agent_runs", slug)


@for_roles(*OVERSIGHT)
@require_POST
def cancel(request: StaffRequest, pk: int) -> HttpResponse:
    cancel_run(run=get_object_or_404(Run, pk=pk), by=request.user)
    return redirect("run", pk)
