import csv

from auditlog.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.web.pages import page_of
from compliance.forms.records import AuditSearchForm
from compliance.presenters.audit_log import Describer, search_audit_log

COLUMNS = ("Time", "Person", "Action", "Kind", "Record", "Changes", "Address")


@for_roles(Role.COMPLIANCE, Role.AUDITOR)
def search(request: StaffRequest) -> HttpResponse:
    form = AuditSearchForm(request.GET)
    page = page_of(request, _found(form))
    describer = Describer()
    rows = [(entry.timestamp, *describer.cells(entry)[:5]) for entry in page]
    return render(request, "compliance/audit_log.html", {"form": form, "page": page, "rows": rows})


@for_roles(Role.COMPLIANCE, Role.AUDITOR)
def export(request: StaffRequest) -> HttpResponse:
    form = AuditSearchForm(request.GET)
    if not form.is_valid():
        return render(request, "compliance/audit_log.html", {"form": form}, status=400)
    headers = {"Content-Disposition": 'attachment; filename="audit-log.csv"'}
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8", headers=headers)
    writer = csv.writer(response)
    describer = Describer()
    writer.writerow(COLUMNS)
    for entry in _found(form).iterator():
        # A spreadsheet would run a cell that starts like a formula.
        cells = [
            f"'{cell}" if cell.startswith(tuple("=+-@\t\r")) else cell for cell in describer.cells(entry)
        ]
        writer.writerow([timezone.localtime(entry.timestamp).isoformat(timespec="seconds"), *cells])
    return response


def _found(form: AuditSearchForm) -> QuerySet[LogEntry]:
    return search_audit_log(**form.cleaned_data) if form.is_valid() else LogEntry.objects.none()
