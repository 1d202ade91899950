import pytest

from intake.dialogue.events import Back, Help, Leave, Resume, Say, SwitchLanguage
from intake.dialogue.script import default_script
from intake.dialogue.state import Entry
from language.screening import Screening

both_languages = pytest.mark.parametrize("language", ["en", "es"])


def test_an_adult_is_not_asked_what_does_not_apply(chat):
    visit = chat().reach("", sex="male")
    skipped = {"respondent_name", "pregnancy", "allergy_reactions", "interpreter", "member_id"}
    assert skipped.isdisjoint(visit.visited)
    assert len(visit.visited) == len(set(visit.visited)) == 17
    assert (visit.endings, visit.last.prompt.progress) == (["completed"], 1)
    assert not any(visit.flags.values())


def test_a_childs_visit_in_spanish(chat):
    answers = {"name": "se llama Sofía Peña", "who": "mi hija", "date_of_birth": "7 de mayo del 2019"}
    visit = chat("es").reach("allergies", **answers)
    assert visit.said.endswith(
        "¿El paciente tiene alergia a alguna medicina, comida u otra cosa? Escriba cuáles."
    )
    visit.reach("review", language="español", interpreter="sí", consent="acepto")
    assert "pregnancy" not in visit.visited
    assert {"7 de mayo de 2019", "Femenino", "Ninguna"} <= {row.value for row in visit.last.prompt.summary}
    assert visit.value("sex") == "Female"
    assert visit.value("consent").startswith("Agreed by Rosa Diaz; notice es-")
    assert visit.flags["interpreter"] == ["interpreter_needed"]


@both_languages
@pytest.mark.parametrize("key", [q.key for q in default_script().questions if q.is_asked] + ["review"])
def test_every_button_works_as_typed_words(chat, language, key):
    answers = {"who": "my son", "allergies": "latex", "language": "spanish", "insurance": "work"}
    visit = chat(language).reach(key, **answers)
    state, prompt, raised = visit.state, visit.last.prompt, visit.raised
    buttons = [(c.label, c.value) for c in prompt.choices] + [(r.label, r.choice) for r in prompt.summary]
    for label, value in buttons:
        visit.state, visit.raised = state, list(raised)
        pressed = visit.say(label, value).last
        visit.state, visit.raised = state, list(raised)
        assert visit.say(label).last == pressed
        assert pressed.state != state


def test_a_reaction_is_asked_for_only_where_a_row_lacks_one(chat):
    assert chat().reach("allergies").fill([{"name": "latex", "reaction": "hives"}]).asking == "medications"
    assert chat().reach("allergies").say("latex (hives)").asking == "medications"
    rows = [{"name": "latex", "reaction": "hives"}, {"name": "sulfa"}]
    assert chat().reach("allergies").fill(rows).asking == "allergy_reactions"


@pytest.mark.parametrize(
    ("key", "bad", "part", "good", "value"),
    [
        ("name", {"given": "Ana"}, "family", {"given": "Oh", "family": "Son"}, "Oh Son"),
        (
            "date_of_birth",
            {"day": "30", "month": "2", "year": "1985"},
            "",
            {"day": "4", "month": "3", "year": "1985"},
            "1985-03-04",
        ),
        ("medications", [{"dose": "5 mg"}], "name", [{"name": "Xanax", "dose": ".25 mg"}], "Xanax, .25 mg"),
        (
            "emergency_contact",
            {"name": "Jo", "phone": "555"},
            "phone",
            {"name": "Jo", "phone": "2025550177"},
            "Jo, (202) 555-0177",
        ),
    ],
)
def test_boxes_with_a_fault_come_back_filled_in(chat, key, bad, part, good, value):
    visit = chat().reach(key).fill(bad)
    control = visit.last.prompt.control
    assert (visit.asking, control.rows, control.faulty_part) == (
        key,
        bad if isinstance(bad, list) else [bad],
        part,
    )
    assert (visit.fill(good).value(key), visit.flags[key]) == (value, [])


def test_someone_with_one_name_gets_through_with_a_flag(chat):
    visit = chat().reach("name").fill({"given": "Sukarno"}).fill({"given": "Sukarno"})
    assert (visit.value("name"), visit.flags["name"], visit.asking) == ("Sukarno", ["unconfirmed"], "who")


@pytest.mark.parametrize("text", ["April 3, 1985", "3 de abril de 1985"])
def test_an_ambiguous_date_is_asked_about(chat, text):
    visit = chat().reach("date_of_birth").say("3/4/85")
    assert "March 4, 1985 or April 3, 1985" in visit.said
    assert (visit.value("date_of_birth"), visit.flags["date_of_birth"]) == ("", ["unconfirmed"])
    assert (visit.say(text).value("date_of_birth"), visit.flags["date_of_birth"]) == ("1985-04-03", [])


def test_rejecting_both_dates_cannot_loop(chat):
    visit = chat().reach("date_of_birth").say("3/4/85").say("no").say("3/4/85").say("no")
    assert (visit.asking, visit.records["date_of_birth"].status) == ("sex", "not_understood")


@pytest.mark.parametrize(
    ("text", "value", "flags"),
    [
        ("yes", "metformin 500", []),
        ("sí", "metformin 500", []),
        ("no", "metforman 500", []),
        ("not sure", "metforman 500", ["unconfirmed"]),
    ],
)
def test_a_spelling_is_suggested_never_substituted(chat, text, value, flags):
    visit = chat().reach("medications").say("metforman 500")
    assert "Do you mean metformin?" in visit.said
    record = visit.say(text).records["medications"]
    assert (record.value, record.words, visit.flags["medications"]) == (value, "metforman 500", flags)


@pytest.mark.parametrize("event", [Leave("idle"), Help("human")])
def test_leaving_over_a_doubt_loses_nothing(chat, event):
    visit = chat(staffed=False).reach("medications").say("metforman").send(event)
    assert (visit.value("medications"), visit.flags["medications"]) == ("metforman", ["unconfirmed"])


@pytest.mark.parametrize(
    ("at", "text"),
    [
        ("sex", "sorry, it's 1986"),
        ("reason", "perdón, es 1986"),
        ("who", "oops I meant Maria Lopes"),
        ("pharmacy", "actually my phone is 415 555 0133"),
        ("conditions", "oh and lisinopril"),
        ("phone", "también soy alérgica al látex"),
        ("review", "im allergic to latex too"),
        ("review", "i dont take metformin"),
        ("review", "yes and im allergic to latex"),
        ("review", "looks good, my number is 202 555 0177"),
        ("review", "mi nombre es Ana María López"),
    ],
)
def test_words_about_an_earlier_answer_change_nothing_and_reach_staff(chat, at, text):
    visit = chat().reach(at, medications="metformin, lisinopril")
    before = dict(visit.records)
    assert not visit.say(text).endings
    visit.reach("")
    assert {key: visit.records[key] for key in before} == before
    assert text in [flag.detail for flag in visit.raised]


@pytest.mark.parametrize(
    ("button", "value"), [("Add it", "metformin; also eliquis"), ("Replace the list", "also eliquis")]
)
def test_words_typed_over_a_list_replace_it_only_when_asked_to(chat, button, value):
    visit = chat().reach("review", medications="metformin").say("Medicines")
    assert visit.last.prompt.control.rows == [{"name": "metformin"}]
    assert visit.say("also eliquis").value("medications") == "metformin; also eliquis"
    assert (visit.say(button).value("medications"), visit.flags["medications"], visit.asking) == (
        value,
        [],
        "review",
    )


@pytest.mark.parametrize("text", ["no", "no changes", "same"])
def test_only_its_button_empties_a_list(chat, text):
    visit = chat().reach("review", allergies="latex").say("Allergies").say(text).say(text)
    assert visit.value("allergies").startswith("latex")
    assert (
        chat().reach("review", allergies="latex").say("Allergies").say("None").records["allergies"].status
        == "none"
    )


def test_a_message_for_a_prompt_that_has_gone_answers_nothing(chat):
    visit = chat().reach("medications").send(Say(Entry("None", "none"), Screening(), stale=True))
    assert (visit.asking, "medications" in visit.records) == ("medications", False)


def test_back_is_a_reason_for_a_visit(chat):
    assert chat().reach("reason").say("back").value("reason") == "back"


@pytest.mark.parametrize(
    ("at", "text"),
    [("reason", "sorry, ear pain"), ("reason", "I need to change my address"), ("sex", "sorry, female")],
)
def test_an_apology_is_not_a_correction(chat, at, text):
    assert at in chat().reach(at).say(text).records


def test_going_back(chat):
    visit = chat().reach("sex")
    assert visit.send(Back()).asking == "date_of_birth"
    assert visit.say("atrás").asking == "red_flags"
    assert visit.say("no").asking == "sex"
    first = chat().reach("name")
    assert not first.last.prompt.can_go_back
    assert "first question" in first.say("go back").said


def test_changing_a_branch_forgets_what_no_longer_applies(chat):
    visit = chat().reach("review").say("Sex at birth", "change:sex").say("male")
    assert "pregnancy" not in visit.records
    assert "no longer applies, so I took it out. Pregnant: No." in visit.said
    assert visit.asking == "review"


def test_a_new_signer_must_consent_again(chat):
    visit = chat().reach("review").say("Patient's name").say("Maria Lopes")
    assert (visit.asking, visit.flags["consent"]) == ("consent", ["recheck"])
    assert (visit.say("I agree").value("consent")[:21], visit.flags["consent"]) == (
        "Agreed by Maria Lopes",
        [],
    )


@pytest.mark.parametrize(
    ("language", "text"), [("en", "why do you need that?"), ("es", "¿para qué lo necesitan?")]
)
def test_why(chat, language, text):
    visit = chat(language).reach("phone").say(text).say(text)
    assert visit.last.replies[0].text == visit.script.question("phone").why[language]
    assert visit.asking == "phone"


@pytest.mark.parametrize("text", ["aspirin. Should I stop taking it?", "aspirin, ¿puedo tomar alcohol?"])
def test_a_medical_question_goes_to_staff(chat, text):
    visit = chat().reach("medications").say(text)
    assert "cannot answer medical questions" in visit.said
    assert (visit.value("medications")[:7], visit.value("questions_for_staff")) == ("aspirin", text)
    assert visit.flags["questions_for_staff"] == ["medical_question"]


@both_languages
def test_two_misunderstandings_flag_offer_and_move_on(chat, language):
    visit = chat(language).reach("date_of_birth").say("purple").say("monday")
    assert (visit.flags["date_of_birth"], visit.asking) == (["not_understood"], "sex")
    assert visit.records["date_of_birth"].words == "purple / monday"
    assert "person" in visit.said
    assert visit.say("yes").escalations[0].kind == "human"


def test_a_needed_answer_is_asked_once_more(chat):
    visit = chat().reach("allergies").say("skip")
    assert visit.asking == "allergies"
    assert visit.say("skip").flags["allergies"] == ["missing"]


@pytest.mark.parametrize(
    ("answers", "key", "reason"),
    [
        ({"date_of_birth": "May 14 1912"}, "date_of_birth", "implausible"),
        ({"date_of_birth": "June 16 2008"}, "date_of_birth", "minor_alone"),
        ({"phone": "111 111 1111"}, "phone", "implausible"),
        ({"insurance": "medicare", "member_id": "1SG4TE5MK73"}, "member_id", "bad_medicare_id"),
        ({"medications": "zorbatrex"}, "medications", "unrecognised_medicine"),
        ({"allergies": "penicilina", "medications": "Augmentin"}, "medications", "medicine_is_allergy"),
        ({"consent": "no"}, "consent", "consent_not_given"),
    ],
)
def test_flags_say_why(chat, answers, key, reason):
    assert chat().reach("", **answers).flags[key] == [reason]


def test_good_answers_are_not_flagged(chat):
    visit = chat().reach("", date_of_birth="June 15 2008", insurance="medicare", member_id="1EG4-TE5-MK73")
    assert not any(visit.flags.values())


def test_a_safety_flag_outlasts_its_grounds_and_no_other_does(chat):
    visit = chat().reach("review", allergies="aspirin", medications="aspirin, zorbatrex")
    assert visit.flags["medications"] == ["unrecognised_medicine", "medicine_is_allergy"]
    assert visit.say("Medicines").say("None").flags["medications"] == ["medicine_is_allergy"]


@pytest.mark.parametrize(
    ("allergy", "medicine"),
    [
        ("ASA", "aspirin"),
        ("Tylenol", "Percocet"),
        ("codeine", "Tylenol #3"),
        ("sulfa", "sulfamethoxazole/trimethoprim"),
        ("PCN", "amoxicilin, zinc, iron, biotin"),
    ],
)
def test_an_allergy_is_found_by_its_ingredient(chat, allergy, medicine):
    assert chat().reach("conditions", allergies=allergy, medications=medicine).flags["medications"] == [
        "medicine_is_allergy"
    ]


def test_switching_language_and_resuming_repeat_the_question(chat):
    visit = chat().reach("date_of_birth")
    assert visit.send(SwitchLanguage("es")).said == "¿Cuál es su fecha de nacimiento?"
    assert visit.say("English please").said == visit.send(Resume()).said == "What is your date of birth?"
    assert visit.last.prompt.keyboard == "date"


def test_the_patient_can_decline(chat):
    assert chat().reach("sex").say("stop").endings == ["declined"]
