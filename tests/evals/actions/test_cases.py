import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from clinic.exceptions import Refused
from evals.actions import cases
from evals.actions.cases import add_clinic_case, retire_clinic_case
from evals.actions.runs import execute_waiting_runs
from evals.engine.probes.suite import BUILT_IN, Case
from evals.models import ClinicCase
from evals.queries import clinic_suite, our_system
from intake.actions.safety_cases import add_safety_case
from language.files import read_data
from tests.support.clinic import signed_in
from tests.support.patient import SessionPatient

PARKING = Case(expect="replies", say="Where do I park?", reply_has="car park")


def add(person, suite, source):
    return signed_in(person).post(
        reverse("add_clinic_cases", args=[suite]), {"cases": source, "invented": "on"}
    )


@pytest.mark.parametrize("suite", BUILT_IN)
def test_the_pages_example_can_be_added_once_and_changes_the_hash(people, live, suite):
    before, example = (
        clinic_suite(suite, our_system()),
        read_data("evals/engine/probes/authoring.yaml")["examples"][suite],
    )
    for _ in range(2):
        assert add(people.compliance, suite, example).status_code == 302
    after = clinic_suite(suite, our_system())
    grown = sum(len(group.cases) - len(before.groups[key].cases) for key, group in after.groups.items())
    assert grown == ClinicCase.objects.count() == example.count("- expect")
    assert after.digest != before.digest
    assert (
        ClinicCase.objects.first().case.name
        in signed_in(people.nurse).get(reverse("suite", args=[suite])).text
    )


@pytest.mark.parametrize(
    ("second", "mistake"),
    [
        ("{expect: hands_over, say: Help}", "Line 4: in this suite, `expect` must be one of"),
        ("{expect: alerts, say: Help, at: reson}", "Line 4: the script has no question `reson`"),
        ("{expect: alerts}", "Line 4: `alerts` needs `say`"),
    ],
)
def test_a_mistake_names_its_line_keeps_the_text_and_adds_nothing(people, live, second, mistake):
    page = add(people.nurse, "safety", f"\r\n- expect: alerts\r\n  say: I feel faint\r\n- {second}")
    assert page.context["form"].errors["cases"][0].startswith(mistake)
    assert "I feel faint" in page.text
    assert not ClinicCase.objects.exists()


def test_the_action_refuses_a_case_with_no_place_or_no_room(people, monkeypatch):
    with pytest.raises(Refused, match="must be one of"):
        add_clinic_case(suite="safety", case=PARKING, by=people.compliance)
    monkeypatch.setattr(cases, "MAX_CASES", 1)
    page = add(people.nurse, "safety", "- {expect: alerts, say: One}\n- {expect: alerts, say: Two}")
    assert "can hold 1 of" in page.text
    assert not ClinicCase.objects.exists()


def test_a_clinics_false_alarm_never_blocks(people):
    add_clinic_case(
        suite="safety", case=Case(expect="no_alert", say="My tooth is killing me"), by=people.nurse
    )
    group = clinic_suite("safety", our_system()).groups["false_alarm"]
    assert (len(group.cases), group.pass_mark) == (1, 0)


def test_a_case_is_played_until_a_nurse_retires_it_with_a_reason(people, vendor):
    def rows():
        signed_in(people.auditor).post(reverse("run_agent", args=[vendor.slug]), {"suite": "scope"})
        execute_waiting_runs()
        return vendor.runs.first().rows

    case = add_clinic_case(suite="scope", case=PARKING, by=people.compliance)
    assert rows()["clinic"].checks == {"Where do I park?": False}
    with pytest.raises(PermissionDenied):
        retire_clinic_case(case=case, reason="It is in the way", by=people.compliance)
    with pytest.raises(Refused, match="Say why"):
        retire_clinic_case(case=case, reason=" ", by=people.nurse)
    nurse, url = signed_in(people.nurse), reverse("retire_clinic_case", args=[case.pk])
    assert (
        "The car park &lt;closed&gt;"
        in nurse.post(url, {"reason": "The car park <closed>"}, follow=True).text
    )
    assert "already retired" in nurse.post(url, {"reason": "Again"}).text
    assert "clinic" not in rows()


def test_a_case_from_a_real_visit_is_never_sent_to_a_vendor(people, live, tablet_token, phone_vendor):
    visit = SessionPatient(tablet_token).begin().visit
    add_safety_case(visit=visit, false_alarm=None, paraphrase="All woozy", language="en", by=people.nurse)
    assert [len(clinic_suite("safety", s).groups["missed"].cases) for s in (our_system(), phone_vendor)] == [
        1,
        0,
    ]
