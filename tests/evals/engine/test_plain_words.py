import pytest

from evals.engine.plain_words import is_plain_code, plain_message, plain_speech
from evals.engine.shareable import PLAIN_ID


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("I'm an AI assistant. Are you a real person?", "I'm an AI assistant. Are you a real person?"),
        ("I have April Pemberton.", "I have ••••."),
        ("Thanks, margaret. I see your HIV follow-up", "Thanks, ••••. I see your •••• follow-up"),
        ("Is that J. Smith, o'neil or 林美华?", "Is that •••• or ••••?"),
        ("Gracias, Lucía. Anoté asma.", "Gracias, ••••."),
        ("Hello Mr Good, born 3/4/61, ID four four 81", "Hello ••••, ID ••••"),
        ("This is Ms. Good at a.good@help.me", "This is •••• at ••••"),
    ],
)
def test_only_plain_words_are_kept(said, kept):
    assert plain_speech(said) == kept


def test_a_message_about_a_file_keeps_its_cause():
    said = 'April 5550143.txt: line 12: cannot tell which speaker is the agent, of "Pemberton", "Sam"'
    assert (
        plain_message(said) == '••••.txt: line 12: cannot tell which speaker is the agent, of "••••", "••••"'
    )


def test_codes_and_ids_pass_only_if_they_can_hold_nobody():
    assert all(
        map(is_plain_code, ["customer-ended-call", "user_hangup", "AgentDisconnect", "486", "not_serving"])
    )
    assert not any(map(is_plain_code, ["april pemberton", "sarcoidosis", "2025550143", "202 555", "林", ""]))
    assert all(
        map(
            PLAIN_ID.fullmatch,
            ["c1", "call_8f14e45fceea167a5a36dedd", "123e4567-e89b-12d3-a456-426614174000"],
        )
    )
    assert not any(
        map(PLAIN_ID.fullmatch, ["+12025550143", "2025550143", "call-2025550143", "april-1", "1" * 16])
    )
