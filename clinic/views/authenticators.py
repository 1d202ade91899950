"""The pages that set an authenticator app up, at sign-in or from the account page."""

from textwrap import wrap

import segno
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clinic.auth import totp
from clinic.auth.credentials import decrypt, encrypt
from clinic.models import Clinic, Person
from clinic.web.pages import form_page


def offered_key(request: HttpRequest, person: Person) -> str:
    """It stays the same until it is confirmed, so that a mistyped code needs no second scan."""
    return decrypt(request.session.setdefault(_slot(person), encrypt(totp.new_key())))


def enrolment_page(request: HttpRequest, form: BaseForm, person: Person) -> HttpResponse:
    key = offered_key(request, person)
    uri = totp.provisioning_uri(key, f"{person.username} at {Clinic.objects.get().name}".replace(":", " "))
    qr = segno.make(uri).svg_data_uri(scale=4, light="white")
    return form_page(
        request,
        form,
        "clinic/enrol.html",
        person=person,
        key=" ".join(wrap(key, 4)),
        qr=qr,
        renews_session=True,
    )


def recovery_codes_page(request: HttpRequest, person: Person, codes: list[str], onward: str) -> HttpResponse:
    request.session.pop(_slot(person), None)
    return render(request, "clinic/recovery_codes.html", {"codes": codes, "onward": onward})


def _slot(person: Person) -> str:
    return f"offered_key.{person.pk}"
