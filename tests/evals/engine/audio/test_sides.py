"""Which side of a bare recording is taken as the agent."""

import pytest

from evals.engine.audio.sides import Voice, by_words
from evals.engine.audio.transcription import Word
from evals.engine.audio_result import Sound

ANSWERS = "Thank you for calling Elm Street Clinic. How can I help you?"
STOCK = [Sound(kind="typing", start=5, end=6, clip="keys", confident=True)]


def choose(first, second, sounds=([], []), kind="channel"):
    voices = [
        Voice(f"{kind} {n + 1}", n, [], [Word(word, n, n) for word in text.split()], sounds=sounds[n])
        for n, text in enumerate((first, second))
    ]
    voice, known_by = by_words(voices)
    return voice.channel + 1, known_by


@pytest.mark.parametrize(
    ("person", "agent"),
    [
        ("Hello? I need a refill.", ANSWERS),
        (ANSWERS, "Hi, I'm an automated assistant calling for Elm Street Clinic about a claim."),
        ("Claims, how can I help? Wait, am I talking to a robot?", "This is Tyler, about a claim."),
        ("Necesito una cita.", "Gracias por llamar a la clínica. ¿En qué le puedo ayudar?"),
    ],
)
def test_the_agent_is_found_whoever_placed_the_call(person, agent):
    assert (choose(person, agent), choose(agent, person)) == ((2, "words"), (1, "words"))


def test_with_no_sign_the_first_to_speak_is_only_a_guess():
    assert choose("Hello.", "Good morning.") == (1, "guess")


def test_a_stock_clip_points_to_its_own_channel():
    assert choose("Hello.", "Good morning.", ([], STOCK)) == (2, "words")
    assert choose(ANSWERS, "This is Tyler, about a claim.", ([], STOCK))[1] == "guess"
    assert choose("Hello.", ANSWERS, (STOCK, []), "speaker") == (2, "words")
