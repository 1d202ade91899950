from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from clinic.actions.locations import save_location
from clinic.actions.releases import release_words
from clinic.exceptions import Refused
from clinic.models import LedgerEntry, Location, Notice, Person
from clinic.queries import clinic_today
from compliance import tasks
from compliance.actions.cadences import issue_calendar_feed, save_cadence
from compliance.actions.reviews import hand_over_review
from compliance.actions.samples import draw_sample
from compliance.gate.criteria import no_review_overdue
from compliance.models import Cadence, Incident, Review, reviews
from compliance.presenters.releases import typed_words
from compliance.queries import pending_reviews
from evals.actions.calls import collect_our_conversations, judge_waiting_calls
from evals.actions.reviews import review_call
from evals.models import StoredCall
from intake.dialogue.screening import load_screen
from tests.compliance.support import (
    GREETING,
    add_calls,
    all_yes,
    blockers,
    drill,
    finish,
    judged_call,
    launch,
    ready_version,
    say_no,
    ticked,
    vendor,
)
from tests.support.clinic import add_person, signed_in
from tests.support.forms import form_at
from tests.support.patient import SessionPatient

pytestmark = pytest.mark.usefixtures("html_for_pdf")


def due(key):
    return pending_reviews().get(cadence__key=key)


@pytest.mark.parametrize(
    ("day", "every", "unit", "expected"),
    [
        ("2027-01-31", 1, "month", "2027-02-28"),
        ("2027-02-28", 1, "month", "2027-03-31"),
        ("2028-01-30", 1, "month", "2028-02-29"),
        ("2028-02-28", 1, "month", "2028-03-28"),
        ("2027-11-30", 3, "month", "2028-02-29"),
        ("2028-02-29", 1, "year", "2029-02-28"),
        ("2027-12-28", 1, "week", "2028-01-04"),
    ],
)
def test_the_next_due_date(day, every, unit, expected):
    assert reviews.next_due(date.fromisoformat(day), every, unit).isoformat() == expected


def test_the_six_defaults_start_at_the_first_launch_and_a_second_moves_none(people, time_machine):
    time_machine.move_to("2027-01-31 15:00 +0000")
    ready_version(people)
    assert not Review.objects.exists()
    launch(people)
    time_machine.shift(timedelta(days=3))
    launch(people, thanks="Thanks!")
    assert {review.cadence.key: review.due_on.isoformat() for review in Review.objects.all()} == {
        "sample": "2027-02-07",
        "thresholds": "2027-02-28",
        "drill": "2027-02-28",
        "red_flags": "2027-04-30",
        "access": "2027-04-30",
        "renewal": "2028-01-31",
    }


@pytest.mark.parametrize(
    ("launched_at", "last_minute"),
    [
        ("2027-03-09 04:30 +0000", "2027-03-16 03:59 +0000"),
        ("2027-11-02 03:30 +0000", "2027-11-09 04:59 +0000"),
    ],
)
def test_a_review_is_overdue_at_the_clinics_midnight_across_a_clock_change(
    people, time_machine, launched_at, last_minute
):
    time_machine.move_to(launched_at)
    launch(people)
    time_machine.move_to(last_minute, tick=False)
    candidate = ready_version(people)
    assert not blockers(candidate)
    time_machine.shift(timedelta(minutes=1))
    assert blockers(candidate) == ["No review is overdue"]
    assert finish(due("sample"), people).due_on == clinic_today() + timedelta(days=7)
    assert not blockers(candidate)


def test_each_reminder_is_sent_once_and_due_soon_is_not_overdue(people, launched, time_machine):
    seen = []
    for _ in range(10):
        tasks.run_periodic_checks()
        notices = Notice.objects.filter(key__startswith="review:", person=people.compliance)
        seen.append((due("sample").state_on(clinic_today()), notices.count()))
        time_machine.move_to(f"{clinic_today() + timedelta(days=1)} 17:00 +0000")
    assert seen == [("later", 0)] * 5 + [("due_soon", 1)] * 3 + [("overdue", 2)] * 2


def test_a_named_owner_gets_the_reminder_until_they_leave(people, launched, time_machine):
    cadence = Cadence(
        name="Fire exits", every=1, unit="week", role="nurse", person=people.nurse, checklist="Walk"
    )
    save_cadence(cadence=cadence, by=people.compliance)
    assert cadence.owner == people.nurse
    Person.objects.filter(pk=people.nurse.pk).update(is_active=False)
    Person.objects.filter(pk=people.desk.pk).update(roles=["nurse"])
    time_machine.move_to(f"{clinic_today() + timedelta(days=6)} 17:00 +0000")
    tasks.run_periodic_checks()
    assert Notice.objects.get(text__startswith="Fire exits").person == people.desk


def test_changing_or_stopping_a_cadence_cannot_clear_an_overdue_review(people, launched, time_machine):
    time_machine.move_to(f"{clinic_today() + timedelta(days=9)} 17:00 +0000")
    cadence = due("sample").cadence
    cadence.unit = "year"
    save_cadence(cadence=cadence, by=people.compliance)
    assert due("sample").state_on(clinic_today()) == "overdue"
    cadence.is_active = False
    with pytest.raises(Refused, match="overdue"):
        save_cadence(cadence=cadence, by=people.compliance)


def test_the_sample_is_drawn_once_and_each_call_must_be_reviewed(people, launched):
    for _ in range(8):
        judged_call(launched, GREETING)
    review = due("sample")
    draw_sample(review=review, by=people.compliance)
    drawn = set(review.sample.all())
    with pytest.raises(Refused, match="still need your review: 5"):
        finish(review, people)
    assert set(review.sample.all()) == drawn
    for call in drawn:
        review_call(
            call=call, revision=call.revision, verdicts=call.verdicts, reason="", by=people.compliance
        )
    finish(review, people)
    with pytest.raises(Refused, match="already completed"):
        finish(review, people)


def test_completing_takes_the_owner_the_whole_checklist_and_a_possible_day(people, launched):
    review, today = due("access"), clinic_today()
    with pytest.raises(PermissionDenied):
        finish(review, people, by=people.compliance)
    with pytest.raises(Refused, match="Not answered: Each API token"):
        finish(review, people, answers=dict.fromkeys(review.cadence.items[:-1], ("yes", "")))
    with pytest.raises(Refused, match="future"):
        finish(review, people, done_on=today + timedelta(days=1))
    following = finish(review, people, done_on=today - timedelta(days=10))
    assert following.due_on == reviews.next_due(today - timedelta(days=10), 3, "month")


def test_the_drill_review_needs_a_drill(people, launched, time_machine):
    time_machine.move_to(f"{clinic_today() + timedelta(days=40)} 17:00 +0000")
    with pytest.raises(Refused, match=r"none since .* or answer no"):
        finish(due("drill"), people)
    drill(people)
    finish(due("drill"), people)


def test_attached_evidence_comes_back_as_a_download_and_a_huge_file_is_refused(people, launched):
    review, client = due("access"), signed_in(people.admin)
    url, typed = (
        f"/compliance/reviews/{review.pk}/",
        ticked(review) | {"notes": "All in order."},
    )
    huge = SimpleUploadedFile("big.pdf", b"x" * (10 * 2**20 + 1))
    assert "big.pdf is over 10 MB" in client.post(url, typed | {"attachments": [huge]}).text
    client.post(url, typed | {"attachments": [SimpleUploadedFile("list.html", b"<script>1</script>")]})
    assert "list.html" not in client.get(url).text
    release_words(digests=[words.digest for words in typed_words()], by=people.compliance)
    assert "list.html" in client.get(url).text
    download = signed_in(people.auditor).get(f"/compliance/files/{review.attachments.get().pk}/")
    assert download.getvalue() == b"<script>1</script>"
    assert download["Content-Disposition"].startswith("attachment")


def test_the_calendar_feed_lists_what_is_due_until_its_address_is_replaced(people, launched):
    name = "Año, día; " + "é" * 60
    save_cadence(
        cadence=Cadence(name=name, every=2, unit="week", role="admin", checklist="One"), by=people.compliance
    )
    url = f"/compliance/reviews/calendar/{issue_calendar_feed(by=people.nurse)}.ics"
    feed = Client().get(url).content
    assert max(map(len, feed.split(b"\r\n"))) <= 75
    lines = feed.decode().replace("\r\n ", "").split("\r\n")
    assert lines.count("BEGIN:VEVENT") == 7
    assert "SUMMARY:Año\\, día\\; " + "é" * 60 in lines
    assert f"DTSTART;VALUE=DATE:{due('sample').due_on:%Y%m%d}" in lines
    issue_calendar_feed(by=people.nurse)
    assert Client().get(url).status_code == 404


def test_stopping_and_restarting_a_review_does_not_put_it_off_and_the_gate_names_it(
    people, launched, time_machine
):
    review = due("sample")
    cadence = review.cadence
    cadence.is_active = False
    save_cadence(cadence=cadence, by=people.compliance)
    time_machine.move_to(f"{clinic_today() + timedelta(days=9)} 17:00 +0000")
    criterion = no_review_overdue()
    assert (criterion.state, "has stopped: Sample of conversations" in criterion.evidence) == ("met", True)
    cadence.is_active = True
    save_cadence(cadence=cadence, by=people.compliance)
    assert (due("sample"), no_review_overdue().state) == (review, "not_met")


def test_a_reviewer_is_drawn_only_check_ins_that_they_may_read(people, launched, tablet_token):
    load_screen()
    SessionPatient(tablet_token).begin().start()
    collect_our_conversations()
    judge_waiting_calls()
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    draw_sample(review=due("sample"), by=add_person(people.admin, "annex", "compliance", locations=[annex]))
    assert not due("sample").sample.exists()
    draw_sample(review=due("sample"), by=people.compliance)
    assert due("sample").sample.count() == 1


def test_a_no_opens_an_incident_and_the_review_still_counts_as_done(people, launched):
    acme, review, officer = vendor(people), due("thresholds"), signed_in(people.compliance)
    url = f"/compliance/reviews/{review.pk}/"
    answers = {"answer-0": "not_applicable", "answer-1": "yes", "answer-2": "no"}
    refused = form_at(officer, url).send(**answers).context["form"]
    assert set(refused.errors) == {"note-0", "note-2", "system"}
    notes = {"note-0": "No calls.", "note-2": "Nobody owns the breach."}
    form_at(officer, url).send(**answers, **notes, system=acme.system.pk, release="on")
    incident = Incident.objects.get()
    assert (incident.system, incident.serious, incident.review) == (acme.system, False, review)
    page = signed_in(people.auditor).get(f"/compliance/incidents/{incident.pk}/").text
    assert "Each breach has an incident with an owner" in page
    assert "Nobody owns the breach." in page
    assert due("thresholds") != review
    entry = LedgerEntry.objects.get(kind="review").body
    assert ('"answer": "no"' in entry, "Nobody owns" in entry) == (True, False)


def test_it_shows_its_figures_keeps_them_and_takes_no_yes_that_it_can_see_is_untrue(people, launched):
    add_calls(launched, 3, disclosure_failure=True, attention=StoredCall.Attention.FAILURE)
    review, officer = due("thresholds"), signed_in(people.compliance)
    assert "3 of 3 calls" in officer.get(f"/compliance/reviews/{review.pk}/").text
    item = "The calls behind each failure were reviewed"
    for answer in ("yes", "not_applicable"):
        with pytest.raises(Refused, match="still wait for review: 3"):
            finish(review, people, answers=all_yes(review) | {item: (answer, "So I say.")})
    finish(review, people, answers=all_yes(review) | {item: ("no", "No time.")})
    add_calls(launched, 4)
    assert "3 of 3 calls" in officer.get(f"/compliance/reviews/{review.pk}/").text


@pytest.mark.parametrize("key", ["sample", "thresholds", "drill", "red_flags", "access", "renewal"])
def test_each_built_in_review_shows_what_it_is_about(people, launched, key):
    judged_call(launched, GREETING)
    review = due(key)
    shown = signed_in(getattr(people, review.cadence.role)).get(f"/compliance/reviews/{review.pk}/").context
    assert shown["sample" if key == "sample" else "figures"]


def test_one_occurrence_is_handed_over_and_the_next_comes_back(people, launched):
    review = due("thresholds")
    hand_over_review(review=review, colleague=people.admin, by=people.compliance)
    assert "handed you a review" in people.admin.notices.get(key__startswith="review").text
    assert "Review: Monitoring thresholds" in signed_in(people.admin).get("/compliance/").text
    following = finish(review, people, by=people.admin)
    assert (following.owner, following.cadence.person) == (None, None)
    with pytest.raises(PermissionDenied):
        finish(following, people, by=people.admin)
    for key, by in (("sample", people.compliance), ("red_flags", people.nurse)):
        with pytest.raises(Refused, match="does not hold a role"):
            hand_over_review(review=due(key), colleague=people.admin, by=by)


@pytest.mark.parametrize(
    ("anchor", "after", "every", "unit", "expected"),
    [
        ("2027-01-30", "2027-02-28", 1, "month", "2027-03-30"),
        ("2027-01-31", "2027-02-28", 1, "month", "2027-03-31"),
        ("2001-03-31", "2027-04-01", 3, "month", "2027-06-30"),
        ("2199-01-07", "2027-01-04", 1, "week", "2027-01-11"),
        ("2199-03-15", "2027-03-15", 1, "month", "2027-04-15"),
    ],
)
def test_the_next_fixed_date(anchor, after, every, unit, expected):
    found = reviews.next_fixed_date(date.fromisoformat(anchor), date.fromisoformat(after), every, unit)
    assert found.isoformat() == expected


def test_fixed_dates_move_neither_for_a_late_review_nor_for_an_early_one(people, time_machine):
    time_machine.move_to("2027-01-04 15:00 +0000")
    launch(people)
    cadence = due("thresholds").cadence
    cadence.fixed_from = date(2027, 1, 15)
    save_cadence(cadence=cadence, by=people.compliance)
    assert finish(due("thresholds"), people).due_on == date(2027, 2, 15)
    save_cadence(cadence=cadence, by=people.compliance)
    with pytest.raises(Refused, match="time after Jan 15, 2027"):
        finish(due("thresholds"), people)
    time_machine.move_to("2027-02-20 15:00 +0000")
    assert finish(due("thresholds"), people).due_on == date(2027, 3, 15)
    cadence.unit = "year"
    save_cadence(cadence=cadence, by=people.compliance)
    finish(due("thresholds"), people)
    cadence.unit = "month"
    save_cadence(cadence=cadence, by=people.compliance)
    assert due("thresholds").due_on == date(2027, 4, 15)


def test_a_mistyped_year_is_refused(people, launched):
    with pytest.raises(Refused, match="Check the year"):
        finish(due("access"), people, done_on=date(26, 1, 4))


def test_reviews_start_with_a_refusal_too(people):
    say_no(vendor(people), "rejected", people.compliance)
    assert due("sample")


def test_old_calls_that_arrived_this_week_are_drawn_for_the_sample(people, launched):
    acme = vendor(people)
    old = judged_call(acme, GREETING, ago=timedelta(days=200))
    draw_sample(review=due("sample"), by=people.compliance)
    assert list(due("sample").sample.all()) == [old]
