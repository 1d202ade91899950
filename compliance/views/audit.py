from itertools import chain

from auditlog.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.web.pages import page_of
from clinic.web.spreadsheets import as_csv
from compliance.forms.records import AuditSearchForm
from compliance.presenters.audit_log import Describer, search_audit_log
from compliance.views.shortcuts import csv_response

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
    describer = Describer()
    rows = (
        [timezone.localtime(entry.timestamp).isoformat(timespec="seconds"), *describer.cells(entry)]
        for entry in _found(form).iterator()
    )
    return csv_response(as_csv(chain([COLUMNS], rows)), "audit-log")


def _found(form: AuditSearchForm) -> QuerySet[LogEntry]:
    return search_audit_log(**form.cleaned_data) if form.is_valid() else LogEntry.objects.none()
