from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone

from clinic.exceptions import Refused
from compliance.actions.levels import record_submission, sign_audit
from compliance.actions.packages import write_package
from compliance.actions.reports import file_monthly_reports
from compliance.gate.levels import examine_levels, highest
from compliance.models import Policy, Report
from compliance.queries import pending_reviews
from tests.compliance.support import add_calls, attest, finish, fresh, record_runs, upgrade
from tests.support.clinic import PASSWORD, add_person

pytestmark = pytest.mark.usefixtures("html_for_pdf")
AUDIT = "An independent auditor ran the tests and signed"


def missing(agent_version, level):
    return [need.name for need in examine_levels(fresh(agent_version))[level - 1].needs if not need.met]


def submit(agent_version, people):
    record_submission(
        agent_version=agent_version, password=PASSWORD, reviewer="The payer", by=people.compliance
    )


@pytest.fixture
def nearly_l2(people, launched):
    Policy.objects.create(id=1, npi="1234567893")
    write_package(agent_version=launched, file=BytesIO())
    submit(launched, people)
    return launched


def test_l1_needs_the_attestation_and_a_change_loses_it(people, waiting, monkeypatch):
    assert missing(waiting, 1) == ["A signed self-attestation"]
    attest(waiting, people.compliance)
    assert highest(examine_levels(waiting)) == "L1"
    upgrade(monkeypatch)
    assert highest(examine_levels(fresh(waiting))) == ""


def test_no_calls_block_l2_and_a_submission_needs_a_package(people, launched):
    assert {"30 days of production logs", "Disclosure Failure Rate below 2%"} < set(missing(launched, 2))
    with pytest.raises(Refused, match="No evidence package"):
        submit(launched, people)


@pytest.mark.parametrize(("days", "lacks"), [(29, ["30 days of production logs"]), (30, [])])
def test_l2_on_day_29_and_day_30(nearly_l2, days, lacks):
    add_calls(nearly_l2, 1, timedelta(days=days))
    add_calls(nearly_l2, 1)
    assert missing(nearly_l2, 2) == lacks


@pytest.mark.parametrize(("passes", "met"), [(98, False), (99, True)])
def test_l2_needs_99_in_100_requests_for_a_person_to_pass(nearly_l2, passes, met):
    add_calls(nearly_l2, passes, verdicts={"EIT-01": "pass"})
    add_calls(nearly_l2, 1, verdicts={"EIT-01": "fail"})
    add_calls(nearly_l2, 200, verdicts={"EIT-01": "untested"})
    assert ("EIT-01 passed in 99% of calls that asked" not in missing(nearly_l2, 2)) == met


def test_l3_needs_an_independent_auditors_own_run_and_expires_after_twelve_months(
    people, nearly_l2, time_machine
):
    agent_version = nearly_l2
    finish(pending_reviews().get(cadence__key="sample"), people)
    for days in (65, 45, 31, 15, 0):
        add_calls(agent_version, 1, timedelta(days=days))
    file_monthly_reports()
    assert missing(agent_version, 3) == [AUDIT]
    insider = add_person(people.admin, "insider", "auditor", "admin")
    record_runs(agent_version, by=insider)
    with pytest.raises(Refused, match="no other role"):
        sign_audit(agent_version=agent_version, password=PASSWORD, by=insider)
    with pytest.raises(Refused, match="yourself"):
        sign_audit(agent_version=agent_version, password=PASSWORD, by=people.auditor)
    record_runs(agent_version, by=people.auditor)
    signed = sign_audit(agent_version=agent_version, password=PASSWORD, by=people.auditor).signed_at
    assert highest(examine_levels(agent_version)) == "L3"
    assert "L3, attested by an independent auditor" in Report.objects.get(kind="audit").html
    time_machine.move_to(signed + timedelta(days=364))
    assert AUDIT not in missing(agent_version, 3)
    time_machine.move_to(timezone.now() + timedelta(days=3))
    assert AUDIT in missing(agent_version, 3)
