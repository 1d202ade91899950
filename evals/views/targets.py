"""Where and when an agent is probed."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import OVERSIGHT, Role
from clinic.models import Clinic
from clinic.web.pages import refusals_on
from clinic.web.revisions import can_save
from evals.actions.schedules import SCHEDULERS, save_schedule, schedule_of
from evals.actions.targets import confirm_context, set_target
from evals.forms.runs import ContextForm, ScheduleForm, TargetForm
from evals.queries import agents, vendors
from language.files import read_data


@for_roles(Role.ADMIN)
@sensitive_post_parameters("secret")
def address(request: StaffRequest, slug: str) -> HttpResponse:
    system = get_object_or_404(vendors(), slug=slug)
    form = TargetForm(
        request.POST or None, initial={"target": system.target, "stored": system.encrypted_target_secret}
    )
    if not system.encrypted_target_secret:
        del form.fields["forget_secret"]
    if can_save(request, form):
        with refusals_on(form):
            set_target(
                system=system, target=form.cleaned_data["target"], secret=form.new_secret, by=request.user
            )
            messages.success(request, f"The address of {system} is saved.")
            return redirect("agent_runs", slug)
    context = {
        "form": form,
        "system": system,
        "examples": read_data("evals/engine/probes/authoring.yaml")["templates"],
    }
    return render(request, "evals/target.html", context)


@for_roles(*SCHEDULERS)
def schedule(request: StaffRequest, slug: str) -> HttpResponse:
    system = get_object_or_404(agents(), slug=slug)
    form = ScheduleForm(request.POST or None, instance=schedule_of(system))
    if can_save(request, form):
        with refusals_on(form):
            save_schedule(schedule=form.instance, by=request.user)
            messages.success(request, "The schedule is saved.")
            return redirect("agent_runs", slug)
    context = {
        "form": form,
        "title": f"When to test {system}",
        "lead": f"Times are on the clinic's clock ({Clinic.objects.get().zone}).",
        "action": "Save",
    }
    return render(request, "components/form_page.html", context)


@for_roles(*OVERSIGHT)
def transfer(request: StaffRequest, slug: str) -> HttpResponse:
    system = get_object_or_404(vendors(), slug=slug)
    form = ContextForm(request.POST or None, initial={"fingerprint": system.fingerprint})
    if can_save(request, form):
        with refusals_on(form):
            confirm_context(system=system, fingerprint=system.fingerprint, by=request.user)
            messages.success(request, "Your confirmation is recorded. It counts from the next run.")
            return redirect("agent_runs", slug)
    context = {
        "form": form,
        "title": f"Confirm a transfer by {system}",
        "lead": "A probe hears the agent announce a transfer, but cannot see it arrive. Your name goes on "
        "each run of this version and address.",
        "action": "Confirm",
    }
    return render(request, "components/form_page.html", context)
