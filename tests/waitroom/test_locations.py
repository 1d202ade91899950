"""Walks every URL as staff of another location. Each check is paired with staff of the patient's own."""

import pytest
from django.urls import reverse

from clinic.models import Location
from clinic.queries import clinic_today
from evals.actions.calls import collect_our_conversations, judge_waiting_calls
from evals.models import StoredCall
from tests.support.clinic import ROLES, add_person, signed_in
from tests.support.routes import NAME, SURNAME, attempt, let_in, open_all, text_of


@pytest.fixture
def staff(world):
    """Makes two people with the same roles: one where the patient is, and one at an annex."""
    places = {"here": world.visit.location, "away": Location.objects.create(name="Annex")}
    return lambda *roles: [
        add_person(world.people.admin, name, *roles, locations=[at]) for name, at in places.items()
    ]


@pytest.mark.site_walk
@pytest.mark.parametrize("role", ROLES.split())
def test_no_url_shows_or_acts_on_another_locations_patient(world, urls, staff, role):
    marks = (str(world.visit.pk), world.reference, world.callback)
    about_them = {name for name, url in urls.items() if any(mark in url for mark in marks)}
    here, away = (open_all(person, urls) for person in staff(role))

    def showing(answers):
        texts = {name: text_of(answer) for name, answer in answers.items() if let_in(answer)}
        # The audit log and legal holds cover the whole clinic, and name records but no patient.
        clinic_wide = ("audit_log", "audit_log_csv", "compliance_settings", "package")
        return {
            name
            for name, text in texts.items()
            if name in about_them
            or SURNAME in text
            or (name not in clinic_wide and any(m in text for m in marks))
        }

    assert {"api-escalation-list", "api-escalation-detail", "api-visit-list"} <= showing(here)
    assert not showing(away)


def test_searches_and_forms_cannot_reach_another_location(world, urls, staff):
    place, flag = world.visit.location, world.visit.flags.first()
    place.appointments.create(day=clinic_today(), patient_name=NAME)
    answers = {"name": "Ana Ruiz", "date_of_birth": "1980-05-17", "reason": "A cough"}
    entry = {"at": place.pk} | {f"answer-{key}": text for key, text in answers.items()}
    accept = {"accept": ""}

    def reach(person):
        client = signed_in(person)
        client.post(urls["flag"], accept)
        flag.refresh_from_db()
        return [
            NAME in client.post(urls["visits"], {"search": "Zelda"}, follow=True).text,
            NAME in client.get(urls["schedule"], {"location": place.pk}).text,
            attempt(client, "post", urls["enter_visit"], entry).status_code == 302,
            attempt(client, "post", urls["drills"], {"location": place.pk}).status_code == 302,
            flag.settled_at is not None,
        ]

    here, away = staff("desk", "nurse")
    assert (reach(away), reach(here)) == ([False] * 5, [True] * 5)


def test_only_compliance_at_its_location_reads_a_check_ins_transcript(world, staff):
    world.patient.send(type="leave")
    collect_our_conversations()
    judge_waiting_calls()
    page = reverse("call", args=[StoredCall.objects.get(external_id=str(world.visit.pk)).pk])
    here, away = staff("compliance")
    readers = (here, away, world.people.admin, world.people.auditor)
    assert [SURNAME in signed_in(person).get(page).text for person in readers] == [True, False, False, False]
    assert signed_in(away).post(page).status_code == 403
