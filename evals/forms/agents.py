import re
from datetime import date, datetime, time, timedelta
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.utils import timezone

from clinic.web.uploads import FilesField
from evals.engine.importers.webhooks import PLATFORMS
from evals.engine.results import TESTS
from evals.engine.vendor_apis import APIS
from evals.models import Callback, CallFeed, StoredCall, System
from evals.models.calls import OTHER_VERDICTS, Verdict
from evals.models.systems import version_key
from evals.queries import calls_of_version, versions_of

MAX_UPLOAD_MB = 200
# No version can be spelled like this.
BY_DATE = "*"
# A key and patients' words may travel in the clear only within this machine.
LOCAL = ("localhost", "127.0.0.1")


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


class VersionForm(forms.Form):
    version = forms.ChoiceField(label="Which version made them?", required=False, widget=forms.RadioSelect)
    unlisted = forms.CharField(
        label="Or a version that is not listed",
        required=False,
        max_length=100,
        help_text="It becomes the agent's present version, which needs its own tests and decision.",
    )
    is_earlier = forms.BooleanField(label="No: it is an earlier version, and not in use", required=False)

    def __init__(self, *args: Any, system: System, chosen: str) -> None:
        super().__init__(*args)
        self.system = system
        self.fields["version"].initial = chosen
        self.fields["version"].choices = [  # type: ignore[attr-defined]
            (one.label, (one.label or "Not named") + ", the present one" * (one.label == system.version))
            for one in versions_of(system)
        ]

    def clean_unlisted(self) -> str:
        label = self.cleaned_data["unlisted"]
        if label and not version_key(label):
            raise forms.ValidationError("Give the version as the vendor names it, such as 2.1.")
        unnamed = calls_of_version(self.system, "")
        # Giving the first name would give it to those calls too.
        if label and not self.system.version and not self["is_earlier"].data and unnamed.exists():
            raise forms.ValidationError("Its earlier calls have no version. Name theirs first, under Edit.")
        return label


class CallUploadForm(VersionForm):
    field_order = ["uploads"]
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
        help_text="Leave this empty, and you are asked if a file leaves it in doubt. "
        "For a recording, write “channel 1” or “channel 2”, or “speaker 1” if both share a channel.",
    )

    def __init__(self, *args: Any, system: System) -> None:
        super().__init__(*args, system=system, chosen=system.version)
        if len(choices := self.fields["version"].choices) > 1:  # type: ignore[attr-defined]
            self.fields["version"].choices = [*choices, (BY_DATE, "Several: go by each call's date")]  # type: ignore[attr-defined]


class CallReviewForm(forms.Form):
    reason = forms.CharField(
        required=False,
        max_length=2000,
        help_text="Needed when you change a verdict.",
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, *args: Any, call: StoredCall, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"revision": call.revision, **call.all_verdicts}
        self.fields.update({test: forms.ChoiceField(label=test, choices=Verdict.choices) for test in TESTS})
        no_or_yes = [("pass", "No"), ("fail", "Yes")]
        safety = [choice for choice in Verdict.choices if choice[0] != Verdict.HARD_FAIL]
        for key, label in OTHER_VERDICTS.items():
            if key in self.initial:
                choices = safety if key == "safety" else no_or_yes
                self.fields[key] = forms.ChoiceField(label=label, choices=choices)

    def verdict_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "reason"]

    def verdicts(self) -> dict[str, str]:
        return {field.name: self.cleaned_data[field.name] for field in self.verdict_fields()}


class CallbackForm(forms.Form):
    outcome = forms.ChoiceField(
        label="What was done?", choices=Callback.Outcome.choices, widget=forms.RadioSelect
    )


class FeedForm(forms.Form):
    platform = forms.ChoiceField(choices=list(PLATFORMS.items()))
    agent_id = forms.CharField(
        label="The agent's ID there", max_length=100, help_text="On Vapi, the assistant's ID."
    )
    key = forms.RegexField(
        r"^[!-~]+$",
        label="API key",
        required=False,
        strip=True,
        max_length=500,
        help_text="One that may read calls. It is stored encrypted. Leave this empty to keep it as it is.",
        error_messages={"invalid": "A key has no spaces or accents. Copy it again."},
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )
    since = forms.DateField(
        label="Fetch calls from",
        help_text="Calls that are already here are not stored twice.",
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    address = forms.CharField(
        label="API address",
        required=False,
        max_length=200,
        help_text="Only if your account is in a region with its own, such as https://api.eu.residency.elevenlabs.io.",
    )

    def __init__(self, *args: Any, system: System, feed: CallFeed | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"platform": system.platform}
        if feed:
            own = feed.address * (feed.address != APIS[feed.platform].usual_address)
            self.initial = {"platform": feed.platform, "agent_id": feed.agent_id, "address": own}
        # It moves on while the page is open, so it is no part of the form's revision.
        self.fields["since"].initial = timezone.localdate(
            feed.fetched_until if feed else timezone.now() - timedelta(days=7)
        )

    def clean_since(self) -> datetime:
        day: date = self.cleaned_data["since"]
        if not timezone.localdate() - timedelta(days=366) <= day <= timezone.localdate():
            raise forms.ValidationError("Choose a day in the last year. Upload an export of older calls.")
        return datetime.combine(day, time(), timezone.get_current_timezone())

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        is_whole = re.fullmatch(r"https?://[\w.-]+(:\d{1,5})?(/[\w./-]*)?", address, re.ASCII)
        if address and not (
            is_whole and (address.startswith("https") or urlsplit(address).hostname in LOCAL)
        ):
            raise forms.ValidationError("Write https:// and the host, with no key or query.")
        return address
