from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.releases import may_read
from clinic.auth.roles import OVERSIGHT
from clinic.exceptions import Refused
from clinic.web.pages import page_of, refusals_on
from compliance.actions.ledger import check_ledger
from compliance.actions.packages import write_period_package
from compliance.actions.reports import file_period_report, frozen_pdf
from compliance.evidence.keys import public_key
from compliance.evidence.periods import period_html, usual_periods
from compliance.evidence.reports import as_pdf
from compliance.forms.records import CheckpointsForm, PeriodForm
from compliance.gate.agent_versions import in_use
from compliance.models import Checkpoint, LedgerCheck, Report
from compliance.views.shortcuts import pdf_response, zip_response
from evals.models import System


@for_roles(*OVERSIGHT)
def evidence(request: StaffRequest) -> HttpResponse:
    form = CheckpointsForm(request.POST, request.FILES) if request.method == "POST" else CheckpointsForm()
    if form.is_valid():
        with refusals_on(form):
            check_ledger(kept_elsewhere=list(form.cleaned_data["checkpoints"].values()))
            return redirect("evidence")
    return _page(request, form=form)


@for_roles(*OVERSIGHT)
def period(request: StaffRequest) -> HttpResponseBase:
    """Its report by GET. A POST files the report, or makes the package."""
    form = PeriodForm(request.POST if request.method == "POST" else request.GET)
    if not form.is_valid():
        return _page(request, period_form=form)
    chosen = form.period
    name = f"{chosen.first_day}-to-{chosen.last_day}"
    if "package" in request.POST:
        return zip_response(
            lambda file: write_period_package(period=chosen, file=file, by=request.user), f"evidence-{name}"
        )
    if "file" in request.POST:
        messages.success(request, f"Filed: {file_period_report(period=chosen, by=request.user)}.")
        return redirect("evidence")
    return pdf_response(as_pdf(period_html(chosen)), f"report-{name}")


def _page(request: StaffRequest, **forms: Form) -> HttpResponse:
    usual = usual_periods()
    quarter = usual["Last quarter"]
    context = {
        "form": CheckpointsForm(),
        "period_form": PeriodForm(initial={"first_day": quarter.first_day, "last_day": quarter.last_day}),
        "periods": usual,
        "check": LedgerCheck.objects.first(),
        "checkpoints": Checkpoint.objects.all()[:5],
        "public_key": public_key(),
        "agent_versions": list(filter(None, map(in_use, System.objects.all()))),
        "page": page_of(
            request, Report.objects.select_related("system", "letter").defer("html", "pdf", "letter__csv")
        ),
    }
    return render(request, "compliance/evidence.html", context | forms)


@for_roles(*OVERSIGHT)
def report(request: StaffRequest, pk: int) -> HttpResponseBase:
    filed = get_object_or_404(Report, pk=pk)
    if not may_read(filed.words, request.user):
        raise Refused(
            "That report quotes words that could name a patient. Ask a compliance officer to release it."
        )
    return pdf_response(frozen_pdf(filed), slugify(f"{filed.system or ''} {filed.title}".replace(".", "-")))


@for_roles(*OVERSIGHT)
def checkpoint(request: StaffRequest, sequence: int) -> HttpResponse:
    document = get_object_or_404(Checkpoint, sequence=sequence).document
    headers = {"Content-Disposition": f'attachment; filename="checkpoint-{sequence}.json"'}
    return HttpResponse(document, content_type="application/json", headers=headers)
