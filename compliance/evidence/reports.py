"""The launch-gate report and the monitoring report, which share their parts."""

from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from clinic.auth.releases import WITHHELD
from clinic.models import Clinic
from clinic.web.pdf import render_pdf
from compliance.evidence.summary import summarise
from compliance.gate.checklist import checklist
from compliance.gate.criteria import Gate
from compliance.gate.levels import examine_levels, highest
from compliance.gate.red_flags import missing_from, red_flag_approval
from compliance.gate.standing import standing_of, watched_versions
from compliance.models import Incident, Report, Signature
from compliance.monitoring.rates import (
    Window,
    breaches_among,
    cut_short,
    escalations_passed,
    last_days,
    trends,
)
from compliance.queries import completed_reviews, local_date, policy, reviews_with_states
from evals.models import System
from evals.presenters.withheld import rows_for
from evals.queries import production_calls
from intake.forms.scripts import differences
from intake.models import ScriptVersion
from intake.models.fingerprint import release
from intake.queries import live_version

COPY_MARK = "<!-- copies -->"
ON_FILE = "On file, and left out until a compliance officer confirms that it names no patient."
WITHHELD_MARK = f'">{ON_FILE}</span>'


def as_pdf(html: str) -> bytes:
    return render_pdf(html)


def gate_html(gate: Gate, replaced: ScriptVersion | None = None, *, on_the_day: bool = False) -> str:
    """`replaced` is the script that was live until this launch. `on_the_day` is for a decision's own."""
    agent_version = gate.agent_version
    decision = gate.standing.decision
    levels = examine_levels(agent_version, gate)
    clinical = red_flag_approval(agent_version.script) if agent_version.script else None
    with timezone.override(Clinic.objects.get().zone):
        context = _common(agent_version.system, last_days()) | {
            "gate": gate,
            "agent_version": agent_version,
            "release": release(),
            "on_the_day": on_the_day,
            "summary": summarise(gate),
            "typed": {
                field: _typed(field, text)
                for field, text in (decision.words_for() if decision else {}).items()
                if text
            },
            "copy_mark": mark_safe(COPY_MARK),
            **_changes(agent_version.script, replaced or live_version()),
            "trends": trends(agent_version.calls, last_days()),
            "late_calls": last_days().late_of(agent_version.calls).count(),
            "levels": levels,
            "level": highest(levels),
            "attested": agent_version.signatures.filter(kind=Signature.Kind.ATTESTED).last(),
            "signatures": [
                *([clinical] if clinical else []),
                *(agent_version.signatures | agent_version.decisions.select_related(None)),
            ],
            "suites": [(name, run, rows_for(run)) for name, run in gate.other_runs.items()],
            "checklist": checklist(gate),
        }
        return render_to_string("compliance/pdf/gate.html", context)


def with_released_words(report: Report, decision: Signature) -> str:
    """The same report, with any of its decision's words that have been released since. Empty if none has."""
    html = report.html
    for field, text in decision.words_for().items():
        html = html.replace(_typed(field, WITHHELD), _typed(field, text))
    if html == report.html:
        return ""
    today = local_date(timezone.now())
    note = (
        f"This copy was filed on {today}. It adds the signer's words to report {report.pk}, and nothing else."
    )
    return html.replace(COPY_MARK, format_html('<p class="muted">{}</p>{}', note, mark_safe(COPY_MARK)))


def _typed(field: str, text: str) -> str:
    return format_html('<span data-typed="{}">{}</span>', field, ON_FILE if text == WITHHELD else text)


def monitoring_html(system: System, window: Window) -> str:
    calls = production_calls(system)
    with timezone.override(Clinic.objects.get().zone):
        found = trends(calls, window)
        terminated = cut_short(system, window)
        context = _common(system, window) | {
            "trends": found,
            "standings": [(one, standing_of(one)) for one in watched_versions(system)],
            "breaches": breaches_among(found.rates),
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
