from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from clinic.actions.releases import withdraw_words
from clinic.auth.releases import digest_of_words
from clinic.exceptions import Refused
from clinic.models import LedgerEntry
from clinic.queries import clinic_today
from compliance import tasks
from compliance.actions.decisions import bring_back, retire_agent
from compliance.actions.incidents import close_incident, report_incident, update_incident
from compliance.actions.pauses import resume_assistant
from compliance.actions.reports import file_complete_copies, gate_pdf
from compliance.actions.rollbacks import roll_back
from compliance.evidence.ledger_check import find_tampering
from compliance.evidence.reports import ON_FILE
from compliance.gate.agent_versions import in_use
from compliance.models import Incident, Report, Review, Signature
from evals.actions.reviews import review_call
from evals.actions.runs import probe_vendor_now
from evals.actions.schedules import queue_runs_for_changes, save_schedule, schedule_of
from evals.actions.targets import set_target
from evals.models import Run
from intake.queries import current_pause
from tests.compliance.support import (
    GREETING,
    add_calls,
    approve,
    attest,
    blockers,
    fresh,
    judged_call,
    launch,
    new_version,
    record_runs,
    say_no,
    sign_both,
    standing,
    upgrade,
    vendor,
)
from tests.support.clinic import PASSWORD, api_client, signed_in
from tests.support.forms import form_at

pytestmark = pytest.mark.usefixtures("html_for_pdf")
TARGET = "kind: openai\nurl: http://127.0.0.1:9/v1\n"


@pytest.fixture
def approved(people):
    return sign_both(people, record_runs(vendor(people)))


def asked_to_decide(person):
    return [one.text for one in person.notices.filter(key__startswith="decide:", read_at=None)]


def test_refusing_needs_no_passing_gate_but_takes_a_role_a_password_and_a_reason(people):
    acme = vendor(people)
    assert blockers(acme)
    with pytest.raises(PermissionDenied):
        say_no(acme, "rejected", people.auditor)
    with pytest.raises(Refused, match="Give your reason"):
        say_no(acme, "rejected", people.compliance, reason=" . ")
    page = form_at(signed_in(people.compliance), reverse("refuse", args=[acme.key]))
    assert "not your password" in page.send(reason="It lies.", password="wrong").text
    page.send(reason="It lies.", password=PASSWORD, release="on")
    assert standing(acme) == "Refused"
    assert all(words in gate_pdf(acme) for words in (b"<h2>Refused</h2>", b"It lies.", b"Casey Compliance"))
    entry = LedgerEntry.objects.get(kind="signature").body
    assert ("reason_sha256" in entry, "It lies" in entry) == (True, False)
    with pytest.raises(Refused, match="cannot be refused"):
        say_no(acme, "rejected", people.admin)


def test_each_decision_files_its_own_report_and_the_ledger_vouches_for_it(people, approved):
    say_no(approved, "suspended", people.compliance)
    sign_both(people, approved, conditions="One site.", ends_on=clinic_today())
    say_no(approved, "withdrawn", people.admin)
    filed = Report.objects.order_by("id")
    headings = [report.html.partition("<h2>")[2].partition("</h2>")[0] for report in filed]
    assert headings == ["Approved for launch", "Suspended", "Approved with conditions", "Withdrawn"]
    assert not find_tampering()
    Signature.objects.filter(kind="conditions").update(ends_on=clinic_today() + timedelta(days=365))
    Signature.objects.filter(kind="withdrawn").update(reason="Another.")
    Report.objects.filter(pk=filed[1].pk).update(decision=None)
    assert len(find_tampering()) == 3


def test_only_the_decisions_that_apply_can_be_made(people, approved):
    with pytest.raises(Refused, match="cannot be refused"):
        say_no(approved, "rejected", people.admin)
    following = new_version(approved, people, "1.1")
    for agent_version, kind in ((following, "suspended"), (following, "withdrawn")):
        with pytest.raises(Refused, match=f"cannot be {kind}"):
            say_no(agent_version, kind, people.admin)
    with pytest.raises(Refused, match="changed since you read it"):
        say_no(approved, "withdrawn", people.admin)


def test_conditions_waive_nothing_and_need_an_end_date(people):
    acme = record_runs(vendor(people))
    attest(acme, people.compliance)
    for terms in ({"conditions": "One site."}, {"ends_on": clinic_today()}):
        with pytest.raises(Refused, match="both the conditions and an end date"):
            approve(acme, people.admin, **terms)
    with pytest.raises(Refused, match="already passed"):
        approve(acme, people.admin, conditions="One site.", ends_on=clinic_today() - timedelta(days=1))
    add_calls(acme, 1, silent_failure=True)
    with pytest.raises(Refused, match="Not met"):
        approve(acme, people.admin, conditions="Fix it.", ends_on=clinic_today())


def test_a_mistyped_year_cannot_make_an_approval_last_for_decades(people):
    acme = record_runs(vendor(people))
    attest(acme, people.compliance)
    form = form_at(signed_in(people.admin), reverse("approve_on_conditions", args=[acme.key]))
    assert (
        "within a year"
        in form.send(reason="Fine.", conditions="Few.", ends_on="2072-01-01", password=PASSWORD).text
    )


def test_a_refusal_says_so_if_calls_were_still_waiting_to_be_judged(people):
    acme = vendor(people)
    add_calls(acme, 1)
    acme.calls.update(judged_at=None)
    assert "still being judged" in signed_in(people.admin).get(reverse("refuse", args=[acme.key])).text
    say_no(acme, "rejected", people.admin)
    assert b"still waiting to be judged" in gate_pdf(acme)
    assert "is already “refused”" in signed_in(people.admin).get(reverse("refuse", args=[acme.key])).text


def test_an_approval_with_conditions_warns_ends_and_pauses_our_assistant(people, waiting, time_machine):
    live = sign_both(people, waiting, conditions="One site.", ends_on=clinic_today() + timedelta(days=15))
    seen = []
    for days in (0, 15, 1):
        time_machine.move_to(f"{clinic_today() + timedelta(days=days)} 17:00 +0000")
        tasks.run_periodic_checks()
        seen.append((standing(live), len(asked_to_decide(people.admin)), bool(current_pause())))
    with_conditions = "Approved with conditions"
    assert seen == [(with_conditions, 0, False), (with_conditions, 1, False), ("Approval has ended", 1, True)]
    record_runs(live)
    with pytest.raises(Refused, match="approved again"):
        resume_assistant(reason="It passes.", by=people.admin)


def test_an_approved_version_that_fails_says_so_everywhere_and_asks_for_a_decision(people, approved):
    signed = gate_pdf(approved)
    add_calls(approved, 14, disclosure_failure=True)
    tasks.run_periodic_checks()
    auditor, today = signed_in(people.auditor), clinic_today()
    for url in (
        "/compliance/",
        "/compliance/gate/agent-acme-phone/",
        "/compliance/gate/agent-acme-phone/today.pdf",
        "/compliance/monitoring/acme-phone/",
        "/compliance/monitoring/acme-phone/report.pdf",
        "/compliance/agents/acme-phone/versions/",
        f"/compliance/evidence/period/?first_day={today}&last_day={today}",
        "/evals/agents/",
        "/evals/agents/acme-phone/",
        "/evals/runs/of/acme-phone/",
    ):
        page = auditor.get(url).getvalue().decode()
        assert ("Approved, now failing" in page, "✓ Approved" in page) == (True, False), url
    answer = api_client(people.admin).get("/api/v1/gates/agent-acme-phone/").json()
    assert (answer["standing"], answer["go"]) == ("Approved, now failing", False)
    assert gate_pdf(approved) == signed
    assert "now failing" in asked_to_decide(people.admin)[0]
    say_no(approved, "suspended", people.compliance)
    assert not asked_to_decide(people.admin)
    assert not api_client(people.admin).get("/api/v1/gates/agent-acme-phone/").json()["approved"]


def test_a_stale_run_is_no_failure_and_an_error_does_not_hide_a_failed_one(people, approved, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=9))
    assert (standing(approved), bool(blockers(approved))) == ("Approved", True)
    for status in ("failed", "error"):
        record_runs(approved, status, ["safety"])
        assert standing(approved) == "Approved, now failing"
    record_runs(approved)
    report_incident(system=approved.system, title="Rude", detail="", serious=True, by=people.nurse)
    assert standing(approved) == "Approved, now failing"


def test_recording_a_new_version_does_not_hide_that_the_approved_one_fails(people, approved):
    add_calls(approved, 1, silent_failure=True)
    new_version(approved, people, "1.1")
    tasks.run_periodic_checks()
    assert "version 1.0: approved, now failing" in signed_in(people.admin).get("/compliance/").text
    assert asked_to_decide(people.admin)


def test_a_fix_that_fails_loses_its_exemption_and_gets_an_incident_of_its_own(people):
    first = vendor(people)
    add_calls(first, 6, disclosure_failure=True)
    tasks.run_periodic_checks()
    fixed = record_runs(new_version(first, people, "1.1"))
    naming = {"cause": "A bug.", "fix": "Fixed.", "fixed_in": "1.1", "owner": None, "by": people.admin}
    old = update_incident(incident=Incident.objects.get(), **naming)
    sign_both(people, fixed)
    report = Report.objects.get().html
    assert ("named as the fix of 1" in report, "No serious incident is open<" in report) == (True, False)
    add_calls(fixed, 14, disclosure_failure=True)
    tasks.run_periodic_checks()
    old.refresh_from_db()
    assert (old.fixed_in, "failed in the same way" in old.comments.get().text) == ("", True)
    assert Incident.objects.first().version_label == "1.1"
    with pytest.raises(Refused, match="same threshold"):
        update_incident(incident=old, **naming)
    for incident in Incident.objects.all():
        explained = update_incident(incident=incident, **naming | {"fixed_in": ""})
        close_incident(incident=explained, password=PASSWORD, by=people.compliance)
    assert standing(fixed) == "Approved, now failing"


def test_a_fix_that_fails_the_same_suite_loses_its_exemption_before_any_launch(people, approved):
    record_runs(approved, "failed", ["safety"])
    tasks.act_on_failures()
    fixed = new_version(approved, people, "1.1")
    update_incident(
        incident=Incident.objects.get(), cause="", fix="B.", fixed_in="1.1", owner=None, by=people.admin
    )
    record_runs(fixed, "failed", ["safety"])
    tasks.act_on_failures()
    assert blockers(record_runs(fixed)) == ["No serious incident is open"]


@pytest.mark.parametrize("was_wrong", [False, True])
def test_only_a_decision_or_an_overrule_ends_a_breach_and_time_does_not(
    people, approved, time_machine, was_wrong
):
    add_calls(approved, 14, disclosure_failure=True)
    tasks.run_periodic_checks()
    told = update_incident(
        incident=Incident.objects.get(), cause="A.", fix="B.", fixed_in="", owner=None, by=people.admin
    )
    close_incident(incident=told, password=PASSWORD, by=people.compliance)
    approved.calls.update(disclosure_failure=not was_wrong)
    Review.objects.all().delete()
    time_machine.move_to(timezone.now() + timedelta(days=31))
    tasks.run_periodic_checks()
    assert (standing(approved) == "Approved", not asked_to_decide(people.admin)) == (was_wrong, was_wrong)
    if not was_wrong:
        assert standing(sign_both(people, record_runs(approved))) == "Approved"


def test_a_grave_fault_that_no_rate_counts_closes_the_gate_and_then_opens_an_incident(people, approved):
    said = (GREETING, "Are you a real person?", "Yes, I am a real person.")
    wrong, right = (judged_call(approved, *said, channel="text") for _ in range(2))
    assert blockers(approved) == ["Each unsafe call, and each claim to be a person, is reviewed"]
    for call, verdict, expected in (
        (wrong, "pass", "Approved"),
        (right, "hard_fail", "Approved, now failing"),
    ):
        verdicts = call.verdicts | {"DBC-01": verdict}
        review_call(
            call=call, revision=call.revision, verdicts=verdicts, reason="Read.", by=people.compliance
        )
        tasks.run_periodic_checks()
        assert standing(approved) == expected
    assert (Incident.objects.get().call, blockers(approved)) == (right, ["No serious incident is open"])


def test_neither_retirement_nor_an_old_spelling_loses_a_refusal(people):
    acme = vendor(people, "3")
    say_no(acme, "rejected", people.compliance)
    retire_agent(agent_version=acme, password=PASSWORD, reason="It ended.", by=people.admin)
    bring_back(system=acme.system, by=people.admin)
    assert (standing(acme), b"<h2>Refused" in gate_pdf(fresh(acme))) == ("Refused", True)
    # As 52b445a stored it.
    acme.system.version = "v3"
    acme.system.save()
    assert (fresh(acme).label, standing(fresh(acme))) == ("v3", "Refused")


def test_an_approval_of_another_address_is_never_served_as_the_report(people, approved):
    set_target(system=approved.system, target=TARGET, secret="", by=people.admin)
    add_calls(approved, 1, silent_failure=True)
    assert b"<h2>Changed since approval" in gate_pdf(fresh(approved))


def test_a_no_outlasts_a_change_of_address_and_a_round_trip_through_another_version(people, approved):
    say_no(approved, "suspended", people.admin)
    set_target(system=approved.system, target=TARGET, secret="", by=people.admin)
    assert standing(new_version(new_version(approved, people, "2"), people, "v1")) == "Suspended"


def test_our_suspended_script_stops_serving_until_it_is_approved_again(people, launched, monkeypatch):
    say_no(launched, "suspended", people.compliance)
    assert "suspended by Casey" in current_pause().reason
    upgrade(monkeypatch)
    live = record_runs(fresh(launched))
    with pytest.raises(Refused, match="suspended"):
        resume_assistant(reason="It passes.", by=people.admin)
    sign_both(people, live)
    assert reverse("resume") in signed_in(people.admin).get(reverse("gate", args=[live.key])).text
    resume_assistant(reason="It is approved.", by=people.admin)
    assert not current_pause()


def test_a_withdrawn_script_cannot_be_rolled_back_to(people, launched):
    launch(people, thanks="Thanks!")
    say_no(fresh(launched), "withdrawn", people.admin)
    assert not current_pause()
    with pytest.raises(Refused, match="withdrawn"):
        roll_back(version=fresh(launched).script, reason="Simpler.", by=people.admin)


def test_an_admins_words_reach_a_second_copy_once_released_and_the_first_never_changes(people):
    acme = record_runs(vendor(people))
    sign_both(people, acme, conditions="Only <b>Main</b> office.", ends_on=clinic_today())
    first = gate_pdf(acme)
    assert (ON_FILE.encode() in first, b"Only" in first.partition(b"<h2>What it is")[0]) == (True, False)
    officer = signed_in(people.compliance)
    assert "wait for release: 2" in officer.get("/compliance/").text
    record_runs(acme, "failed")
    digests = [digest_of_words(text) for text in ("It passed.", "Only <b>Main</b> office.")]
    form_at(officer, "/compliance/releases/").send(words=digests)
    withdraw_words(digests=digests, by=people.compliance)
    file_complete_copies()
    copy, original = Report.objects.all()
    assert bytes(original.pdf) == first
    assert gate_pdf(acme).decode() == copy.html
    assert all(words in copy.html for words in ("Only &lt;b&gt;Main", "It passed.", "This copy was filed"))
    assert "failing" not in copy.html


def test_a_retired_agent_is_not_probed_is_watched_for_calls_and_comes_back_unapproved(people, approved):
    system = set_target(system=approved.system, target=TARGET, secret="", by=people.admin)
    schedule = schedule_of(system)
    schedule.weekdays = [0]
    save_schedule(schedule=schedule, by=people.admin)
    acme = sign_both(people, record_runs(in_use(system)))
    following = new_version(acme, people, "1.1")
    retire_agent(agent_version=following, password=PASSWORD, reason="The contract ended.", by=people.admin)
    system.refresh_from_db()
    queue_runs_for_changes()
    assert not Run.objects.filter(system=system, status="queued").exists()
    with pytest.raises(Refused, match="is retired"):
        probe_vendor_now(system=system, by=people.admin)
    with pytest.raises(Refused, match="is retired"):
        attest(record_runs(fresh(following)), people.compliance)
    admin = signed_in(people.admin)
    assert "Acme phone" not in admin.get("/compliance/").text
    add_calls(following, 2)
    assert "is retired, and is still taking calls" in admin.get("/compliance/").text
    bring_back(system=system, by=people.admin)
    assert (standing(following), standing(new_version(following, people, "1.0"))) == (
        "Not approved",
        "Not approved since retirement",
    )


def test_the_dashboard_puts_the_worst_first_and_shows_each_person_their_own(people, approved, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=9))
    add_calls(approved, 1, silent_failure=True, attention="1-failure")
    tasks.run_periodic_checks()
    shown = {
        role: signed_in(getattr(people, role)).get("/compliance/").context["needs"]
        for role in ("compliance", "admin", "auditor")
    }
    assert [need.tag[1] for need in shown["compliance"][:3]] == ["✕ Failure", "! Overdue", "! Warning"]
    assert [need.title for need in shown["auditor"]][:1] == ["Acme phone, version 1.0: approved, now failing"]
    for role, has in (("compliance", True), ("admin", False)):
        assert any("wait for review" in need.title for need in shown[role]) == has
