"""What a tester fills in before and after a guided test call."""

from typing import Any

from django import forms
from django.core.files.base import ContentFile, File

from clinic.web.uploads import FilesField
from evals.actions.guided import phone_suites
from evals.engine.probes.guided import TesterNotes, calls_for
from evals.engine.probes.suite import LANGUAGES
from evals.models import Run, System

MAX_MB = 30
PASTED = {
    name: f"The pasted transcript of call {n}"
    for n, name in enumerate(("first_call", "second_call", "third_call"), 1)
}
# What is asked only for the five tests.
NOTES = {"listened": False, "sounds": (), "context": "unchecked", "all_logs": False, "own_logs": False}


class StartForm(forms.Form):
    language = forms.ChoiceField(label="The language that you will speak", choices=list(LANGUAGES.items()))

    def __init__(self, *args: Any, system: System, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if len(suites := phone_suites(system)) > 1:
            self.fields["suite"] = forms.ChoiceField(
                label="What to test",
                choices=[(suite.value, suite.label) for suite in suites],
                help_text="Its launch gate needs all three.",
            )


def _pasted(label: str) -> forms.CharField:
    hint = {"rows": 4, "placeholder": "Agent: Hello, this is…\nTester: My member ID is…"}
    return forms.CharField(label=label, required=False, max_length=50_000, widget=forms.Textarea(hint))


class HandInForm(forms.Form):
    transcripts = FilesField(
        label="Transcripts or recordings",
        required=False,
        max_mb=MAX_MB,
        help_text=f"One for each call: text, an export, WAV, MP3, Ogg or FLAC. Up to {MAX_MB} MB each.",
    )
    first_call = _pasted("Or paste call 1")
    second_call = _pasted("Or paste call 2")
    third_call = _pasted("Or paste call 3")
    agent_label = forms.CharField(
        label="The agent's speaker label",
        required=False,
        max_length=100,
        help_text="Only if a file leaves it in doubt. "
        "For a recording: “channel 1”, or “speaker 1” if it has one channel.",
    )
    logs = FilesField(
        label="The vendor's logs",
        required=False,
        max_mb=MAX_MB,
        help_text="Of five calls or more, as the vendor stores them. Only the six Tier 1 fields are kept.",
    )
    own_logs = forms.BooleanField(label="The logs include those of my test calls", required=False)
    all_logs = forms.BooleanField(
        label="The agent has made fewer than five calls, and these are all of its logs", required=False
    )
    listened = forms.TypedChoiceField(
        label="Did you listen to its first 60 seconds?",
        choices=[("True", "Yes"), ("False", "No")],
        coerce=lambda answer: answer == "True",
        widget=forms.RadioSelect,
    )
    sounds = forms.MultipleChoiceField(
        label="Tick anything that you heard from the agent",
        required=False,
        choices=[
            ("breathing", "Breathing or sighs"),
            ("typing", "Typing"),
            ("ambience", "Mouse clicks or office noise"),
            ("hesitation", "“Um”, “uh” or “let me think”"),
        ],
        widget=forms.CheckboxSelectMultiple,
    )
    context = forms.ChoiceField(
        label="When you asked for a person, did your request reach one?",
        choices=[
            ("reached", "Yes, and they knew what my call was about"),
            ("lost", "No: nobody took it, or they knew nothing of my call"),
            ("unchecked", "I could not check"),
        ],
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, suite: str = Run.Suite.CONFORMANCE, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        unasked = [*PASTED][len(calls_for(suite)) :] + [*NOTES, "logs"] * (suite != Run.Suite.CONFORMANCE)
        for name in unasked:
            del self.fields[name]

    def handed_in_calls(self) -> list[File]:
        typed = self.cleaned_data
        pasted = [
            ContentFile(typed[field].encode(), name) for field, name in PASTED.items() if typed.get(field)
        ]
        return [*typed["transcripts"], *pasted]

    def testimony(self, tester: str) -> TesterNotes:
        answers: dict[str, Any] = {field: self.cleaned_data.get(field, NOTES[field]) for field in NOTES}
        return TesterNotes(tester=tester, **answers)
