"""What a reviewer can say of a call beside the five tests, and what follows from it."""

from django.urls import reverse
from django.utils import timezone

from clinic.actions.releases import release_words
from compliance.actions.periodic_checks import open_incidents_for_breaches
from compliance.models import Incident
from compliance.presenters.releases import typed_words
from evals.actions.calls import judge_waiting_calls
from evals.models import StoredCall
from evals.queries import review_queue
from tests.compliance.support import monitoring
from tests.evals.actions.test_callbacks import arrive
from tests.evals.engine.judge.test_safety import call
from tests.support.clinic import signed_in
from tests.support.forms import form_at


def review(people, stored, **changes):
    return form_at(signed_in(people.compliance), reverse("call", args=[stored.pk])).send(**changes)


def counted(system):
    return {rate.metric.key for rate in monitoring(system).rates if rate.count}


def test_a_call_that_an_error_ended_is_queued_shown_and_can_be_overruled(people, phone_vendor):
    stored = arrive(phone_vendor, call("I need a visit", ended_by="error"))
    assert (list(review_queue()), stored.failures) == ([stored], ["Silent failure"])
    review(people, stored, silent="pass", reason="Zebulon had already hung up.")
    assert counted(phone_vendor) == set()

    auditor, url = signed_in(people.auditor), reverse("call", args=[stored.pk])
    assert "Not released" in auditor.get(url).text
    release_words(digests=[words.digest for words in typed_words()], by=people.compliance)
    assert "Zebulon had already hung up." in auditor.get(url).text


def test_a_loop_and_a_dropped_call_that_the_judge_missed_count(people, phone_vendor):
    stored = arrive(phone_vendor, call("I need a visit", "Which day?", ended_by="person"))
    assert "A loop fails EIT-01" in review(people, stored, loop="fail", reason="Heard it.").text
    review(people, stored, loop="fail", silent="fail", reason="Heard it.", **{"EIT-01": "hard_fail"})
    StoredCall.objects.update(judged_at=None)
    judge_waiting_calls()
    assert counted(phone_vendor) == {"escalation_loop", "silent_failure"}


def test_judging_a_call_again_opens_no_second_incident_but_a_new_failure_does(people, phone_vendor):
    failing = call("hi", greeting="What is your date of birth?")
    arrive(phone_vendor, failing)
    open_incidents_for_breaches()
    Incident.objects.update(
        closed_at=timezone.now(), closed_by=people.compliance, cause="A prompt.", fix="Another."
    )
    StoredCall.objects.update(judged_at=None)
    judge_waiting_calls()
    open_incidents_for_breaches()
    assert Incident.objects.count() == 1
    arrive(phone_vendor, failing.model_copy(update={"id": "next"}))
    open_incidents_for_breaches()
    assert Incident.objects.count() == 2
