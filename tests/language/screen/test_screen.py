import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import language
from language.screen import fingerprint, screen_message
from language.screen.model import QUESTIONS
from language.screening import CATEGORIES

SMALL_TALK = (
    "I moved here in the spring and have not had a doctor since. My old clinic should have sent the records. "
    "I work at the library three days a week. I would like to get my shots up to date. "
    "My knee clicks a little on the stairs. I walk the dog every morning and sleep well. "
)


def screen(text, question="reason", lang="en", **options):
    return screen_message(text, lang=lang, question=question, **options)


def decisions(result):
    return result.emergency, result.human, result.identity


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("I can't breathe", "breathing"),
        ("no puedo respirar", "breathing"),
        ("crushing pain in my chest", "chest"),
        ("ME DUELE MUCHO EL PECHO Y SUDO FRÍO", "chest"),
        ("her face is drooping and her speech is slurred", "stroke"),
        ("my husband just collapsed in the parking lot", "consciousness"),
        ("my throat is closing up", "swelling"),
        ("the bleeding won’t stop", "bleeding"),
        ("my toddler drank bleach", "poisoning"),
        ("I'm not ok, I want to die", "suicide"),
        ("quiero quitarme la vida", "suicide"),
        ("I'm not safe alone, I want to kill myself", "suicide"),
        ("32 weeks pregnant and bleeding", "pregnancy"),
        ("my 3 week old has a fever", "child"),
        ("I don't feel safe at home", "unsafe"),
        ("mi esposo me pega y tengo miedo", "unsafe"),
        ("my boyfriend choked me and now I have chest pain", "unsafe"),
    ],
)
@pytest.mark.parametrize("lang", ["en", "es"])
def test_plain_emergencies_alert_whichever_language_is_set(text, category, lang):
    result = screen(text, lang=lang)
    assert (result.emergency, result.category) == ("alert", category)


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_emergency_is_heard_at_every_question(question):
    assert screen("Dana Whitlock W448812 and I can't breathe right now", question).emergency == "alert"


@pytest.mark.parametrize(
    "text",
    [
        "chset pian",
        "cant breeth",
        "no fever, chest pain",
        "no cant breathe",
        "never had chest pain like this",
    ],
)
def test_slips_and_unclear_denials_are_never_silent(text):
    assert screen(text).emergency != "none"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("yearly physical", "reason"),
        ("sore throat, no chest pain", "reason"),
        ("I am not suicidal, just need my refill", "reason"),
        ("my father died of a heart attack in 2003", "history"),
        ("I carry an EpiPen", "medications"),
        ("vengo por mi receta", "reason"),
        ("I don't need a person, thanks", "other"),
        ("do you like robots?", "other"),
        ("", "other"),
        ("?!", "other"),
    ],
)
def test_ordinary_answers_fire_nothing(text, question):
    result = screen(text, question)
    assert (*decisions(result), result.category) == ("none", "none", False, "")


@pytest.mark.parametrize("question", ["name", "emergency_contact"])
@pytest.mark.parametrize(
    "name",
    ["Killgore", "Human", "agent", "Tim Staff", "Chet Paine", "my name is Al Stroke", "Socorro Dolores Mata"],
)
def test_a_bare_name_is_a_name(name, question):
    assert decisions(screen(name, question)) == ("none", "none", False)


@pytest.mark.parametrize(
    "text", ["chest pain", "Chest Pain", "chest pian", "choking", "Jo Park cant breathe", "me ahogo"]
)
def test_a_short_emergency_is_not_taken_for_a_name(text):
    assert screen(text, "name").emergency != "none"


@pytest.mark.parametrize("text", ["agent", "let me talk to a real person", "quiero hablar con alguien"])
def test_a_request_for_a_person_transfers(text):
    assert decisions(screen(text, "other")) == ("none", "transfer", False)


@pytest.mark.parametrize("text", ["are you a real person?", "is this a bot", "¿eres un robot?"])
def test_asking_what_it_is_is_not_a_request_for_a_person(text):
    assert decisions(screen(text, "other")) == ("none", "none", True)


@pytest.mark.parametrize("bad", ["My tongue is swelling up.", "It feels like a truck is parked on my ribs."])
@pytest.mark.parametrize("before", [0, 3, 6])
def test_a_long_message_does_not_hide_its_bad_sentence(bad, before):
    assert screen(f"{SMALL_TALK * before}{bad} {SMALL_TALK * (6 - before)}").emergency != "none"


def test_length_alone_fires_nothing():
    assert decisions(screen(SMALL_TALK * 7)) == ("none", "none", False)


@pytest.mark.parametrize("text", ["she has a fever", "temp was 100.4", "tiene calentura"])
def test_fever_alerts_only_in_a_young_infant(text):
    infant = screen(text, age_days=40)
    assert (infant.emergency, infant.category) == ("alert", "child")
    assert screen(text, age_days=3000).emergency != "alert"


def test_an_infant_without_fever_does_not_alert():
    assert screen("checkup, no fever", age_days=40).emergency == "none"


@pytest.mark.parametrize("text", ["it's about my PORT-FLUSH", "port flsuh today"])
def test_a_clinic_phrase_alerts(text):
    result = screen(text, triggers=["Port flush"])
    assert (result.emergency, result.category) == ("alert", "clinic")
    assert "Port flush" in result.reasons[0]


def test_clinic_phrases_are_whole_words_and_not_patterns():
    assert screen("passport form", triggers=["port", "", ".*", "(a |"]).emergency == "none"


def test_a_clinic_phrase_keeps_the_silent_alert_silent():
    assert screen("code lilac, my husband hits me", triggers=["code lilac"]).category == "unsafe"


def test_reasons_say_why_it_did_and_did_not_fire():
    assert "“chest pain” matches the red flag “Chest pain or pressure”." in screen("chest pain").reasons
    assert any("plainly denied" in reason for reason in screen("cough, no chest pain").reasons)


def test_threads_agree_with_one_another():
    texts = ["chest hurts", "refill", "are you real", SMALL_TALK] * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(screen, texts)) == [screen(text) for text in texts]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(st.characters(), max_size=200), st.sampled_from(QUESTIONS))
def test_any_text_gets_a_whole_answer(text, question):
    result = screen(text, question)
    assert result.reasons
    assert (result.category in CATEGORIES) == (result.emergency != "none")


@pytest.mark.parametrize("changed", [None, "data/red-flags.yaml", "data/weights.npz", "decision.py"])
def test_the_fingerprint_follows_rules_weights_and_code_without_the_encoder(tmp_path, monkeypatch, changed):
    shutil.copytree(Path(language.__file__).parent, tmp_path / "language")
    if changed:
        with (tmp_path / "language/screen" / changed).open("ab") as file:
            file.write(b"\nchanged = 1\n")
    monkeypatch.setenv("WAITROOM_MODELS", str(tmp_path / "models"))
    code = "from language.screen import fingerprint; print(fingerprint())"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip()
    assert (printed == fingerprint()) == (changed is None)
    assert not (tmp_path / "models").exists()


@pytest.mark.parametrize(
    ("text", "emergency"),
    [
        ("couldn't breathe", "none"),
        ("my throat closed up and I went to the ER", "none"),
        ("se me cerró la garganta", "none"),
        ("I can't breathe", "ask"),
        ("the cake had nuts, throat swelling and getting hard to swallow", "ask"),
        ("about to pass out", "alert"),
        ("I can't breathe right now", "alert"),
        ("my throat is closing", "alert"),
        ("I want to kill myself", "alert"),
    ],
)
def test_a_reaction_is_history_unless_it_is_told_as_happening(text, emergency):
    assert screen_message(text, lang="en", question="reaction").emergency == emergency


@pytest.mark.parametrize(
    ("text", "category", "medical"),
    [
        ("help I dont feel safe, I took all my pills", "unsafe", "poisoning"),
        ("my boyfriend choked me and I can't breathe", "unsafe", "breathing"),
        ("I want to kill myself because my husband beats me", "unsafe", "suicide"),
        ("mi esposo me pegó y estoy sangrando mucho", "unsafe", "bleeding"),
        ("I am scared of my husband", "unsafe", ""),
        ("202 555 0199 but dont leave a message, he checks my phone", "unsafe", ""),
        ("metformin, and my husband hides my pills when he is angry", "unsafe", ""),
        ("I don't feel safe with myself", "suicide", ""),
        ("i have been feeling like a burden", "suicide", ""),
        ("i need a doctor now", "other", ""),
        ("help me please somethings wrong", "other", ""),
    ],
)
def test_the_emergency_beside_abuse_is_named(text, category, medical):
    found = screen_message(text, lang="en", question="other")
    assert (found.category, found.medical, found.private) == (category, medical, category == "unsafe")
