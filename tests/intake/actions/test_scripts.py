import pytest

from clinic.exceptions import Refused
from intake.actions.scripts import save_draft, start_draft
from intake.forms.scripts import differences
from intake.models.fingerprint import fingerprint_of
from tests.support.clinic import signed_in, submitted_version
from tests.support.forms import form_in
from tests.support.patient import SessionPatient


def opened(admin, draft):
    return values_on(signed_in(admin).get(f"/scripts/{draft.number}/edit/"))


def values_on(page):
    return form_in(None, page).values


def edit(admin, draft, shown=None, **changes):
    client, url = signed_in(admin), f"/scripts/{draft.number}/edit/"
    shown = shown or opened(admin, draft)
    response = client.post(url, {name: value for name, value in (shown | changes).items() if value})
    draft.refresh_from_db()
    return response


def test_saving_an_untouched_form_changes_nothing(people):
    draft = start_draft(by=people.admin)
    before = draft.digest
    assert edit(people.admin, draft).status_code == 302
    assert draft.digest == before


def test_an_admin_edits_wording_order_and_options_and_sees_the_differences(people, live):
    draft = start_draft(by=people.admin)
    changes = {"question-reason-text-es": "¿Qué le trae?", "question-pharmacy-place": 7.5, "confirmed": True}
    edit(people.admin, draft, **changes, **{"question-address-enabled": False})
    assert draft.script.questions[7].key == "pharmacy"
    assert fingerprint_of(draft) != fingerprint_of(live)
    assert {(d.what, d.after) for d in differences(live.script, draft.script)} == {
        ("Pharmacy: place", "After “Reason for visit”"),
        ("Address", "Not asked"),
        ("Reason for visit: question (Spanish)", "¿Qué le trae?"),
    }


def test_a_script_that_would_drop_the_reference_is_refused_with_the_cause(people):
    draft = start_draft(by=people.admin)
    response = edit(people.admin, draft, **{"phrase-transfer-en": "Passing you over now."})
    assert "{reference}" in str(response.context["form"].errors)
    assert "Passing you over now." in response.text
    assert "{reference}" in draft.script.phrases["transfer"]["en"]


def test_the_spanish_is_unreviewed_until_someone_is_named_and_again_after_a_change(people):
    draft = start_draft(by=people.admin)
    assert draft.script.reviewed_by == {}
    edit(people.admin, draft, **{"reviewer-es": "Inés Vega"})
    edit(people.admin, draft, **{"phrase-thanks-en": "Thanks."})
    assert draft.script.reviewed_by == {"es": "Inés Vega"}
    edit(people.admin, draft, **{"phrase-thanks-es": "Muchas gracias."})
    assert draft.script.reviewed_by == {}


def test_a_second_editor_is_shown_both_versions_and_erases_nothing(people):
    draft = start_draft(by=people.admin)
    second = opened(people.admin, draft)
    edit(
        people.admin,
        draft,
        **{"phrase-thanks-en": "Cheers.", "phrase-or-en": "or else", "question-sex-enabled": ""},
    )
    refused = edit(
        people.admin, draft, second, **{"phrase-thanks-en": "Ta.", "phrase-review-en": "All well?"}
    )
    assert draft.script.phrases["thanks"]["en"] == "Cheers."
    assert {(one.saved, one.yours) for one in refused.context["form"].conflicts} == {
        ("Cheers.", "Ta."),
        ("or else", None),
        ("No", None),
    }

    assert edit(people.admin, draft, values_on(refused)).status_code == 302
    assert [draft.script.phrases[key]["en"] for key in ("thanks", "or", "review")] == [
        "Ta.",
        "or else",
        "All well?",
    ]
    assert not draft.script.question("sex").enabled


def test_a_second_press_of_save_is_no_clash(people):
    draft = start_draft(by=people.admin)
    shown = opened(people.admin, draft)
    for _ in range(2):
        assert edit(people.admin, draft, shown, **{"phrase-thanks-en": "Ta."}).status_code == 302


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"question-consent-enabled": ""}, "finish without answering the privacy notice"),
        ({"question-consent-optional": True}, "finish without answering the privacy notice"),
        (
            {"question-allergies-text-en": "Any allergies?"},
            "parents and carers will still read: Is the patient",
        ),
    ],
)
def test_a_risky_edit_is_saved_only_once_its_warning_is_confirmed(people, change, warning):
    draft = start_draft(by=people.admin)
    before = draft.digest
    refused = edit(people.admin, draft, **change)
    assert (warning in refused.text, draft.digest) == (True, before)
    edit(people.admin, draft, values_on(refused), confirmed=True)
    assert draft.digest != before


def test_a_submitted_version_cannot_change(people):
    version = submitted_version(people.admin)
    with pytest.raises(Refused, match="waiting for approval"):
        save_draft(version=version, script=version.script, note="later", by=people.admin)


def test_tablets_serve_only_the_live_version(people, live, tablet_token):
    submitted_version(people.admin, disclosure="I am {clinic}'s brand new automated check-in assistant.")
    patient = SessionPatient(tablet_token)
    assert "brand new" not in patient.start()["text"]
    assert patient.visit.version == live


def test_every_word_on_the_tablet_has_its_spanish(client, tablet_token):
    client.cookies["waitroom_tablet"] = tablet_token
    words = client.get("/tablet/").context["words"]
    assert "emergency" in words["en"]
    assert [key for key in words["en"] if words["es"][key] == words["en"][key]] == []
