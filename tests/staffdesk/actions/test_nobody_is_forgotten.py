"""Whatever staff, processes and the clock do, an unresolved emergency is heard of again."""

import os
from contextlib import suppress
from datetime import time, timedelta
from random import Random

import pytest
from django.db import transaction

from clinic.actions.duty import go_off_duty, stay_on_duty
from clinic.actions.locations import save_location
from clinic.exceptions import Refused
from clinic.models import Location
from intake.actions.deadlines import meet_deadlines
from intake.actions.escalations import acknowledge_escalation, keep_working_on, resolve_escalation
from intake.models import Escalation
from staffdesk.actions import pager_messages
from staffdesk.actions.setup import remove_step, save_contact, save_step
from staffdesk.models import Contact, Step
from staffdesk.presenters.board import snapshot
from tests.support.paging import page
from tests.support.patient import SessionPatient
from waitroom.processes.clock_steps import CORRECTIONS

STEPS = 30
# The longest rest between rounds, then the highest step that this test sets.
LONGEST_SILENCE_MINUTES = 60 + 5


class Clinic:
    def __init__(self, people, token, pager, wait, draw, monkeypatch):
        self.people, self.token, self.pager = people, token, pager
        self.wait, self.draw, self.monkeypatch = wait, draw, monkeypatch
        self.contact = save_contact(
            contact=Contact(name="On call"), address=f"json://{pager.host}", by=people.admin
        )

    def press(self):
        patient = SessionPatient(self.token)
        patient.start()
        patient.press("emergency")

    def open_a_desk(self):
        stay_on_duty(person=self.people.desk, channel="desk")

    def close_the_desk(self):
        go_off_duty(channel="desk")

    def acknowledge(self):
        self._answer(acknowledge_escalation)

    def keep_working(self):
        self._answer(keep_working_on)

    def resolve(self):
        self._answer(resolve_escalation, outcome="helped")

    def _answer(self, action, **details):
        if alerts := list(self.unresolved()):
            with suppress(Refused):
                action(escalation=self.draw.choice(alerts), by=self.people.desk, **details)

    def pass_time(self):
        self.wait(self.draw.choice((1, 20, 70, 299, 301, 4000)))
        meet_deadlines()
        page()

    def die_while_sending_and_restart(self):
        with self.monkeypatch.context() as patch:
            patch.setattr(pager_messages, "_send", lambda page: None)
            page()
        self.wait(self.draw.choice((2, 600, 86_400)))
        self._correct(0)

    def set_the_clock(self):
        self.wait(step := self.draw.choice((-18_000, -30, 30, 18_000)))
        # With a step of nothing, it was set while the site was stopped.
        self._correct(self.draw.choice((step, 0)))

    def _correct(self, seconds):
        for correct in CORRECTIONS:
            correct(timedelta(seconds=seconds))

    def change_the_ladder(self):
        if step := Step.objects.first():
            return remove_step(step=step, by=self.people.admin)
        step = Step(
            after_seconds=self.draw.choice((0, 45, 200)), contact=self.draw.choice((None, self.contact))
        )
        save_step(step=step, by=self.people.admin)

    def break_or_fix_the_pager(self):
        status = self.draw.choice((200, 500))
        self.pager.answer = lambda request: (status, {})

    def close_for_the_week(self):
        save_location(location=Location.objects.get(), hours={6: (time(3), time(4))}, by=self.people.admin)

    def unresolved(self):
        return Escalation.objects.exclude(status="resolved").order_by("id")

    def check_that_each_is_heard_of_again(self):
        """In a future that is then undone, nobody touches anything and only the pager works."""
        owed, minutes = {alert.reference for alert in self.unresolved()}, 0
        resolved = {alert.reference for alert in Escalation.objects.all()} - owed
        answer, self.pager.answer = self.pager.answer, lambda request: (200, {})
        self.pager.received.clear()
        unheard = owed
        with transaction.atomic():
            while unheard and minutes < LONGEST_SILENCE_MINUTES:
                minutes += 1
                self.wait(60)
                page()
                told = " ".join(request.json["message"] for request in self.pager.received)
                unheard = {reference for reference in owed if reference not in told}
                assert not any(reference in told for reference in resolved)
            assert not unheard
            assert {
                alert["reference"] for alert in snapshot(self.people.desk)["alerts"] if alert["rings"]
            } == owed
            transaction.set_rollback(True)
        self.wait(-60 * minutes)
        self.pager.answer = answer


EVENTS = [
    *[Clinic.press, Clinic.acknowledge, Clinic.pass_time] * 3,
    *[Clinic.open_a_desk, Clinic.close_the_desk, Clinic.keep_working, Clinic.resolve, Clinic.resolve],
    *[Clinic.die_while_sending_and_restart, Clinic.set_the_clock, Clinic.change_the_ladder],
    *[Clinic.break_or_fix_the_pager, Clinic.close_for_the_week],
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("LADDER_SEEDS", "8"))))
def test_no_unresolved_emergency_goes_quiet_for_good(people, tablet_token, web, wait, monkeypatch, seed):
    draw = Random(seed)
    clinic = Clinic(people, tablet_token, web, wait, draw, monkeypatch)
    clinic.press()
    for number in range(1, STEPS + 1):
        draw.choice(EVENTS)(clinic)
        if number % 5 == 0:
            clinic.check_that_each_is_heard_of_again()
