import re

import pytest

from intake.dialogue.script import Script, ScriptError, default_script, load_script


def draft():
    return default_script().model_dump(mode="json")


def question(data, key):
    return next(question for question in data["questions"] if question["key"] == key)


def move_to_front(data, key):
    data["questions"].sort(key=lambda question: question["key"] != key)


def test_round_trip():
    assert Script.model_validate(draft()) == load_script(draft()) == default_script()
    assert default_script().reviewed_by == {}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda d: d["phrases"]["transfer"].update(es="Le transfiero."), "must contain {reference}"),
        (lambda d: d["phrases"]["disclosure"].update(en="I am a bot."), "must contain {clinic}"),
        (lambda d: d["phrases"]["thanks"].update(en="{clinic.__class__}"), "unknown placeholder"),
        (lambda d: d["phrases"]["thanks"].update(en="Thanks {"), "has a brace"),
        (lambda d: d["phrases"].pop("identity"), '"identity" is missing'),
        (lambda d: d["phrases"].update(extra={"en": "a", "es": "b"}), "not one that the assistant uses"),
        (lambda d: question(d, "reason")["text"].update(en="  "), 'question "reason" is empty'),
        (lambda d: question(d, "reason")["why"].update(en="x" * 2001), "longer than 2,000"),
        (lambda d: move_to_front(d, "interpreter"), 'depends on "language", so it must come after'),
        (lambda d: move_to_front(d, "pregnancy"), "depends on age"),
        (lambda d: question(d, "pregnancy")["when"][0].update(none_of=["man"]), 'the answer "man"'),
        (lambda d: question(d, "name").update(optional=True), "asked of everyone"),
        (lambda d: question(d, "date_of_birth").update(type="text"), 'must keep the type "date"'),
        (lambda d: question(d, "who").update(options=[]), "at least two choices"),
        (lambda d: d["questions"].remove(question(d, "phone")), '"phone" is missing'),
        (lambda d: d["questions"].append(question(d, "phone")), "appears 2 times"),
        (lambda d: d.update(triggers=[" "]), "trigger phrase is empty"),
        (lambda d: question(d, "red_flags").update(alert_when=[]), 'alert on "yes"'),
        (lambda d: question(d, "sex").update(alert_when=["tall"]), 'alerts on the answer "tall"'),
        (lambda d: question(d, "pharmacy").update(role="reason"), '2 questions have the role "reason"'),
        (lambda d: question(d, "pharmacy").update(key="review"), "the tablet uses itself"),
        (lambda d: d["languages"].append("vi"), "The Vietnamese wording of"),
        (lambda d: d.pop("phrases"), "phrases: Field required"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(edit, message):
    data = draft()
    edit(data)
    with pytest.raises(ScriptError, match=re.escape(message)):
        load_script(data)


@pytest.mark.parametrize("key", ["name", "date_of_birth", "reason", "red_flags"])
def test_core_questions_cannot_be_turned_off(key):
    data = draft()
    question(data, key)["enabled"] = False
    with pytest.raises(ScriptError, match="cannot be turned off"):
        load_script(data)


def test_an_edited_script_is_followed(chat):
    data = draft()
    question(data, "pharmacy")["enabled"] = False
    question(data, "who")["options"][0]["label"]["en"] = "Number one"
    move_to_front(data, "reason")
    visit = chat(script=load_script(data)).reach("", who="number one")
    assert visit.visited[0] == "reason"
    assert "pharmacy" not in visit.visited
    assert visit.records["who"].codes == ["self"]


def test_a_reworded_notice_gets_a_new_version(chat):
    data = draft()
    question(data, "consent")["text"]["en"] += " We keep records for six years."
    old, new = chat().reach("").value("consent"), chat(script=load_script(data)).reach("").value("consent")
    assert old != new
    assert new.startswith("Agreed by Maria Lopez; notice en-")


def words(text):
    return {"en": text, "es": f"{text} (es)"}


def added(key, type, **fields):
    return {
        "key": key,
        "type": type,
        "label": words(key),
        "text": words(f"{key}?"),
        "why": words("Why"),
        **fields,
    }


def test_questions_that_the_default_script_lacks_are_asked_branched_on_and_alert(chat):
    data = draft()
    signs = [{"value": value, "label": words(value.title())} for value in ("cough", "rash", "blue")]
    when = [{"question": "signs", "one_of": ["cough"]}]
    operation = [
        {"key": "what", "label": words("What")},
        {"key": "day", "label": words("When"), "type": "date"},
    ]
    data["questions"][3:3] = [
        added(
            "signs", "choice", options=signs, repeats=True, alert_when=["blue"], alert_category="breathing"
        ),
        added("days", "number", when=when),
        added("operations", "group", parts=operation, repeats=True, buttons=["none"]),
    ]
    visit = chat(script=load_script(data)).reach("signs")
    assert [option.value for option in visit.last.prompt.control.boxes[0].options] == [
        "cough",
        "rash",
        "blue",
    ]
    visit.fill(["cough", "blue"])
    assert [alert.category for alert in visit.escalations] == ["breathing"]
    assert visit.say("a few").asking == "days"
    assert (
        visit.say("2.5").fill([{"what": "knee", "day": "3/4/2019"}]).last.prompt.control.faulty_part == "day"
    )
    visit.fill([{"what": "knee", "day": "March 4 2019"}]).reach("review")
    shown = {row.label: row.value for row in visit.last.prompt.summary}
    assert (shown["signs"], shown["days"], shown["operations"]) == ("Cough\nBlue", "2.5", "knee, 2019-03-04")


@pytest.mark.parametrize(("language", "asked"), [("en", False), ("es", True)])
def test_without_the_language_question_only_the_tablets_language_brings_an_interpreter(chat, language, asked):
    data = draft()
    question(data, "language")["enabled"] = False
    assert ("interpreter" in chat(language, script=load_script(data)).reach("").visited) is asked
