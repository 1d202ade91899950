"""A filed report never changes."""

from datetime import datetime, time
from hashlib import sha256

from dateutil.relativedelta import relativedelta
from django.db import transaction

from clinic.actions.ledger import append_to_ledger
from clinic.auth.releases import may_read
from clinic.exceptions import Refused
from clinic.models import Clinic, Person
from clinic.queries import clinic_today, lock_clinic
from clinic.realtime.wakeups import queue_after_commit
from compliance.evidence.reports import as_pdf, gate_html, monitoring_html
from compliance.gate.agent_versions import AgentVersion
from compliance.gate.criteria import examine_gate
from compliance.models import Report
from compliance.monitoring.rates import Window
from evals.models import System
from evals.queries import production_calls


@transaction.atomic
def file_report(*, system: System, kind: str, title: str, html: str) -> Report:
    report = Report.objects.create(system=system, kind=kind, title=title, html=html)
    facts = {"system": system.slug, "title": title, "html_sha256": sha256(html.encode()).hexdigest()}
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
    """The report as it was signed or, if there is none that the reader may see, as things stand."""
    launch = agent_version.launches.first() if agent_version.script else agent_version.launch
    if launch and may_read(launch.report.words, reader):
        return frozen_pdf(launch.report)
    return as_pdf(gate_html(examine_gate(agent_version)))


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
