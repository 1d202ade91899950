import pytest

from clinic.exceptions import Refused
from compliance import tasks
from compliance.actions.cases import add_case_for_incident
from compliance.actions.incidents import close_incident, raise_incident, report_incident, update_incident
from compliance.gate.run_validity import CRITERIA
from evals.models import ClinicCase
from evals.queries import clinic_suite
from language.files import read_data
from tests.compliance.support import GREETING, blockers, judged_call, record_runs
from tests.support.clinic import PASSWORD, signed_in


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
