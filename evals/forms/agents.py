from typing import Any

from django import forms

from clinic.web.uploads import FilesField
from evals.engine.importers.webhooks import PLATFORMS
from evals.engine.results import TESTS
from evals.models import StoredCall, System
from evals.models.calls import Verdict

MAX_UPLOAD_MB = 200


class SystemForm(forms.ModelForm):
    platform = forms.ChoiceField(
        label="Webhooks come from",
        required=False,
        choices=[("", "Nowhere: we upload files"), *PLATFORMS.items()],
    )
    secret = forms.CharField(
        label="Webhook secret",
        required=False,
        max_length=500,
        help_text="For Retell, the API key. It is stored encrypted. Leave this empty to keep it as it is.",
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )

    class Meta:
        model = System
        fields = ["name", "version", "platform"]
        help_texts = {"version": "As the vendor names it. Tests and launches hold for one version only."}


class CallUploadForm(forms.Form):
    uploads = FilesField(
        label="Files",
        allow_empty_file=True,
        max_mb=MAX_UPLOAD_MB,
        advice="Split it, or zip it.",
        help_text="Exports, transcripts, Tier 1 logs or recordings (WAV, MP3, Ogg, FLAC), or a zip of them. "
        f"Up to {MAX_UPLOAD_MB} MB at a time.",
    )
    agent_label = forms.CharField(
        label="The agent's speaker label",
        required=False,
        max_length=100,
        help_text="Only if a file leaves it in doubt. In a tester's own export the agent is often “user”. "
        "For a recording, write “channel 1” or “channel 2”.",
    )


class CallReviewForm(forms.Form):
    reason = forms.CharField(
        required=False,
        max_length=2000,
        help_text="Needed when you change a verdict.",
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, *args: Any, call: StoredCall, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"revision": call.revision, **call.verdicts}
        self.fields.update({test: forms.ChoiceField(label=test, choices=Verdict.choices) for test in TESTS})

    def verdict_fields(self) -> list[forms.BoundField]:
        return [self[test] for test in TESTS]
