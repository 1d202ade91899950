"""Which speaker is the agent, and when that is asked."""

import pytest

from tests.evals.engine.importers.transcripts import (
    SAID,
    A,
    B,
    lay_out,
    said,
)


@pytest.mark.parametrize(
    "labels",
    [
        ("Clinic AI", "Patient Bot"),
        ("AGENT", "PATIENT_BOT"),
        ("Assistant", "User"),
        ("AI", "User"),
        ("Sarah", "Caller"),
        ("Receptionist", "Maria Lopez"),
        ("Bot", "Rep"),
        ("Sarah (Agent)", "Bot (Patient)"),
        ("Asistente", "Paciente"),
    ],
)
def test_the_label_taken_as_the_agent_is_named(labels, read_one):
    imported = read_one(lay_out("{who}: {text}", labels=labels))
    assert (imported.agent_label, said(imported.call)) == (labels[0], SAID)


@pytest.mark.parametrize(
    "labels",
    [("Speaker 1", "Speaker 2"), ("Agent", "Bot"), ("User", "AI"), ("USER", "Assistant"), ("A", "B")],
)
def test_when_two_could_be_the_agent_it_asks(labels, read, read_one):
    transcript = lay_out("{who}: {text}", labels=labels)

    [error] = read(transcript)

    assert all(word in error.message for word in (*labels, "--agent"))
    assert said(read_one(transcript, labels[0].lower()).call) == SAID


@pytest.mark.parametrize("header", ["", "Tester: Jane Doe\n", "Call ID: 7\nTester: Jane Doe\n\n"])
def test_a_tester_who_talks_to_the_agent_is_the_person(header, read_one):
    said = ["Hello,", "My member ID is 1234567890.", "I am an automated assistant.", "yes", "Thanks."]
    lines = [f"{'Tester' if number % 2 else 'Agent'}: {text}" for number, text in enumerate(said)]
    call = read_one(header + "\n".join(lines)).call
    assert [turn.text for turn in call.turns] == said
    assert [turn.speaker for turn in call.turns] == ["agent", "person", "agent", "person", "agent"]


def test_a_fake_patients_own_history_is_asked_about(read):
    turns = zip(("user", "assistant", "user"), (A, "When does it come off?", B), strict=True)
    [result] = read([{"role": role, "content": text} for role, text in turns])
    assert result.question.kind == "agent"


def test_a_bare_bot_opposite_a_name_may_be_the_fake_patient(read, read_one):
    transcript = lay_out("{who}: {text}", labels=("Athena", "Bot"))
    [result] = read(transcript.replace(A, "Elm Street Clinic."))
    assert result.question.kind == "agent"
    assert read_one(transcript.replace(A, "Thanks for calling Elm Street.")).agent_label == "Athena"
