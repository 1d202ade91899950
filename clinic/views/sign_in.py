"""Nobody is signed in until every step is passed, so no page or socket has a half-way state to check."""

from datetime import timedelta

from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from clinic.actions.authenticators import add_authenticator, check_code
from clinic.actions.password_resets import ask_for_reset
from clinic.actions.passwords import check_credentials
from clinic.actions.sessions import note_sign_in
from clinic.auth.known_browsers import network_of, vouch_for_browser, voucher_of
from clinic.forms.account import CodeForm, EnrolmentForm, SignInForm, UsernameForm
from clinic.models import Person
from clinic.queries import needs_two_steps
from clinic.views.authenticators import enrolment_page, offered_key, recovery_codes_page
from clinic.web.pages import form_page, refusals_on

HALF_WAY = "half_way"
# Long enough to install an authenticator app.
HALF_WAY_LIFE = timedelta(minutes=15)


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST or None)
    onward = request.POST.get("next", request.GET.get("next", ""))
    is_ours = url_has_allowed_host_and_scheme(onward, request.get_host(), request.is_secure())
    onward = onward if is_ours and onward.startswith("/") else reverse("home")
    if form.is_valid():
        with refusals_on(form):
            person = check_credentials(
                **form.cleaned_data, network=network_of(request), voucher=voucher_of(request)
            )
            return after_password(request, person, onward)
    return form_page(request, form, "clinic/sign_in.html", next=onward, renews_session=True)


def after_password(request: HttpRequest, person: Person, onward: str) -> HttpResponse:
    # Whatever the last person at this browser left in the session goes with it.
    logout(request)
    if not person.has_authenticator and not needs_two_steps(person):
        _admit(request, person)
        return vouch_for_browser(request, redirect(onward), person)
    until = (timezone.now() + HALF_WAY_LIFE).timestamp()
    request.session[HALF_WAY] = [person.pk, person.get_session_auth_hash(), until, onward]
    return redirect("second_step")


@login_not_required
def second_step(request: HttpRequest) -> HttpResponse:
    pk, mark, until, onward = request.session.get(HALF_WAY, [None, "", 0, ""])
    person = Person.objects.filter(pk=pk, is_active=True).first()
    if not person or mark != person.get_session_auth_hash() or until < timezone.now().timestamp():
        return redirect("sign_in")
    return (_ask_for_code if person.has_authenticator else _enrol)(request, person, onward)


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = UsernameForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            ask_for_reset(**form.cleaned_data, network=network_of(request))
            return render(request, "clinic/reset_asked.html")
    return form_page(request, form, "clinic/forgot_password.html")


def _ask_for_code(request: HttpRequest, person: Person, onward: str) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            check_code(person=person, **form.cleaned_data)
            _admit(request, person)
            return vouch_for_browser(request, redirect(onward), person)
    return form_page(request, form, "clinic/second_step.html", person=person)


def _enrol(request: HttpRequest, person: Person, onward: str) -> HttpResponse:
    form = EnrolmentForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            codes = add_authenticator(key=offered_key(request, person), **form.cleaned_data, by=person)
            _admit(request, person)
            return vouch_for_browser(request, recovery_codes_page(request, person, codes, onward), person)
    return enrolment_page(request, form, person)


def _admit(request: HttpRequest, person: Person) -> None:
    request.session.pop(HALF_WAY, None)
    login(request, person)
    note_sign_in(person=person, site_address=request.build_absolute_uri("/").rstrip("/"))
