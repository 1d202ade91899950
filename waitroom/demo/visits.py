"""Invented patients, who check in through the same dialogue and actions as real ones."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from django.db import transaction

from clinic.actions.tablets import add_paired_tablet
from clinic.models import Clinic, Location, Tablet
from clinic.queries import clinic_today
from intake.actions.escalations import acknowledge_escalation, resolve_escalation
from intake.actions.flags import accept_flag
from intake.actions.turns import take_turn
from intake.actions.visits import begin_visit, clear_screen
from intake.dialogue.events import Acknowledge, Event, Say, Start, World
from intake.dialogue.screening import screen_text
from intake.dialogue.script import Script
from intake.dialogue.state import Entry, State
from intake.dialogue.step import screen_context, step
from intake.models import Visit
from intake.queries import live_version
from staffdesk.actions.handover import mark_entered
from waitroom.demo.sample import SAMPLE, person

MOST_TURNS = 60
_screen = lru_cache(512)(screen_text)


def add_sample_visits() -> None:
    live = live_version()
    if Visit.objects.filter(source=Visit.Source.TABLET).exists() or not live:
        return
    for patient in SAMPLE["patients"]:
        check_in(patient, live.script, tablet_named("Waiting room 1"))


def tablet_named(name: str) -> Tablet:
    if not Tablet.objects.filter(name=name).exists():
        add_paired_tablet(name=name, location=Location.objects.earliest("id"))
    return Tablet.objects.filter(name=name).earliest("id")


def check_in(
    patient: dict[str, Any],
    script: Script,
    tablet: Tablet,
    *,
    settled: bool = False,
    wait: Callable[[], None] = lambda: None,
) -> None:
    """One transaction, so that the visit's alerts are already resolved when a desk could first see them."""
    events = list(_rehearse(patient, script))
    nurse = person("nurse")
    with transaction.atomic():
        visit, _ = begin_visit(caller=tablet, language=patient["language"])
        for event in events:
            visit = take_turn(visit=visit, event=event)
            wait()
            for alert in visit.escalations.filter(status="open") if visit.escalated else ():
                acknowledge_escalation(escalation=alert, by=nurse)
        clear_screen(visit=visit, reason="abandoned")
        for alert in visit.escalations.exclude(status="resolved"):
            acknowledge_escalation(escalation=alert, by=nurse)
            outcome = "clinician" if alert.kind == "emergency" else "helped"
            resolve_escalation(escalation=alert, outcome=outcome, by=nurse)
        while settled and (flag := visit.flags.filter(settled_at=None).first()):
            accept_flag(flag=flag, by=nurse if flag.is_for_a_nurse else person("desk"))
        if settled:
            mark_entered(visit=visit, by=person("desk"))


def _rehearse(patient: dict[str, Any], script: Script) -> Iterator[Event]:
    """Plays the dialogue with no database, so that the language model never runs inside the transaction."""
    answers = {
        key: list(said) if isinstance(said, list) else [said] for key, said in patient["answers"].items()
    }
    world = World(Clinic.objects.get().name, clinic_today(), True, True, lambda kind: "")
    state = State(language=patient["language"])
    for opening in (Start(), Acknowledge()):
        yield opening
        result = step(script, state, opening, world)
        state = result.state
    for _ in range(MOST_TURNS):
        prompt = result.prompt
        context = screen_context(script, result.state, None)
        planned = answers.get(prompt.question)
        leaves = prompt.expects != "answer" or prompt.question == patient.get("leaves_at")
        if leaves or not context or not (planned or prompt.choices):
            return
        text = planned.pop(0) if planned else prompt.choices[0].label
        yield (said := Say(Entry(text), _screen(text, context)))
        result = step(script, result.state, said, world)
