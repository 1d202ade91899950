"""The launch-gate report and the monitoring report, which share their parts."""

from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from clinic.models import Clinic
from clinic.web.pdf import render_pdf
from compliance.gate.checklist import checklist
from compliance.gate.criteria import Gate
from compliance.gate.levels import examine_levels, highest
from compliance.gate.red_flags import missing_from, red_flag_approval
from compliance.models import Incident, Signature
from compliance.monitoring.rates import Window, cut_short, escalations_passed, last_days, trends
from compliance.queries import completed_reviews, policy, reviews_with_states
from evals.models import System
from evals.presenters.withheld import rows_for
from evals.queries import production_calls
from intake.forms.scripts import differences
from intake.models import ScriptVersion
from intake.models.fingerprint import release
from intake.queries import live_version


def as_pdf(html: str) -> bytes:
    return render_pdf(html)


def gate_html(gate: Gate, replaced: ScriptVersion | None = None) -> str:
    """`replaced` is the script that was live until this launch."""
    agent_version = gate.agent_version
    levels = examine_levels(gate.agent_version)
    clinical = red_flag_approval(agent_version.script) if agent_version.script else None
    with timezone.override(Clinic.objects.get().zone):
        context = _common(agent_version.system, last_days()) | {
            "gate": gate,
            "agent_version": agent_version,
            "release": release(),
            **_changes(agent_version.script, replaced or live_version()),
            "trends": trends(agent_version.calls, last_days()),
            "levels": levels,
            "level": highest(levels),
            "attested": agent_version.signatures.filter(kind=Signature.Kind.ATTESTED).last(),
            "signatures": [*([clinical] if clinical else []), *agent_version.signatures],
            "suites": [(name, run, rows_for(run)) for name, run in gate.other_runs.items()],
            "checklist": checklist(gate),
        }
        return render_to_string("compliance/pdf/gate.html", context)


def monitoring_html(system: System, window: Window) -> str:
    calls = production_calls(system)
    with timezone.override(Clinic.objects.get().zone):
        found = trends(calls, window)
        terminated = cut_short(system, window)
        context = _common(system, window) | {
            "trends": found,
            "breaches": [chart.rate for chart in found.charts if chart.rate.state == "breach"],
            "escalations": escalations_passed(calls, window),
            "terminated": terminated,
            "terminated_share": terminated / (found.calls or 1),
        }
        return render_to_string("compliance/pdf/monitoring.html", context)


def _changes(version: ScriptVersion | None, live: ScriptVersion | None) -> dict[str, Any]:
    if not version or not live or version == live:
        return {}
    return {
        "replaced": live,
        "differences": differences(live.script, version.script),
        "dropped": missing_from(version.script, live.script),
    }


def _common(system: System, window: Window) -> dict[str, Any]:
    incidents = Incident.objects.filter(Q(closed_at=None) | Q(closed_at__gte=window.start), system=system)
    done = completed_reviews().filter(completed_at__gte=window.start)
    if not window.open_ended:
        incidents = incidents.filter(opened_at__lt=window.end)
        done = done.filter(completed_at__lt=window.end)
    return {
        "clinic": Clinic.objects.get(),
        "npi": policy().npi,
        "system": system,
        "made_at": timezone.now(),
        "reviews": reviews_with_states(),
        "done": done,
        "incidents": incidents.select_related("owner", "closed_by"),
    }
