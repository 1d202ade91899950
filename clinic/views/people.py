from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clinic.actions.authenticators import reset_authenticator
from clinic.actions.lockout import locked_out, unlock
from clinic.actions.people import invite_person, save_person
from clinic.actions.sessions import sign_out_everywhere
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import Role
from clinic.forms.setup import PersonForm
from clinic.models import Person
from clinic.queries import needs_two_steps
from clinic.web.pages import form_page, refusals_on
from clinic.web.revisions import can_save

ACCESS_CHANGES = {
    "unlock": (unlock, "{} is unlocked."),
    "sign out": (sign_out_everywhere, "{} is signed out everywhere."),
    "reset": (
        reset_authenticator,
        "{} is signed out, and their old authenticator and API tokens no longer work.",
    ),
}


@for_roles(Role.ADMIN)
def add_person(request: StaffRequest) -> HttpResponse:
    form = PersonForm(request.POST or None)
    del form.fields["is_active"]
    if form.is_valid():
        person = save_person(person=form.instance, locations=form.cleaned_data["locations"], by=request.user)
        return _show_link(request, person)
    return form_page(request, form, title="Invite a person", action="Make their link")


@for_roles(Role.ADMIN)
def edit_person(request: StaffRequest, pk: int) -> HttpResponse:
    form = PersonForm(request.POST or None, instance=get_object_or_404(Person, pk=pk))
    if can_save(request, form):
        with refusals_on(form):
            save_person(person=form.instance, locations=form.cleaned_data["locations"], by=request.user)
            messages.success(request, f"{form.instance} is saved.")
            return redirect("clinic_settings" if form.instance != request.user else "home")
    return form_page(request, form, title="Edit person", action="Save")


@for_roles(Role.ADMIN)
@require_POST
def invite_again(request: StaffRequest, pk: int) -> HttpResponse:
    return _show_link(request, get_object_or_404(Person, pk=pk))


@for_roles(Role.ADMIN)
def access(request: StaffRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Person, pk=pk)
    context = {"person": person, "locked": person in locked_out(), "required": needs_two_steps(person)}
    return render(request, "clinic/person_access.html", context)


@for_roles(Role.ADMIN)
@require_POST
def change_access(request: StaffRequest, pk: int, verb: str) -> HttpResponse:
    person = get_object_or_404(Person, pk=pk)
    (action, outcome) = ACCESS_CHANGES[verb]
    action(person=person, by=request.user)
    messages.success(request, outcome.format(person))
    return redirect("person_access", pk)


def _show_link(request: StaffRequest, person: Person) -> HttpResponse:
    link = request.build_absolute_uri(reverse("join", args=[invite_person(person=person, by=request.user)]))
    return render(request, "clinic/invitation.html", {"invited": person, "link": link})
