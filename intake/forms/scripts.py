"""The form in which an admin edits a draft, and the differences between two scripts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from django import forms

from intake.dialogue.languages import BUILT_IN, built_in_labels, language_name
from intake.dialogue.script import Script, ScriptError, load_script
from intake.dialogue.validation import LONGEST_WORDING, wordings


def consent_warning(script: Script) -> str:
    question = script.by_key.get(script.key_of.get("consent", ""))
    if question and question.enabled and not question.optional:
        return ""
    return (
        "Patients can finish without answering the privacy notice and consent, so the desk must collect it."
    )


class WordingField(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        return super().to_python(value and value.replace("\r\n", "\n"))


class ScriptForm(forms.Form):
    """It has no boxes for a language that the clinic added, which only a translator's file changes."""

    note = forms.CharField(
        label="What changed",
        max_length=200,
        required=False,
        help_text="Auditors see this, so name no patient.",
    )
    confirmed = forms.BooleanField(label="I have read this, and want to save as it is", required=False)

    def __init__(self, data: Mapping[str, Any] | None, *, script: Script, note: str) -> None:
        super().__init__(data, initial={"note": note})
        self.script = script
        self.languages = [code for code in script.languages if code in BUILT_IN]
        self.source = script.model_dump(mode="json")
        self.warnings: list[str] = []
        for code in self._translations:
            self.fields[f"reviewer-{code}"] = forms.CharField(
                label=f"{language_name(code)} reviewed by",
                initial=script.reviewed_by.get(code, ""),
                max_length=200,
                required=False,
                help_text="It counts as machine-written until you name someone, and again once it changes.",
            )
        for place, question in enumerate(script.questions, 1):
            name = f"question-{question.key}"
            self.fields[f"{name}-place"] = forms.FloatField(label="Place in the order", initial=place)
            self.fields[f"{name}-enabled"] = _switch("Ask this question", question.enabled)
            self.fields[f"{name}-optional"] = _switch("It can be skipped", question.optional)
        for name, label, wording in wordings(self.source):
            for code in self.languages:
                self.fields[f"{name}-{code}"] = WordingField(
                    label=f"{label} ({language_name(code)})",
                    initial=wording[code],
                    max_length=LONGEST_WORDING,
                    widget=forms.Textarea({"rows": 1 + len(wording[code]) // 60, "lang": code}),
                )
        for name, field in self.fields.items():
            self.initial.setdefault(name, field.initial)
            field.full_label = self._title(name)  # type: ignore[attr-defined]
        del self.initial["confirmed"]

    @property
    def _translations(self) -> list[str]:
        return [code for code in self.languages if code != "en"]

    def _title(self, name: str) -> str:
        kind, key, *_ = [*name.split("-"), ""]
        subject = f"{self.script.question(key).label['en']}: " if kind == "question" else ""
        return f"{subject}{self.fields[name].label}"

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        self.source = self.script.model_dump(mode="json")
        for name, _, wording in wordings(self.source):
            wording.update({code: typed[f"{name}-{code}"] for code in self.languages})
        for question in self.source["questions"]:
            question.update({on: typed[f"question-{question['key']}-{on}"] for on in ("enabled", "optional")})
        self.source["questions"].sort(key=lambda question: typed[f"question-{question['key']}-place"])
        reworded = [name for name, _, _ in wordings(self.source) if f"{name}-en" in self.changed_data]
        for code in self.script.added_languages if reworded else ():
            self.source["outdated"][code] = sorted({*reworded, *self.script.outdated.get(code, ())})
        try:
            self.edited = load_script(self.source | {"reviewed_by": dict(self._reviewers())})
        except ScriptError as error:
            raise forms.ValidationError(str(error).splitlines()) from None
        self.warnings = list(self._warnings())
        if self.warnings and not typed["confirmed"]:
            raise forms.ValidationError("Nothing was saved yet. Read what is below first.")

    def _reviewers(self) -> Iterator[tuple[str, str]]:
        yield from (entry for entry in self.script.reviewed_by.items() if entry[0] not in BUILT_IN)
        for code in self._translations:
            field = f"reviewer-{code}"
            reworded = any(name.endswith(f"-{code}") for name in self.changed_data)
            if self.cleaned_data[field] and (field in self.changed_data or not reworded):
                yield code, self.cleaned_data[field]

    def _warnings(self) -> Iterator[str]:
        if not consent_warning(self.script) and (warning := consent_warning(self.edited)):
            yield warning
        changed = set(self.changed_data)
        for question in self.script.questions:
            for code in self.languages if question.text_for_other else ():
                name = f"question-{question.key}"
                if f"{name}-text-{code}" in changed and f"{name}-text_for_other-{code}" not in changed:
                    kept = self.cleaned_data[f"{name}-text_for_other-{code}"]
                    label = question.label["en"]
                    yield f"You reworded “{label}”, but parents and carers will still read: {kept}"

    @property
    def heading_fields(self) -> list[forms.BoundField]:
        return [self["note"], *(self[f"reviewer-{code}"] for code in self._translations)]

    def sections(self) -> Iterator[tuple[str, list[forms.BoundField], list[forms.BoundField], bool]]:
        """A title, its switches, its wording and whether to open it, for each question and then the rest."""
        groups = [
            (f"{at}. {q.label['en']}", f"question-{q.key}-") for at, q in enumerate(self.script.questions, 1)
        ]
        for title, prefix in [*groups, ("The disclosure and everything else it says", "phrase-")]:
            fields = [field for field in self if field.name.startswith(prefix)]
            switches = 0 if prefix == "phrase-" else 3
            touched = self.is_bound and any(f.errors or f.name in self.changed_data for f in fields)
            yield title, fields[:switches], fields[switches:], touched


def _switch(label: str, on: bool) -> forms.BooleanField:
    return forms.BooleanField(label=label, initial=on, required=False)


@dataclass(frozen=True)
class Difference:
    what: str
    before: str
    after: str


def differences(old: Script, new: Script) -> list[Difference]:
    """A language that only one of them has is one difference, and not one for each of its lines."""
    shared = [code for code in new.languages if code in old.languages]
    before = _facts(old, shared)
    after = _facts(new, shared)
    changed = [key for key in after | before if before.get(key, ("", ""))[1] != after.get(key, ("", ""))[1]]
    worded = (
        Difference(
            (after.get(key) or before[key])[0], before.get(key, ("", ""))[1], after.get(key, ("", ""))[1]
        )
        for key in changed
    )
    return [*_moves(old, new), *worded]


def _moves(old: Script, new: Script) -> Iterator[Difference]:
    """Only the questions that were moved, and not those that shifted to make room."""
    before = list(old.by_key)
    after = list(new.by_key)
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    stayed = {key for block in blocks for key in before[block.a : block.a + block.size]}
    for key in after:
        if key in before and key not in stayed:
            yield Difference(f"{new.question(key).label['en']}: place", _place(old, key), _place(new, key))


def _place(script: Script, key: str) -> str:
    at = list(script.by_key).index(key)
    return f"After “{script.questions[at - 1].label['en']}”" if at else "First"


def _facts(script: Script, languages: list[str]) -> dict[str, tuple[str, str]]:
    facts = {"triggers": ("The clinic's trigger phrases", "; ".join(script.triggers))}
    facts["languages"] = "Languages", ", ".join(map(language_name, script.languages))
    for code, reviewer in script.reviewed_by.items():
        facts[f"reviewer-{code}"] = f"{language_name(code)} reviewed by", reviewer
    for question in script.questions:
        asked = ("Optional" if question.optional else "Required") if question.enabled else "Not asked"
        facts[f"asked-{question.key}"] = question.label["en"], asked
    for name, label, wording in wordings(script.model_dump(mode="json")):
        kind, key = name.split("-")[:2]
        subject = f"{script.question(key).label['en']}: {label.lower()}" if kind == "question" else label
        for code in languages:
            facts[f"{name}-{code}"] = f"{subject} ({language_name(code)})", wording[code]
    for key, wording in built_in_labels().items():
        for code in languages:
            text = script.labels.get(key, {}).get(code) or wording.get(code, "")
            facts[f"label-{key}-{code}"] = f"The label “{wording['en']}” ({language_name(code)})", text
    return facts
