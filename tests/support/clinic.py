"""A clinic with one person in each role, reached through the real actions."""

import re
from copy import deepcopy
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client

from clinic.actions.first_run import found_clinic
from clinic.actions.people import accept_invitation, invite_person, save_person
from clinic.actions.tablets import add_paired_tablet
from clinic.actions.tokens import issue_api_token
from clinic.models import Location, Person
from intake.actions.scripts import put_live, save_draft, start_draft, submit_version
from intake.dialogue.screening import load_screen
from intake.dialogue.script import load_script

ROLES = "desk nurse compliance admin auditor"
OVERSIGHT = "compliance admin auditor"
PASSWORD = "a long test password"
NAMES = {
    "desk": "Dana Desk",
    "nurse": "Noor Nurse",
    "compliance": "Casey Compliance",
    "auditor": "Alex Auditor",
}


def add_person(admin, username, *roles, locations=()):
    person = Person(username=username, name=NAMES.get(username, username.title()), roles=list(roles))
    save_person(person=person, locations=locations, by=admin)
    return accept_invitation(token=invite_person(person=person, by=admin), password=PASSWORD)


def submitted_version(admin, **english_phrases):
    draft = start_draft(by=admin)
    content = draft.script.model_dump()
    for key, text in english_phrases.items():
        content["phrases"][key]["en"] = text
    save_draft(version=draft, script=load_script(content), note="", by=admin)
    return submit_version(version=draft, by=admin)


class Browser(Client):
    """Posts a form with the guard of its page, `drawn_at`, as it is now, unless it is given one."""

    def post(self, path, data=None, *args, drawn_at=None, **kwargs):
        if (
            not args
            and "content_type" not in kwargs
            and drawn_at is not False
            and "guard" not in (data or {})
        ):
            data = self.guard_of(drawn_at or path) | (data or {})
        return super().post(path, data, *args, **kwargs)

    def guard_of(self, path):
        cookies = deepcopy(self.cookies)
        with transaction.atomic():
            page = self.get(path)
            transaction.set_rollback(True)
        self.cookies = cookies
        found = [] if page.streaming else re.findall(rb'name="guard" value="([^"]+)"', page.content)
        return {"guard": found[-1].decode()} if found else {}


def signed_in(person):
    """A session as it is once every step of signing in has been passed."""
    client = Browser()
    client.force_login(Person.objects.get(pk=person.pk))
    return client


def api_client(person):
    return Client(headers={"Authorization": f"Bearer {issue_api_token(person=person)}"})


@pytest.fixture
def people(db):
    admin = found_clinic(
        clinic_name="Elm Street Clinic",
        time_zone="America/New_York",
        location_name="Main office",
        name="Avery Admin",
        username="admin",
        password=PASSWORD,
    )
    return SimpleNamespace(admin=admin, **{role: add_person(admin, role, role) for role in NAMES})


@pytest.fixture
def live(people):
    """A live script, put there without the gate. The gate's own tests go through it."""
    load_screen()
    version = submitted_version(people.admin)
    with transaction.atomic():
        put_live(version=version)
    version.refresh_from_db()
    return version


@pytest.fixture
def tablet_token(people):
    return add_paired_tablet(name="Window seat", location=Location.objects.earliest("id"))
