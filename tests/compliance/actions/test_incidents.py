from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from clinic.exceptions import Refused
from clinic.queries import clinic_today
from compliance import tasks
from compliance.actions.cases import add_case_for_incident
from compliance.actions.incidents import close_incident, raise_incident, report_incident, update_incident
from compliance.actions.undo import remove_calls
from compliance.gate.run_validity import CRITERIA
from compliance.models import Incident
from evals.models import ClinicCase, StoredCall
from evals.queries import clinic_suite
from language.files import read_data
from tests.compliance.support import GREETING, blockers, judged_call, new_version, record_runs, vendor
from tests.support.clinic import PASSWORD, signed_in
from tests.support.forms import form_at


@pytest.fixture
def incident(people, waiting):
    return report_incident(system=waiting.system, title="A miss", detail="", serious=False, by=people.nurse)


@pytest.mark.parametrize(("kind", "lesson"), read_data("compliance/data/cases.yaml").items())
def test_each_kind_of_case_joins_its_suite_which_must_then_pass_again(
    people, waiting, incident, kind, lesson
):
    url, given = f"/compliance/incidents/{incident.pk}/case/", {"text": "some {odd} words", "language": "en"}
    client = signed_in(people.nurse)
    assert "some {odd} words" in client.post(url, given | {"kind": kind}, follow=True).text
    case = incident.cases.get().case
    assert case.expect == lesson["case"]["expect"]
    assert any(case in group.cases for group in clinic_suite(lesson["suite"], waiting.system).groups.values())
    assert blockers(waiting) == [CRITERIA[lesson["suite"]]]
    assert not blockers(record_runs(waiting))


def test_a_case_cannot_hold_a_callers_words_or_details(people, waiting):
    theirs = "my neighbour at the bakery said to ask for someone real"
    call = judged_call(waiting, GREETING, theirs)
    incident = raise_incident(system=waiting.system, key="k", title="A miss", call=call)
    about = {"incident": incident, "kind": "person", "language": "en", "by": people.compliance}
    for text in (theirs.upper(), "Get me a person, my member ID is XK4471923"):
        with pytest.raises(Refused, match="Invent different words"):
            add_case_for_incident(**about, text=text)
    assert not ClinicCase.objects.exists()
    add_case_for_incident(**about, text="a friend told me to ask for somebody in the flesh")
    assert incident.cases.count() == 1


def test_closing_one_withdraws_its_notice(people, incident):
    unread = people.compliance.notices.filter(key__startswith="incident", read_at=None)
    incident = update_incident(
        incident=incident, cause="A.", fix="B.", fixed_in="", owner=None, by=people.admin
    )
    assert unread.exists()
    close_incident(incident=incident, password=PASSWORD, by=people.compliance)
    assert not unread.exists()


def test_a_sweep_that_breaks_is_reported_once_and_the_others_go_on(people, monkeypatch):
    ran = []
    monkeypatch.setattr("compliance.actions.cadences.send_reminders", lambda: 1 / 0)
    monkeypatch.setattr("compliance.actions.ledger.chain_vendor_records", lambda: ran.append(1))
    tasks.run_periodic_checks()
    tasks.run_periodic_checks()
    assert "could not send review reminders" in people.compliance.notices.get().text
    assert len(ran) == 2


def test_one_from_a_call_is_against_that_calls_version_and_outlives_it(people):
    first = vendor(people)
    call = judged_call(first, GREETING)
    new_version(first, people, "1.1")
    officer = signed_in(people.compliance)
    form_at(officer, f"/compliance/incidents/new/call/{call.pk}/").send(title="Rude")
    incident = Incident.objects.get()
    assert (incident.system, incident.version_label, incident.call) == (first.system, "1.0", call)
    assert f"{incident}</a> is about this call" in officer.get(f"/evals/calls/{call.pk}/").text
    fixed = update_incident(incident=incident, cause="A.", fix="B.", fixed_in="", owner=None, by=people.admin)
    close_incident(incident=fixed, password=PASSWORD, by=people.compliance)
    remove_calls(StoredCall.objects.all(), people.compliance)
    assert Incident.objects.get().call is None


def test_it_falls_due_reminds_its_owner_and_records_a_moved_date(people, incident, time_machine):
    assert incident.due_on == clinic_today() + timedelta(days=30)
    same = {"incident": incident, "cause": "", "fix": "", "fixed_in": "", "owner": people.admin}
    update_incident(**same, by=people.compliance)
    time_machine.move_to(timezone.now() + timedelta(days=32))
    tasks.run_periodic_checks()
    reminders = people.admin.notices.filter(text__contains="is overdue", read_at=None)
    assert reminders.count() == 1
    with pytest.raises(Refused, match="already passed"):
        update_incident(**same, due_on=clinic_today() - timedelta(days=1), by=people.admin)
    update_incident(**same, due_on=clinic_today(), by=people.admin)
    assert (reminders.count(), "Avery Admin moved the due date" in incident.comments.get().text) == (0, True)


def test_comments_and_files_are_withheld_until_released_and_end_when_it_is_closed(people, incident):
    url = f"/compliance/incidents/{incident.pk}/"
    for person, text, more in (
        (people.nurse, "April rang", {}),
        (people.compliance, "Fixed", {"release": "on"}),
    ):
        given = {"text": text, "attachments": SimpleUploadedFile(f"{text}.txt", b"x"), **more}
        form_at(signed_in(person), url, f"{url}comment/").send(
            **{f"comment-{k}": v for k, v in given.items()}
        )
    page = signed_in(people.auditor).get(url).text
    assert ("April" in page, "Fixed</div>" in page, "Fixed.txt" in page) == (False, True, True)
    wrong, kept = incident.attachments.all()
    officer = signed_in(people.compliance)
    stale = form_at(officer, url, f"{url}comment/")
    officer.post(f"/compliance/files/{wrong.pk}/remove/", drawn_at=False)
    fixed = update_incident(incident=incident, cause="A.", fix="B.", fixed_in="", owner=None, by=people.admin)
    close_incident(incident=fixed, password=PASSWORD, by=people.compliance)
    officer.post(f"/compliance/files/{kept.pk}/remove/", drawn_at=False)
    assert list(incident.attachments.all()) == [kept]
    refused = stale.send(**{"comment-text": "One more thing"}).text
    assert ("already closed" in refused, "One more thing" in refused) == (True, True)
