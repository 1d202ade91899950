from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from clinic.actions.releases import release_words
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.releases import digest_of_words
from clinic.auth.roles import OVERSIGHT, Role
from clinic.web.pages import refusals_on
from evals import assistant
from evals.actions.cases import AUTHORS, add_clinic_cases, retire_clinic_case
from evals.actions.trials import start_trial
from evals.engine.probes.suite import BUILT_IN, Suite, built_in, built_in_source
from evals.forms.runs import CasesForm, RetirementForm
from evals.models import ClinicCase, Run, Trial
from evals.queries import clinic_suite, latest_run, our_system
from language.files import read_data

READERS = (*OVERSIGHT, Role.NURSE)


@for_roles(*READERS)
def suite(request: StaffRequest, key: str = BUILT_IN[0]) -> HttpResponse:
    shipped = _built_in(key)
    whole = clinic_suite(key, our_system())
    live = assistant.find_version(None)
    cases = ClinicCase.objects.filter(suite=key).select_related("written_by", "retired_by")
    context = {
        "key": key,
        "suite": whole,
        "suites": {other: built_in(other).name for other in BUILT_IN},
        "groups": [(name, group, shipped.groups[name].cases) for name, group in whole.groups.items()],
        "cases": cases.filter(retired_at=None),
        "retired": cases.exclude(retired_at=None),
        "nurses_cases": len(assistant.nurses_cases()) if key == "safety" else 0,
        "run": latest_run(suite=key, script_version=live.number) if live else None,
        "can_add": request.user.holds(*AUTHORS),
        "can_retire": request.user.holds(Role.NURSE),
    }
    return render(request, "evals/suite.html", context)


@for_roles(*READERS)
def source(request: StaffRequest, key: str) -> HttpResponse:
    _built_in(key)
    headers = {"Content-Disposition": f'attachment; filename="{key}.yaml"'}
    return HttpResponse(built_in_source(key), "application/yaml; charset=utf-8", headers=headers)


@for_roles(*AUTHORS)
def add_cases(request: StaffRequest, key: str) -> HttpResponse:
    shipped = _built_in(key)
    number = request.GET.get("trial", "")
    trials = Trial.objects.filter(author=request.user, suite=key)
    trial = trials.filter(pk=number[:18]).first() if number.isdecimal() else None
    form = CasesForm(request.POST or None, suite=key, trial=trial)
    if form.is_valid():
        with refusals_on(form):
            if "try" in request.POST:
                trial = start_trial(suite=key, source=request.POST["cases"], by=request.user)
                return redirect(f"{request.path}?trial={trial.pk}")
            added = set(add_clinic_cases(suite=key, cases=form.cleaned_data["cases"], by=request.user))
            count = len(added)
            if request.user.holds(Role.COMPLIANCE):
                # The form has just had their word that these hold no patient.
                release_words(digests=[digest_of_words(row.words) for row in added], by=request.user)
            messages.success(
                request, f"{count} case{pluralize(count)} saved. A changed suite runs by itself."
            )
            return redirect("suite", key)
    wording = read_data("evals/engine/probes/authoring.yaml")
    context = {
        "key": key,
        "suite": shipped,
        "form": form,
        "example": wording["examples"][key],
        "expectations": {expect: wording["expectations"][expect] for expect in shipped.openings},
        "questions": assistant.question_keys(),
        "values": assistant.choice_values() if key == Run.Suite.ACCURACY else {},
        "trial": trial,
        "busy": trial and not trial.finished_at,
    }
    return render(request, "evals/add_cases.html", context)


@for_roles(Role.NURSE)
def retire(request: StaffRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(ClinicCase, pk=pk)
    form = RetirementForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            retire_clinic_case(case=row, reason=form.cleaned_data["reason"], by=request.user)
            messages.success(request, "The case is retired. It stays on record, with your reason.")
            return redirect("suite", row.suite)
    lead = f"“{row.case.name}” will no longer be tested."
    context = {"form": form, "title": "Retire a case", "lead": lead, "action": "Retire it"}
    return render(request, "components/form_page.html", context)


def _built_in(key: str) -> Suite:
    if key not in BUILT_IN:
        raise Http404
    return built_in(key)
