"""A script goes to a translator as a PO file, and comes back whole or not at all."""

import codecs
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from intake.dialogue.languages import built_in_labels
from intake.dialogue.script import ScriptError, default_script, load_script
from intake.dialogue.translation import export_po, import_po, without_language
from tests.support.translator import REVIEWER, respelt, translated, with_arabic

SCRIPT = default_script()
EXPORTED = export_po(SCRIPT, "ar")
DONE = translated(EXPORTED)


def refusal(saved, code="ar", script=SCRIPT):
    with pytest.raises(ScriptError) as refused:
        import_po(script, code, saved, REVIEWER)
    return str(refused.value)


def test_every_word_that_a_patient_sees_is_translated():
    script = with_arabic(SCRIPT)
    assert script.languages == ("en", "es", "ar")
    assert script.reviewed_by == {"ar": REVIEWER}
    assert script.question("reason").text["ar"] == respelt(SCRIPT.question("reason").text["en"])
    assert all(script.labels[key] == {"ar": respelt(one["en"])} for key, one in built_in_labels().items())


def test_taking_a_language_out_gives_the_script_back():
    assert without_language(with_arabic(SCRIPT), "ar") == SCRIPT


def test_what_is_exported_imports_unchanged():
    script = with_arabic(SCRIPT)
    assert import_po(script, "ar", export_po(script, "ar"), REVIEWER) == script


def test_a_reviewer_can_take_the_spanish_through_the_same_file():
    script = import_po(SCRIPT, "es", export_po(SCRIPT, "es"), "Ana Ruiz")
    assert (script.questions, script.reviewed_by) == (SCRIPT.questions, {"es": "Ana Ruiz"})
    assert script.label("send", "es") == "Enviar"


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + DONE,
        DONE.replace(b"\n", b"\r\n"),
        DONE.replace(b"\n", b"\r"),
        DONE.decode().encode("utf-16"),
        DONE.rstrip(),
        DONE.replace(b"Language: ar", b"Language: ar_EG"),
        DONE + b'\n#~ msgid "An old line"\n#~ msgstr "x"\n',
    ],
    ids=["bom", "crlf", "cr", "utf-16", "no last newline", "region", "obsolete lines"],
)
def test_a_file_as_tools_save_it_gives_the_same_script(saved):
    assert import_po(SCRIPT, "ar", saved, REVIEWER) == with_arabic(SCRIPT)


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("label_send", "", "is not translated"),
        ("label_send", " \n", "is not translated"),
        ("phrase_emergency_staffed", "اتصل برقم 112 {reference}", "has lost the number 911"),
        ("phrase_emergency_staffed", "اتصل برقم 911", "must contain {reference}"),
        ("phrase_emergency_staffed", "اتصل برقم 911 {reference} {الاسم}", "brace|unknown placeholder"),
        ("phrase_crisis_line", "اتصل بنا", "has lost the number 988"),
        ("label_staff_joined", "انضم", "must contain {name}"),
        ("phrase_button_no", respelt("Yes"), "different buttons with the same translation"),
        ("label_language", "English", "name of the language itself"),
        ("label_emergency", "Emergency", "still in English"),
        ("label_notice", built_in_labels()["notice"]["en"], "still in English"),
    ],
)
def test_a_slip_is_refused_by_name(line, text, cause):
    found = refusal(translated(EXPORTED, **{line: text}))
    assert any(part in found for part in cause.split("|")), found


def test_every_slip_is_reported_in_one_round():
    slips = {"phrase_crisis_line": "اتصل بنا", "label_staff_joined": "انضم", "label_language": "English"}
    assert len(refusal(translated(EXPORTED, **slips)).splitlines()) == 3


def test_911_may_be_written_in_the_language_s_own_digits():
    saved = translated(EXPORTED, phrase_emergency_staffed="اتصل برقم ٩١١ {reference}")
    assert "٩١١" in import_po(SCRIPT, "ar", saved, REVIEWER).phrases["emergency_staffed"]["ar"]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (EXPORTED, "is not translated"),
        (DONE.replace(b'msgctxt "label-send"', b'#, fuzzy\nmsgctxt "label-send"'), "needing work"),
        (DONE[: DONE.index(b"#.", len(DONE) // 2)], "is not in the file"),
        (DONE.replace(b"Language: ar", b"Language: fa"), "marked as Persian, and not Arabic"),
        (b'msgid "Hello"\nmsgstr "Hola"\n', "none of the script's lines"),
        (b"Dear clinic,\nHere is the translation.", "Line 1 is not as a PO file should be"),
        (b"\xde\x12\x04\x95\0\0\0\0", "not a text file"),
    ],
    ids=["untouched", "fuzzy", "cut short", "another language", "another project", "a letter", "compiled"],
)
def test_the_wrong_file_is_refused_with_its_cause(saved, cause):
    assert cause in refusal(saved)


def test_a_translation_of_older_english_is_never_taken_for_the_new():
    data = with_arabic(SCRIPT).model_dump()
    data["phrases"]["thanks"]["en"] = "That is all noted."
    reworded = load_script(data | {"outdated": {"ar": ["phrase-thanks"]}})
    assert "has changed since the file was made" in refusal(DONE, script=reworded)

    again = export_po(reworded, "ar")
    assert [one.context for one in read_po(BytesIO(again)) if one.id and one.fuzzy] == ["phrase-thanks"]
    assert "needing work" in refusal(again, script=reworded)
    assert import_po(reworded, "ar", translated(again), REVIEWER).outdated == {}
