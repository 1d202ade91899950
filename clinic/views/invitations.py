"""The one-time link that sets a password or founds the clinic. It needs no sign-in."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from clinic.actions.first_run import found_clinic
from clinic.actions.people import accept_invitation
from clinic.forms.account import SetPasswordForm
from clinic.forms.setup import FoundingForm
from clinic.queries import open_invitation
from clinic.views.sign_in import after_password
from clinic.web.pages import form_page, refusals_on


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = open_invitation(token)
    if not invitation:
        return render(request, "clinic/link_expired.html", status=404)
    form = (SetPasswordForm if invitation.person else FoundingForm)(
        request.POST or None, owner=invitation.person
    )
    if form.is_valid():
        with refusals_on(form):
            details = {name: value for name, value in form.cleaned_data.items() if name != "repeated"}
            if invitation.person:
                return after_password(request, accept_invitation(token=token, **details), reverse("home"))
            return after_password(request, found_clinic(**details), reverse("clinic_settings"))
    return form_page(request, form, "clinic/join.html", invited=invitation.person, renews_session=True)
