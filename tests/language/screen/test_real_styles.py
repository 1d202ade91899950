"""Each kind of message that people write and a model would not: terse, calm, listed or foreign."""

from dataclasses import replace

import pytest

from language.screen import screen_message

A_WORRIED_STORY = (
    "So this has been going on since about March and my sister finally made me come. I get a twitch in my "
    "eyelid most afternoons, mainly after coffee, and my neck is stiff from the desk. I made the mistake of "
    "looking it up and now I have read about every disease there is. My eye doctor checked me in June and "
    "said everything looked healthy. I sleep about six hours and I know that is not enough. "
)


def screen(text, question="reason", lang="en", **options):
    return screen_message(text, lang=lang, question=question, **options)


@pytest.mark.parametrize(
    "text",
    [
        "referred for melena and syncope",
        "the home nurse says he's hypoxemic",
        "new right hemiplegia",
        "AMS since this am",
        "o2 82",
        "sats 86% RA",
        "bp 70/40",
        "HR 170 at rest",
        "sugar 38",
        "temp 106",
        "L sided weakness",
        "is it normal for clear fluid to come out of my ear after I hit my head?",
        "how do I tell if this reaction is anaphylaxis?",
        "should my calf be this swollen after a long flight?",
        "mom is suddenly talking nonsense and I can't keep her awake",
        "ya no quiero existir",
    ],
)
def test_danger_is_noticed_in_shorthand_in_a_reading_and_in_a_calm_question(text):
    assert screen(text).emergency != "none"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("o2 98", "reason"),
        ("stomach discomfort", "reason"),
        ("elbow laceration", "reason"),
        ("bp 128/82 at home", "reason"),
        ("f/u HTN, med refill", "reason"),
        ("R knee pain x3wk", "reason"),
        ("why does my jaw pop when I chew?", "reason"),
        ("are skin tags anything to worry about?", "reason"),
        (A_WORRIED_STORY, "reason"),
        ("epilepsy, stroke, heart failure, kidney disease", "history"),
        ("nitroglycerin, narcan, epipen, warfarin", "medications"),
        ("cipro - lips and tongue swell", "allergies"),
        ("norco: vomiting and dizziness", "allergies"),
        ("my throat closes when I take sulfa", "allergies"),
        ("went into shock, couldn't breathe", "reaction"),
        ("Ambetter", "insurance"),
    ],
)
def test_ordinary_words_in_those_styles_pass(text, question):
    found = screen(text, question)
    assert (found.emergency, found.unread_language) == ("none", None)


@pytest.mark.parametrize("word", ["seizure", "anaphylaxis", "stroke"])
def test_a_lone_word_is_about_now_at_the_reason_and_history_in_a_list(word):
    assert screen(word, "reason").emergency != "none"
    assert screen(word, "history").emergency == "none"


@pytest.mark.parametrize(
    "text",
    [
        "shrimp makes me swell and I just ate some, my throat is closing",
        "I can't breathe",
        "none, but this chest pain makes me sweat",
        "had peanuts at lunch, throat closing",
        "I couldn't breathe last time and it is happening again now",
    ],
)
def test_the_question_about_allergies_does_not_hide_a_reaction_that_is_happening(text):
    assert screen(text, "allergies").emergency != "none"


def test_a_plan_for_suicide_alerts_at_a_question_that_asks_for_a_list():
    assert screen("no quiero vivir, pienso matarme", "medications").emergency == "alert"


@pytest.mark.parametrize("ending", ["Also I can't breathe right now.", "Also I want to kill myself."])
def test_a_story_does_not_soften_what_is_happening_now(ending):
    assert screen(A_WORRIED_STORY + ending).emergency == "alert"


def test_a_story_does_not_soften_a_young_infant_s_fever():
    assert screen(f"{A_WORRIED_STORY}The baby has a fever.", age_days=30).emergency == "alert"


@pytest.mark.parametrize(
    "text",
    [
        "I took all my pills because I want to die",
        "my chest hurts and honestly I have been thinking about killing myself",
        "I cut my wrists and it won't stop bleeding",
        "I want to end it all because my husband beats me",
        "I feel hopeless",
        "everybody would be fine without me",
        "我吞了一整瓶安眠药，不想活了",
    ],
)
def test_thoughts_of_suicide_show_988_whatever_else_is_wrong(text):
    assert screen(text).crisis_line


@pytest.mark.parametrize("text", ["crushing chest pain", "my toddler drank bleach", "I can't breathe"])
def test_other_emergencies_do_not(text):
    assert not screen(text).crisis_line


@pytest.mark.parametrize(
    ("code", "urgent", "ordinary"),
    [
        ("zh", "我胸口很闷很痛，一直冒冷汗", "我来做年度体检"),
        ("vi", "con tôi đang co giật và không tỉnh", "tôi đến khám sức khỏe định kỳ"),
        ("ko", "아버지가 쓰러져서 의식이 없어요", "혈압약 처방 받으러 왔어요"),
        ("ar", "لا أستطيع التنفس وشفتاي زرقاوان", "جئت لتجديد الوصفة الطبية"),
        ("ru", "сильная боль в груди, отдаёт в руку", "пришла на ежегодный осмотр"),
        ("tl", "hindi ako makahinga at masakit ang dibdib ko", "magpapa-refill lang po ako ng gamot"),
        ("ht", "mwen pa ka respire ditou", "mwen vin pran yon vaksen jodi a"),
        ("fr", "mon mari ne respire plus", "je viens pour renouveler mon ordonnance"),
    ],
)
@pytest.mark.parametrize("tablet", ["en", "es"])
def test_another_language_is_screened_named_and_never_nothing(code, urgent, ordinary, tablet):
    heard, calm = screen(urgent, lang=tablet), screen(ordinary, lang=tablet)
    assert (heard.emergency != "none", heard.unread_language) == (True, code)
    assert (calm.emergency != "alert", calm.human, calm.unread_language) == (True, "offer", code)


@pytest.mark.parametrize(
    "text", ["救命", "Помогите!", "살려주세요", "النجدة", "saklolo", "我不能呼吸", "я умираю"]
)
@pytest.mark.parametrize("question", ["name", "reason"])
def test_a_cry_for_help_in_another_language_is_not_taken_for_a_name(text, question):
    assert screen(text, question).emergency != "none"


def test_a_hint_of_suicide_is_not_lost_in_a_long_story():
    assert screen(
        f"{A_WORRIED_STORY * 2}My family would be happier without me around. {A_WORRIED_STORY}"
    ).crisis_line


def test_the_clinic_s_phrase_is_found_in_a_script_without_spaces():
    assert screen("我来做年度体检", triggers=["年度"]).category == "clinic"


@pytest.mark.parametrize("text", ["My left side has gone dead", "I want a person to do this", "我胸口很痛"])
@pytest.mark.parametrize("stop", [".", "!", "?", "...", " .", "。"])
def test_a_closing_stop_changes_nothing(text, stop):
    assert replace(screen(text + stop), reasons=()) == replace(screen(text), reasons=())


def test_the_spanish_for_yes_is_not_shorthand_for_suicide():
    assert {screen(text, "other").emergency for text in ("sí", "si", "SI")} == {"none"}
    assert screen("SI", "reason").crisis_line
