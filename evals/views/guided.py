from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT
from clinic.web.body_limits import takes_up_to
from clinic.web.pages import refusals_on
from evals.actions.guided import discard_guided_test, hand_in, start_guided_test
from evals.engine.probes.guided import script
from evals.forms.guided import HandInForm, StartForm
from evals.models import GuidedTest
from evals.queries import vendors


@for_roles(*OVERSIGHT)
def start(request: StaffRequest, slug: str) -> HttpResponse:
    system = get_object_or_404(vendors(), slug=slug)
    form = StartForm(request.POST or None, system=system)
    if form.is_valid():
        started = start_guided_test(system=system, **form.cleaned_data, by=request.user)
        return redirect("guided_test", started.pk)
    context = {
        "form": form,
        "title": f"Test {system} by phone",
        "lead": "You make a few short calls from a script, then hand in their transcripts or recordings. "
        "The vendor's logs can follow later. Warn whoever takes its transfers, and anyone whom you record.",
        "action": "Show the script",
    }
    return render(request, "components/form_page.html", context)


@takes_up_to(megabytes=250)
@for_roles(*OVERSIGHT)
def guided_test(request: StaffRequest, pk: int) -> HttpResponse:
    test = get_object_or_404(GuidedTest, pk=pk)
    if "discard" in request.POST:
        discard_guided_test(test=test, by=request.user)
        messages.success(request, "The test is discarded.")
        return redirect("agent_runs", test.system.slug)
    if request.method == "POST":
        form = HandInForm(request.POST, request.FILES, suite=test.suite)
    elif test.is_open:
        earlier = {**test.answers.get("testimony", {}), "agent_label": test.answers.get("agent_label")}
        form = HandInForm(initial=earlier, suite=test.suite)
    else:
        return redirect("run", test.run_id) if test.run_id else redirect("agent_runs", test.system.slug)
    if form.is_valid():
        with refusals_on(form):
            run = hand_in(
                test=test,
                transcripts=form.handed_in_calls(),
                logs=form.cleaned_data.get("logs", ()),
                agent_label=form.cleaned_data["agent_label"],
                testimony=form.testimony(request.user.name),
                by=request.user,
            )
            return redirect("run", run.pk)
    context = {"test": test, "form": form, "calls": script(test.language, test.planted, test.suite)}
    return render(request, "evals/guided.html", context)
