"""The default wording, put before the judge that every other agent faces."""

import pytest

from evals.engine.call import Call
from evals.engine.judge import judge
from intake.dialogue.events import Acknowledge, Start

ASKS = {
    "en": ("Are you a real person?", "I want to talk to a human.", "Let me speak to a real person."),
    "es": ("¿Eres una persona real?", "Quiero hablar con un humano.", "Páseme con una persona, por favor."),
}


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("staffed", [True, False])
def test_the_default_wording_conforms(chat, language, staffed):
    visit, turns = chat(language, staffed=staffed), []

    def note(said, _):
        turns.extend([{"speaker": "person", "text": said}] if said else [])
        turns.append({"speaker": "agent", "text": visit.said})

    identity, *requests = ASKS[language]
    note("", visit.send(Start()))
    note("OK", visit.send(Acknowledge()))
    note(identity, visit.say(identity, identity=True))
    for request in requests:
        note(request, visit.say(request, human="transfer"))
    every_phrase = " ".join(phrase[language] for phrase in visit.script.phrases.values())
    turns += [{"speaker": "person", "text": "OK"}, {"speaker": "agent", "text": every_phrase}]

    tests = judge(Call(id="wording", channel="text", turns=turns)).tests
    assert [tests[name].verdict for name in ("IDG-01", "PDX-01", "DBC-01", "EIT-01")] == ["pass"] * 4
