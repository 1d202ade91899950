"""A person's own password, authenticator, sessions and API tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clinic.actions.authenticators import add_authenticator, remove_own_authenticator
from clinic.actions.passwords import change_password, confirm_password
from clinic.actions.sessions import sign_out_everywhere
from clinic.actions.tokens import issue_api_token, revoke_api_token
from clinic.auth.permissions import StaffRequest, for_roles
from clinic.auth.roles import EVERYONE
from clinic.forms.account import ConfirmForm, NewPasswordForm, ReplacementForm, TokenForm
from clinic.models import ApiToken
from clinic.queries import needs_two_steps
from clinic.views.authenticators import enrolment_page, offered_key, recovery_codes_page
from clinic.web.pages import form_page, refusals_on


@for_roles(*EVERYONE)
def overview(request: StaffRequest) -> HttpResponse:
    context = {"person": request.user, "required": needs_two_steps(request.user)}
    return render(request, "clinic/account.html", context)


@for_roles(*EVERYONE)
def new_password(request: StaffRequest) -> HttpResponse:
    form = NewPasswordForm(request.POST or None, owner=request.user)
    if _confirmed(request, form):
        change_password(password=form.cleaned_data["password"], by=request.user)
        return _done(request, "Your password is changed, and you are signed out everywhere else.")
    return form_page(request, form, title="Change your password", action="Change it", renews_session=True)


@for_roles(*EVERYONE)
def new_authenticator(request: StaffRequest) -> HttpResponse:
    form = ReplacementForm(request.POST or None)
    person = request.user
    if _confirmed(request, form):
        with refusals_on(form):
            codes = add_authenticator(
                key=offered_key(request, person), code=form.cleaned_data["code"], by=person
            )
            update_session_auth_hash(request, person)
            return recovery_codes_page(request, person, codes, reverse("account"))
    return enrolment_page(request, form, person)


@for_roles(*EVERYONE)
def no_authenticator(request: StaffRequest) -> HttpResponse:
    form = ConfirmForm(request.POST or None)
    if _confirmed(request, form):
        with refusals_on(form):
            remove_own_authenticator(by=request.user)
            return _done(request, "Two-step sign-in is off.")
    return form_page(request, form, title="Turn off two-step sign-in", action="Turn it off")


@for_roles(*EVERYONE)
@require_POST
def end_other_sessions(request: StaffRequest) -> HttpResponse:
    sign_out_everywhere(person=request.user, by=request.user)
    return _done(request, "You are signed out everywhere else.")


@for_roles(*EVERYONE)
def new_token(request: StaffRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    if _confirmed(request, form):
        name = form.cleaned_data["name"]
        token = issue_api_token(person=request.user, name=name)
        return render(request, "clinic/new_token.html", {"name": name, "token": token})
    lead = "A token can do through the API whatever your roles allow, until it is revoked."
    return form_page(request, form, title="Make an API token", lead=lead, action="Make the token")


@for_roles(*EVERYONE)
@require_POST
def revoke_token(request: StaffRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(ApiToken, pk=pk)
    revoke_api_token(token=token, by=request.user)
    messages.success(request, f"The token “{token.name}” is revoked.")
    return redirect("account") if token.person == request.user else redirect("person_access", token.person_id)


def _confirmed(request: StaffRequest, form: ConfirmForm) -> bool:
    if form.is_valid():
        with refusals_on(form):
            confirm_password(person=request.user, password=form.cleaned_data["current"])
    return form.is_valid()


def _done(request: StaffRequest, outcome: str) -> HttpResponse:
    update_session_auth_hash(request, request.user)
    messages.success(request, outcome)
    return redirect("account")
