from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from clinic.actions.locations import save_location
from clinic.actions.releases import release_words
from clinic.exceptions import Refused
from clinic.models import Location, Notice, Person
from clinic.queries import clinic_today
from compliance import tasks
from compliance.actions.cadences import issue_calendar_feed, save_cadence
from compliance.actions.reviews import complete_review
from compliance.actions.samples import draw_sample
from compliance.gate.criteria import no_review_overdue
from compliance.models import Cadence, Review, reviews
from compliance.presenters.releases import typed_words
from compliance.queries import pending_reviews
from evals.actions.calls import collect_our_conversations, judge_waiting_calls
from evals.actions.reviews import review_call
from intake.dialogue.screening import load_screen
from tests.compliance.support import GREETING, blockers, drill, finish, judged_call, launch, ready_version
from tests.support.clinic import add_person, signed_in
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
    with pytest.raises(Refused, match="5 of the sampled"):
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
        complete_review(review=review, checked=review.cadence.items, notes="", by=people.compliance)
    with pytest.raises(Refused, match="Not ticked: Each API token"):
        complete_review(review=review, checked=review.cadence.items[:-1], notes="", by=people.admin)
    with pytest.raises(Refused, match="future"):
        finish(review, people, done_on=today + timedelta(days=1))
    following = finish(review, people, done_on=today - timedelta(days=10))
    assert following.due_on == reviews.next_due(today - timedelta(days=10), 3, "month")


def test_the_drill_review_needs_a_drill(people, launched, time_machine):
    time_machine.move_to(f"{clinic_today() + timedelta(days=40)} 17:00 +0000")
    with pytest.raises(Refused, match="Hold the drills first"):
        finish(due("drill"), people)
    drill(people)
    finish(due("drill"), people)


def test_attached_evidence_comes_back_as_a_download_and_a_huge_file_is_refused(people, launched):
    review, client = due("access"), signed_in(people.admin)
    url, typed = (
        f"/compliance/reviews/{review.pk}/",
        {"checked": review.cadence.items, "notes": "All in order."},
    )
    huge = SimpleUploadedFile("big.pdf", b"x" * (10 * 2**20 + 1))
    assert "big.pdf is over 10 MB" in client.post(url, typed | {"attachments": [huge]}).text
    client.post(url, typed | {"attachments": [SimpleUploadedFile("list.html", b"<script>1</script>")]})
    assert "list.html" not in client.get(url).text
    release_words(digests=[words.digest for words in typed_words()], by=people.compliance)
    assert "list.html" in client.get(url).text
    download = signed_in(people.auditor).get(f"/compliance/reviews/files/{review.attachments.get().pk}/")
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
