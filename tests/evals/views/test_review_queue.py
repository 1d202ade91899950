from urllib.parse import urlsplit

import pytest

from clinic.actions.locations import save_location
from clinic.models import Location
from evals.actions.calls import collect_our_conversations, judge_waiting_calls
from evals.models import StoredCall
from tests.compliance.support import GREETING, judged_call, new_version, vendor
from tests.support.clinic import add_person, signed_in
from tests.support.forms import form_in
from tests.support.patient import SessionPatient

QUEUE = "/evals/review/"


@pytest.fixture
def calls(people):
    first = vendor(people)
    judged_call(first, "What is your date of birth?", "Soy JOSÉ Núñez.", id="one")
    second = new_version(first, people, "1.1")
    judged_call(second, f"{GREETING} Um, uh, let me think.", 'I said "100%".', id="two")
    judged_call(
        second, GREETING, "I have crushing chest pain and I cannot breathe.", "Is Monday good?", id="three"
    )


def found(client, **filters):
    page = client.post(QUEUE, filters, follow=True, drawn_at=False)
    return [call.external_id for call in page.context["page"]], page


def test_it_filters_and_searches_and_keeps_a_name_out_of_the_address(people, calls):
    officer = signed_in(people.compliance)
    for filters, expected in [
        ({}, ["three", "one", "two"]),
        ({"agent": "acme-phone", "version": "v1.1"}, ["three", "two"]),
        ({"why": "0-emergency"}, ["three"]),
        ({"test": "DBC-01"}, ["two"]),
        ({"search": "núñez"}, ["one"]),
        ({"search": "josé núñez"}, ["one"]),
        ({"search": '"100%"'}, ["two"]),
        ({"search": "THREE"}, ["three"]),
        ({"search": "speaker"}, []),
        ({"agent": "nobody"}, []),
    ]:
        assert found(officer, **filters)[0] == expected, filters
    _, page = found(officer, search="chest pain")
    assert "chest" not in page.redirect_chain[0][0]


def test_a_search_finds_no_check_in_from_another_location(people, live, tablet_token):
    patient = SessionPatient(tablet_token).begin()
    patient.say("Quentin Zarathu")
    patient.send(type="leave")
    collect_our_conversations()
    judge_waiting_calls()
    StoredCall.objects.update(attention=StoredCall.Attention.SAMPLE)
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    elsewhere = add_person(people.admin, "annex", "compliance", locations=[annex])
    assert [len(found(signed_in(one), search="zarathu")[0]) for one in (people.compliance, elsewhere)] == [
        1,
        0,
    ]


def test_going_from_call_to_call_keeps_the_filter_and_passes_over_a_skipped_one(people, calls):
    officer = signed_in(people.compliance)
    page = officer.get(f"{QUEUE}next/?version=1.1", follow=True)
    assert page.context["stored"].external_id == "three"
    page = officer.get(f"{page.context['then']}&skipped=1", follow=True)
    assert page.context["stored"].external_id == "two"
    page = form_in(officer, page).send(follow=True)
    assert "You skipped 1" in page.text
    assert [call.external_id for call in page.context["page"]] == ["three"]


@pytest.mark.parametrize("address", ["https://elsewhere.test/", "//elsewhere.test/", "javascript:alert(1)"])
def test_a_review_leads_nowhere_off_the_site(people, calls, address):
    officer = signed_in(people.compliance)
    page = officer.get(f"/evals/calls/{StoredCall.objects.first().pk}/", {"then": address, "back": address})
    assert f'href="{address}' not in page.text
    assert urlsplit(form_in(officer, page).send().url).path == QUEUE
