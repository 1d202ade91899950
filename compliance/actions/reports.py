"""A filed report never changes."""

from datetime import datetime, time
from hashlib import sha256

from dateutil.relativedelta import relativedelta
from django.db import transaction

from clinic.actions.ledger import append_to_ledger
from clinic.auth.permissions import acting, require
from clinic.auth.releases import may_read
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Clinic, Person
from clinic.queries import clinic_today, lock_clinic
from clinic.realtime.wakeups import queue_after_commit
from compliance.evidence.periods import Period, period_html
from compliance.evidence.reports import WITHHELD_MARK, as_pdf, gate_html, monitoring_html, with_released_words
from compliance.gate.agent_versions import AgentVersion
from compliance.gate.criteria import examine_gate
from compliance.gate.standing import standing_of
from compliance.models import Report, Signature
from compliance.monitoring.rates import Window
from evals.models import System
from evals.queries import production_calls

COMPLETE = ", with its words released"


@transaction.atomic
def file_report(
    *, system: System | None, kind: str, title: str, html: str, decision: Signature | None = None
) -> Report:
    report = Report.objects.create(system=system, kind=kind, title=title, html=html, decision=decision)
    facts: dict[str, object] = {
        "system": system and system.slug,
        "title": title,
        "html_sha256": sha256(html.encode()).hexdigest(),
    }
    facts |= {"decision": decision.pk} if decision else {}
    append_to_ledger(kind="report", subject=report.pk, facts=facts)
    queue_after_commit("compliance.tasks.render_reports")
    return report


def frozen_pdf(report: Report) -> bytes:
    """Rendering takes seconds, so it happens outside any transaction, and the first to finish is kept."""
    report.refresh_from_db()
    if report.pdf is None:
        pdf = as_pdf(report.html)
        digest = sha256(pdf).hexdigest()
        with transaction.atomic():
            if Report.objects.filter(pk=report.pk, pdf=None).update(pdf=pdf, pdf_digest=digest):
                append_to_ledger(kind="report_pdf", subject=report.pk, facts={"pdf_sha256": digest})
        report.refresh_from_db()
    kept = bytes(report.pdf or b"")
    if sha256(kept).hexdigest() != report.pdf_digest:
        raise Refused(f"“{report}” is not the file that was signed. Restore it from a backup.")
    return kept


def gate_pdf(agent_version: AgentVersion, reader: Person | None = None) -> bytes:
    """The latest decision's report or, if there is none that the reader may see, as things stand."""
    standing = standing_of(agent_version)
    # One that was signed for this very agent stays its report, even once it fails.
    holds = standing.is_as_signed or standing.needs_decision
    report = standing.decision.report if standing.decision and holds else None
    if report and may_read(report.words, reader):
        return frozen_pdf(report)
    return as_pdf(gate_html(examine_gate(agent_version)))


def file_complete_copies() -> None:
    """A decision's report is filed without any words that wait for release, and again once they have it."""
    lacking = Report.objects.filter(decision__isnull=False, html__contains=WITHHELD_MARK)
    for report in lacking.select_related("decision", "system").defer("pdf"):
        with transaction.atomic():
            lock_clinic()
            decision = report.decision
            assert decision
            if decision.report == report and (html := with_released_words(report, decision)):
                title = f"{report.title.removesuffix(COMPLETE)}{COMPLETE}"
                file_report(system=report.system, kind=report.kind, title=title, html=html, decision=decision)


def file_period_report(*, period: Period, by: Person) -> Report:
    require(by, Role.COMPLIANCE)
    html = period_html(period)
    with acting(by, Role.COMPLIANCE):
        return file_report(
            system=period.system, kind=Report.Kind.PERIOD, title=f"Report for {period}", html=html
        )


def render_waiting_reports() -> None:
    for report in Report.objects.filter(pdf_digest="").only("id"):
        frozen_pdf(report)


def file_monthly_reports() -> None:
    """Last month's, for each agent that had calls in it."""
    end = datetime.combine(clinic_today().replace(day=1), time(), Clinic.objects.get().zone)
    window = Window(end - relativedelta(months=1), end)
    title = f"Monitoring report for {window.start:%B %Y}"
    for system in System.objects.all():
        filed = Report.objects.filter(system=system, title=title)
        if not filed.exists() and window.of(production_calls(system)).exists():
            html = monitoring_html(system, window)
            with transaction.atomic():
                lock_clinic()
                if not filed.exists():
                    file_report(system=system, kind=Report.Kind.MONITORING, title=title, html=html)
