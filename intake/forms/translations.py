from typing import Any

from django import forms

from clinic.web.uploads import FileField
from intake.dialogue.languages import addable_languages, interpreter_lines
from intake.dialogue.script import Script, ScriptError
from intake.dialogue.translation import import_po

MOST_PROBLEMS = 12


class LanguageForm(forms.Form):
    code = forms.ChoiceField(label="Language")

    def __init__(self, *args: Any, script: Script, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = [one for one in addable_languages().items() if one[0] not in script.languages]
        common = [one for one in others if one[0] in interpreter_lines()]
        rest = [one for one in others if one not in common]
        self.fields["code"].choices = [("", "Choose"), ("Commonest", common), ("Others", rest)]  # type: ignore[attr-defined]


class TranslationForm(forms.Form):
    file = FileField(label="The translated PO file", max_mb=1)
    reviewer = forms.CharField(
        label="Reviewed by",
        max_length=200,
        help_text="Someone qualified in this language who has read all of it. The launch report names them.",
    )

    def __init__(self, *args: Any, script: Script, code: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.script = script
        self.code = code

    def clean(self) -> None:
        if not (file := self.cleaned_data.get("file")):
            return
        try:
            reviewer = self.cleaned_data.get("reviewer", "")
            self.translated = import_po(self.script, self.code, file.read(), reviewer)
        except ScriptError as error:
            problems = str(error).splitlines()
            more = len(problems) - MOST_PROBLEMS
            self.add_error(
                "file", forms.ValidationError(problems[:MOST_PROBLEMS] + [f"And {more} more."] * (more > 0))
            )
