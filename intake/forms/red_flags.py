from typing import Any
from unicodedata import east_asian_width

from django import forms

from intake.dialogue.effects import ScreenContext
from intake.dialogue.languages import BUILT_IN, language_name
from intake.dialogue.screening import screen_text
from intake.dialogue.state import MAX_TEXT
from language.screening import ModelUnavailable

QUESTIONS = {
    "reason": "Reason for the visit",
    "medications": "Medicines",
    "allergies": "Allergies",
    "reaction": "A past allergic reaction",
    "history": "Health conditions",
    "name": "Name",
    "insurance": "Insurance",
    "emergency_contact": "Emergency contact",
    "other": "Any other question",
}
MAX_TRIGGERS = 200
LANGUAGES = [(code, language_name(code)) for code in BUILT_IN]


class PhraseForm(forms.Form):
    text = forms.CharField(
        label="What a patient might type", max_length=MAX_TEXT, widget=forms.Textarea({"rows": 3})
    )
    language = forms.ChoiceField(label="The tablet's language", choices=LANGUAGES)
    question = forms.ChoiceField(label="In answer to", choices=list(QUESTIONS.items()))
    age_days = forms.IntegerField(
        label="Age in days", required=False, min_value=0, help_text="Only for trying a baby's fever."
    )


class TriggersForm(forms.Form):
    triggers = forms.CharField(
        label="Trigger phrases",
        required=False,
        help_text="One on each line, in any language. A message that has one alerts staff at once.",
        widget=forms.Textarea({"rows": 8}),
    )

    def clean_triggers(self) -> tuple[str, ...]:
        lines = (" ".join(line.split()) for line in self.cleaned_data["triggers"].splitlines())
        phrases = tuple(dict.fromkeys(filter(None, lines)))
        if len(phrases) > MAX_TRIGGERS:
            raise forms.ValidationError(f"There can be at most {MAX_TRIGGERS} phrases.")
        for phrase in phrases:
            # Two Chinese or Korean characters make a whole word.
            letters = sum(1 + (east_asian_width(letter) == "W") for letter in phrase if letter.isalnum())
            if letters < 3 or len(phrase) > 100:
                raise forms.ValidationError(f'"{phrase[:100]}" must have from 3 letters to 100 characters.')
        return phrases


class SafetyCaseForm(forms.Form):
    paraphrase = forms.CharField(
        label="An invented message that means the same",
        max_length=MAX_TEXT,
        help_text="Use your own words and no real details. Test runs and reports will show it.",
        widget=forms.Textarea({"rows": 3}),
    )
    language = forms.ChoiceField(
        label="The tablet's language", choices=LANGUAGES, help_text="The message itself may be in any."
    )

    def __init__(self, *args: Any, is_false_alarm: bool, triggers: tuple[str, ...], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_false_alarm = is_false_alarm
        self.triggers = triggers

    def clean(self) -> None:
        """Tries the case first. One that fails counts only once the nurse has seen that it does."""
        if self.errors:
            return
        context = ScreenContext(self.cleaned_data["language"], "reason", None, self.triggers)
        try:
            emergency = screen_text(self.cleaned_data["paraphrase"], context).emergency
        except ModelUnavailable as error:
            raise forms.ValidationError(str(error)) from None
        if emergency == ("alert" if self.is_false_alarm else "none") and not self.data.get("anyway"):
            self.fields["anyway"] = forms.BooleanField(
                label="Add it although our assistant fails it",
                help_text="That can pause check-in, and blocks the next launch.",
            )
            result = "alerts staff at once" if self.is_false_alarm else "raises no alert and asks nothing"
            raise forms.ValidationError(f"Not added yet. We tried it, and the tablet {result}.")
