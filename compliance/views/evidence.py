from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.releases import may_read
from clinic.auth.roles import OVERSIGHT
from clinic.exceptions import Refused
from clinic.web.pages import page_of, refusals_on
from compliance.actions.ledger import check_ledger
from compliance.actions.reports import frozen_pdf
from compliance.evidence.keys import public_key
from compliance.forms.records import CheckpointsForm
from compliance.gate.agent_versions import in_use
from compliance.models import Checkpoint, LedgerCheck, Report
from compliance.views.shortcuts import pdf_response
from evals.models import System


@for_roles(*OVERSIGHT)
def evidence(request: StaffRequest) -> HttpResponse:
    form = CheckpointsForm(request.POST, request.FILES) if request.method == "POST" else CheckpointsForm()
    if form.is_valid():
        with refusals_on(form):
            check_ledger(kept_elsewhere=list(form.cleaned_data["checkpoints"].values()))
            return redirect("evidence")
    context = {
        "form": form,
        "check": LedgerCheck.objects.first(),
        "checkpoints": Checkpoint.objects.all()[:5],
        "public_key": public_key(),
        "agent_versions": list(filter(None, map(in_use, System.objects.all()))),
        "page": page_of(request, Report.objects.select_related("system").defer("html", "pdf")),
    }
    return render(request, "compliance/evidence.html", context)


@for_roles(*OVERSIGHT)
def report(request: StaffRequest, pk: int) -> HttpResponseBase:
    filed = get_object_or_404(Report, pk=pk)
    if not may_read(filed.words, request.user):
        raise Refused(
            "That report quotes words that could name a patient. Ask a compliance officer to release it."
        )
    return pdf_response(frozen_pdf(filed), slugify(f"{filed.system.slug} {filed.title}"))


@for_roles(*OVERSIGHT)
def checkpoint(request: StaffRequest, sequence: int) -> HttpResponse:
    document = get_object_or_404(Checkpoint, sequence=sequence).document
    headers = {"Content-Disposition": f'attachment; filename="checkpoint-{sequence}.json"'}
    return HttpResponse(document, content_type="application/json", headers=headers)
