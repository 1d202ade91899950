"""Every URL of the site, filled in for a clinic that has seen one patient.

Each app's `access.py` says who may open its URLs, and makes the rows that they need.
"""

from copy import deepcopy
from importlib import import_module
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.support.clinic import api_client, signed_in
from tests.support.patient import SessionPatient

NAME, SURNAME = "Zelda Quixwort", "Quixwort"
APPS = [
    import_module(f"tests.{app}.access")
    for app in ("waitroom", "clinic", "intake", "staffdesk", "evals", "compliance")
]
ALLOWED = {
    name: set(who.split())
    for app in APPS
    for who, names in app.WHO_MAY_OPEN.items()
    for name in names.split()
}


def every_pattern(patterns=None):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from every_pattern(pattern.url_patterns)
        else:
            yield pattern


def see_a_patient(people, live, tablet_token):
    """A finished check-in, with a request for a person and an emergency. Both are still open."""
    patient = SessionPatient(tablet_token).begin().answer_until("reason", name=NAME)
    reference = patient.say(f"This is {NAME} and I cannot breathe")["reference"]
    patient.answer_until(
        emergency_contact=f"Sam {SURNAME} 202 555 0177", address=f"1 {SURNAME} Road, Troy, NY 12180"
    )
    callback = patient.press("human")["reference"]
    return SimpleNamespace(
        people=people, live=live, patient=patient, visit=patient.visit, reference=reference, callback=callback
    )


def every_url(world):
    values = {
        name: value
        for app in APPS
        for names, value in app.url_values(world).items()
        for name in names.split()
    }
    return {
        pattern.name: reverse(
            pattern.name, kwargs=values[pattern.name] if pattern.pattern.regex.groups else None
        )
        for pattern in every_pattern()
    }


def attempt(client, method, url, data=None):
    """It leaves no trace, in the database or the browser."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method)(url, data)
        transaction.set_rollback(True)
    client.cookies = cookies
    assert response.status_code < 500, url
    return response


def open_url(client, name, url):
    response = attempt(client, "get", url)
    if response.status_code == 405 and name not in ("sign_out", "webhook"):
        return attempt(client, "post", url)
    return response


def open_all(person, urls):
    """Pages with a session, and the API with a token."""
    pages, api = signed_in(person), api_client(person)
    return {
        name: open_url(api if name.startswith("api-") else pages, name, url) for name, url in urls.items()
    }


def let_in(response):
    if response.status_code == 302:
        return not response.url.startswith(("/sign-in/", "/pair/"))
    return response.status_code not in (401, 403, 404)


def text_of(response):
    """All that it says, with a zip unpacked. A streamed response can be read only once."""
    body = response.getvalue()
    if body.startswith(b"PK"):
        archive = ZipFile(BytesIO(body))
        body = b"\n".join(name.encode() + archive.read(name) for name in archive.namelist())
    return f"{response.headers}\n{body.decode(errors='replace')}"
