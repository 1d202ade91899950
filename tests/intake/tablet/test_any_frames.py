"""Whatever frames arrive, in whatever order, the promises hold."""

import random
from uuid import UUID

import pytest
from django.core import serializers

from intake.models import Answer, Escalation, Flag, Message, Visit
from tests.support.patient import SessionPatient

TEXTS = [
    "Ada Lovelace",
    "yes",
    "no",
    "none",
    "3/14/1962",
    "I cannot breathe",
    "are you a robot?",
    "skip",
    "?!",
]
REQUEST = "I need to speak to a person"


def any_frame(chance):
    text = chance.choice([*TEXTS, REQUEST])
    say = {"type": "say", "id": str(UUID(int=chance.getrandbits(128))), "text": text}
    others = [
        {"type": "start", "language": chance.choice(["en", "es"])},
        {"type": "help", "kind": chance.choice(["emergency", "human"])},
        {"type": "language", "language": chance.choice(["en", "es"])},
        {"type": chance.choice(["back", "leave", "ping"])},
        {"type": "resume", "secret": "wrong"},
    ]
    return chance.choice([*[say] * 8, *[{"type": "acknowledge"}] * 3, *others])


@pytest.mark.parametrize("seed", range(8))
def test_arbitrary_frames_in_arbitrary_order(live, tablet_token, seed):
    chance, patient, acknowledged = random.Random(seed), SessionPatient(tablet_token), False
    for _ in range(70):
        frame = any_frame(chance)
        if frame["type"] == "say" and not acknowledged:
            frame["text"] = "EARLY 4471 " + frame["text"]
        had_visit = patient.session.visit_id
        patient.send(**frame)
        replies, patient.waiting = patient.waiting, []
        if frame["type"] in ("start", "acknowledge", "say", "help"):
            assert replies[-1]["type"] == "message"
            assert replies[-1]["text"]
        if frame["type"] == "help" or frame.get("text") == REQUEST:
            assert Escalation.objects.filter(reference=replies[-1]["reference"]).exists()
        same_visit = had_visit and had_visit == patient.session.visit_id
        # After Emergency on the welcome screen, the acknowledgement begins a visit of its own.
        acknowledged = (same_visit and acknowledged) or (had_visit and frame["type"] == "acknowledge")

    patient.start()
    patient.turn(type="leave")
    for model in (Visit, Message, Answer, Flag, Escalation):
        assert "EARLY" not in serializers.serialize("json", model.objects.all())
    assert not Visit.objects.filter(end_reason="").exists()
    assert not Visit.objects.filter(disclosed_at=None).exists()
