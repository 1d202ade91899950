import pytest

from intake.dialogue.events import Back, Help, Leave, Resume, SafetyTimeout, StaffComing, Start
from intake.dialogue.languages import interpreter_lines

both_languages = pytest.mark.parametrize("language", ["en", "es"])
UNSAFE = "my husband hits me"


@both_languages
@pytest.mark.parametrize("moment", ["fresh", "not serving", "asking", "finished"])
@pytest.mark.parametrize("kind", ["emergency", "human"])
@pytest.mark.parametrize("staffed", [True, False])
def test_help_buttons_work_in_every_state(chat, language, moment, kind, staffed):
    visit = chat(language, staffed=staffed, serving=moment != "not serving")
    if moment in ("asking", "finished"):
        visit.reach("sex" if moment == "asking" else "")
    first = visit.send(Help(kind)).last.replies[0]
    (escalation,) = visit.escalations
    lead = {"en": "Your Reference ID is", "es": "Su número de referencia es"}[language]
    assert (escalation.kind, first.reference) == (kind, escalation.reference)
    assert f"{lead} {escalation.reference}" in first.text
    assert first.discloses == ("Elm Street Clinic" in first.text) == (moment in ("fresh", "not serving"))


@both_languages
def test_a_sure_emergency_alerts_and_is_not_the_answer(chat, language):
    visit = (
        chat(language).reach("medications").say("I can't breathe", emergency="alert", category="breathing")
    )
    (alert,) = visit.escalations
    assert (alert.category, alert.words, alert.silent) == ("breathing", "I can't breathe", False)
    assert visit.last.replies[0].emergency
    assert "911" in visit.said
    assert "medications" not in visit.records


def test_an_emergency_typed_as_the_reason_is_also_the_reason(chat):
    visit = chat().reach("reason").say("crushing chest pain", emergency="alert", category="chest")
    assert (visit.value("reason"), visit.asking) == ("crushing chest pain", "allergies")


def test_with_no_desk_the_patient_is_told_to_find_help(chat):
    said = chat(staffed=False).send(Help("emergency")).said
    assert said.startswith("Get help in person now, or call 911.")


@both_languages
def test_thoughts_of_suicide_get_988(chat, language):
    assert "988" in chat(language).reach("reason").say("...", emergency="alert", category="suicide").said
    assert "988" not in chat(language).reach("reason").say("...", emergency="alert", category="chest").said


@pytest.mark.parametrize(
    "text", ["yes", "Sí", "I'm not sure", "no sé", "a little", "да", "是", "예", "हाँ", "yes my chest"]
)
def test_the_direct_question_alerts_unless_denied(chat, text):
    visit = chat().reach("red_flags").say(text)
    assert [alert.kind for alert in visit.escalations] == ["emergency"]
    assert "988" in visit.said


def test_an_unanswered_direct_question_is_flagged(chat):
    visit = chat().reach("red_flags").say("purple").say("purple")
    assert "red_flags_unanswered" in visit.flags["red_flags"]


def unsure(chat, category="chest", text="my chest feels funny", language="en"):
    visit = chat(language).reach("reason").say(text, emergency="ask", category=category)
    assert visit.state.safety_pending
    assert not visit.escalations
    return visit


@pytest.mark.parametrize("text", ["yes", "sí", "not sure", "no sé", "no puedo respirar", "hjkl", "back"])
def test_anything_but_a_no_to_the_safety_question_alerts(chat, text):
    visit = unsure(chat).say(text)
    assert visit.escalations[0].words.startswith("my chest feels funny")
    assert not visit.state.safety_pending


@pytest.mark.parametrize("event", [SafetyTimeout(), Leave("idle"), Start(), Help("emergency")])
def test_silence_or_leaving_alerts(chat, event):
    (alert,) = unsure(chat).send(event).escalations
    assert (alert.category, alert.words) == ("chest", "my chest feels funny")


@pytest.mark.parametrize("event", [Back(), Resume(), Help("human")])
def test_the_safety_question_outlasts_other_events(chat, event):
    assert unsure(chat).send(event).asking == "safety"


def test_a_pause_raises_the_waiting_question(chat):
    visit = unsure(chat)
    visit.serving = False
    assert visit.send(Resume()).escalations


@both_languages
def test_a_false_alarm_costs_one_tap(chat, language):
    visit = unsure(chat, language=language).say("No")
    assert (visit.escalations, visit.value("reason")) == ([], "my chest feels funny")
    assert visit.send(SafetyTimeout()).last.replies == ()


@both_languages
@pytest.mark.parametrize("key", ["reason", "allergies"])
def test_feeling_unsafe_never_shows(chat, language, key):
    visit = chat(language).reach(key).say(UNSAFE, emergency="alert", category="unsafe")
    (alert,) = visit.escalations
    assert (alert.silent, alert.words) == (True, UNSAFE)
    assert not any(reply.reference or reply.emergency for reply in visit.last.replies)
    assert "husband" not in visit.on_screen
    assert "husband" not in visit.reach("review").on_screen
    assert "husband" not in str([(answer.items, answer.words) for answer in visit.records.values()])


@pytest.mark.parametrize(("answer", "alerts"), [("yes", 1), ("no", 0)])
def test_words_that_may_mean_unsafe_never_show(chat, answer, alerts):
    visit = unsure(chat, "unsafe", UNSAFE)
    assert "husband" not in visit.on_screen
    assert "safe" not in visit.said
    assert [alert.silent for alert in visit.say(answer).escalations] == [True] * alerts
    assert "husband" not in visit.on_screen + visit.reach("review").on_screen
    assert [(flag.reason, flag.detail, flag.private) for flag in visit.raised] == [
        ("worrying_words", UNSAFE, True)
    ]


def test_unsafe_words_stay_out_of_every_other_escalation(chat):
    visit = unsure(chat, "unsafe", UNSAFE).send(Help("emergency"))
    visit.say(UNSAFE, emergency="alert", category="unsafe", human="transfer")
    assert {alert.silent for alert in visit.escalations if "husband" in alert.words} == {True}
    assert {alert.kind for alert in visit.escalations if not alert.silent} == {"emergency", "human"}


def test_text_still_alerts_after_the_visit(chat):
    visit = chat().reach("").say("I can't breathe", emergency="alert", category="breathing")
    visit.say("chest feels odd", emergency="ask", category="chest").say("yes")
    assert [alert.category for alert in visit.escalations] == ["breathing", "chest"]


def test_an_answer_that_always_alerts_does_not_trap_the_patient(chat):
    visit = chat().reach("allergies")
    for _ in range(2):
        visit.say("nuts close my throat", emergency="alert", category="swelling")
    assert (visit.value("allergies"), visit.flags["allergies"]) == (
        "nuts close my throat",
        ["answered_with_alert"],
    )
    assert visit.asking != "allergies"


def test_one_message_can_carry_every_signal(chat):
    visit = (
        chat().reach("sex").say("...", emergency="alert", category="chest", human="transfer", identity=True)
    )
    assert [reply.reference for reply in visit.last.replies[:2]] == ["E-4731", "H-9265"]
    assert "automated" in visit.said


def test_nobody_is_said_to_be_coming_until_they_are(chat):
    visit = chat().reach("sex")
    assert "coming" not in visit.send(Help("emergency")).said + visit.send(Help("human")).said
    assert visit.send(StaffComing("Dana", "emergency")).said == "Dana has seen the alert and is coming now."


@pytest.mark.parametrize("category", ["poisoning", "chest", "suicide", "unsafe"])
@pytest.mark.parametrize("moment", ["medications", "pharmacy", "review", "", "with staff"])
def test_worrying_words_that_are_denied_leave_a_flag_in_every_state(chat, category, moment):
    visit = chat().reach("reason" if moment == "with staff" else moment)
    visit.with_staff = moment == "with staff"
    visit.say("the whole bottle", emergency="ask", category=category).say("No")
    assert ("worrying_words", "the whole bottle") in [(flag.reason, flag.detail) for flag in visit.raised]


def test_another_answer_does_not_withdraw_worrying_words(chat):
    visit = unsure(chat, "suicide", "I feel hopeless").say("No").send(Back()).say("a sore knee")
    assert (visit.value("reason"), visit.flags["reason"]) == ("a sore knee", ["worrying_words"])


def test_a_call_for_a_doctor_is_not_the_pharmacy(chat):
    visit = chat().reach("pharmacy").say("i need a doctor now", emergency="ask", category="other").say("No")
    assert (visit.asking, "pharmacy" in visit.records) == ("pharmacy", False)


@pytest.mark.parametrize("sure", [True, False])
def test_abuse_with_an_overdose_gets_the_instructions_and_no_word_of_the_abuse(chat, sure):
    visit = chat().reach("reason")
    found = {"emergency": "alert" if sure else "ask", "category": "unsafe", "medical": "poisoning"}
    visit.say(f"{UNSAFE}, I took all my pills", **found)
    if not sure:
        assert "happening now" in visit.said
        visit.say("Yes")
    assert "Poison Help" in visit.said
    assert "husband" not in visit.on_screen
    assert {(alert.category, alert.silent) for alert in visit.escalations} == {
        ("unsafe", True),
        ("poisoning", False),
    }


@pytest.mark.parametrize(
    ("key", "text", "kept"),
    [
        ("allergies", "penicillin, and my boyfriend gets rough when he drinks", "penicillin"),
        ("allergies", "latex (hives) he hits me", "latex (hives)"),
        ("allergies", "sulfa, not penicillin. he hits me", "sulfa"),
        (
            "medications",
            "metformin .5 mg twice a day but he hides my insulin",
            "metformin .5 mg twice a day",
        ),
        ("medications", "I take warfarin 5 mg on Monday, 2.5 other days. he hits me", "warfarin"),
        ("medications", "warfarin stopped because he hits me. aspirin", "aspirin"),
        ("allergies", "he hits me, sulfa. not latex, codeine or iodine", "sulfa"),
        ("conditions", "asthma, my husband has PTSD and diabetes and he hits me", "asthma"),
        ("allergies", "penicilin. my husband hits me", "penicilin"),
        ("phone", "202 555 0188 but dont call when he is home", "(202) 555-0188"),
    ],
)
def test_what_stands_beside_private_words_is_kept_apart_from_them(chat, key, text, kept):
    answer = chat().reach(key).say(text, emergency="ask", category="unsafe").say("No").records[key]
    assert (answer.value, answer.words, answer.private_words) == (kept, "", text)


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ([{"name": "penicilin", "reaction": f"hives. {UNSAFE}"}], "penicilin: hives"),
        (
            [{"name": "latex", "reaction": "rash"}, {"name": "sulfa", "reaction": UNSAFE}],
            "latex: rash; sulfa",
        ),
        ([{"name": "husband", "reaction": "hits me"}, {"name": "latex"}], "latex"),
    ],
)
def test_a_row_keeps_its_name_and_reaction_beside_private_words(chat, rows, kept):
    visit = chat().reach("allergies").fill(rows, emergency="alert", category="unsafe")
    assert visit.value("allergies") == kept
    assert "hits" in visit.records["allergies"].private_words


def test_a_none_that_follows_private_words_is_not_a_plain_none(chat):
    visit = chat().reach("allergies").say(f"red 40 and {UNSAFE}", emergency="alert", category="unsafe")
    assert visit.asking == "allergies"
    answer = visit.say("None", "none").records["allergies"]
    assert (answer.status, answer.doubt, answer.private_words) == ("none", "", f"red 40 and {UNSAFE}")
    assert [reply.text for reply in visit.last.replies if "Allergies" in reply.text] == []


def test_an_allergy_told_to_a_person_is_flagged_and_exported_nowhere(chat):
    visit = chat().reach("allergies")
    visit.with_staff, before = True, visit.records
    visit.say("thank you").say("tambien es alergico al mani")
    assert [(flag.reason, flag.detail) for flag in visit.raised] == [
        ("left_out", "tambien es alergico al mani")
    ]
    assert visit.records == before


@pytest.mark.parametrize("reply", [("and shellfish",), ("None", "none")])
def test_rows_that_were_given_back_are_not_lost_to_a_later_answer(chat, reply):
    visit = (
        chat().reach("allergies").fill([{"name": "eggs", "reaction": "rash"}], human="transfer").say(*reply)
    )
    assert "eggs rash" in [flag.detail for flag in visit.raised]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("address", {"street": "1 Elm St", "city": "Springfield", "state": "62704", "zip": "IL"}),
        ("medications", [{"name": "metformin", "dose": "500 mg"}, {"name": "Metformin", "dose": "1000 mg"}]),
    ],
)
def test_boxes_that_disagree_are_flagged(chat, key, value):
    assert chat().reach(key).fill(value).flags[key] == ["implausible"]


def test_rows_are_not_lost_to_an_alert_or_to_a_request_for_a_person(chat):
    rows = [{"name": "aspirin", "dose": "81 mg"}, {"name": "help me"}]
    alerted = chat().reach("medications").fill(rows, emergency="alert", category="other")
    assert alerted.value("medications") == "aspirin, 81 mg; help me"
    assert chat().reach("medications").fill(rows, human="transfer").last.prompt.control.rows == rows


def test_an_options_label_is_screened_but_asks_for_nobody(chat):
    assert chat().reach("sex").say("Female", "female", emergency="alert", category="chest").escalations
    assert not chat().reach("who").say("Someone I help", "carer", human="transfer").escalations


def test_private_words_do_not_erase_the_answer_that_they_were_typed_over(chat):
    visit = chat().reach("review").say("Date of birth")
    for _ in range(2):
        visit.say(UNSAFE, emergency="alert", category="unsafe")
    assert visit.value("date_of_birth") == "1985-03-14"


def test_a_no_that_goes_on_to_another_danger_alerts(chat):
    visit = unsure(chat, "suicide").say("no, I took 30 tylenol", emergency="ask", category="poisoning")
    assert "Poison Help" in visit.said


@pytest.mark.parametrize(
    ("key", "text", "found"),
    [
        ("red_flags", "bleeding a bit", {}),
        ("pregnancy", "I had a miscarriage last week", {}),
        ("allergies", "penicillin. are you a robot?", {"identity": True}),
        ("pharmacy", "im allergic to penicillin too", {}),
        ("conditions", "soy alergica al latex", {}),
    ],
)
def test_clinical_words_that_answer_nothing_reach_staff(chat, key, text, found):
    assert text in [flag.detail for flag in chat().reach(key).say(text, **found).reach("").raised]


def test_rows_outlast_a_request_for_a_person_with_no_desk(chat):
    rows = [{"name": "aspirin"}, {"name": "get me a person"}]
    assert (
        chat(staffed=False).reach("medications").fill(rows, human="transfer").last.prompt.control.rows == rows
    )


@pytest.mark.parametrize("category", ["chest", "suicide", "violence", "unsafe"])
def test_the_safety_question_is_the_same_question_in_the_patient_s_language(chat, category):
    visit = chat().reach("reason").say("…", emergency="ask", category=category, unread_language="ko")
    key = "safety_question" if category == "chest" else f"safety_question_{category}"
    asked = [reply.text for reply in visit.last.replies[-2:]]
    assert asked == [interpreter_lines()["ko"][key], visit.script.phrases[key]["en"]]
