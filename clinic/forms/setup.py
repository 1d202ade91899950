import calendar
from datetime import date, time, timedelta
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.validators import UnicodeUsernameValidator

from clinic.actions.locations import EDGES
from clinic.auth.roles import DESCRIPTIONS
from clinic.forms.account import SetPasswordForm
from clinic.models import Clinic, Holiday, Location, OpeningHours, Person, Tablet
from clinic.queries import DAY, clinic_today, spans_of

LONGEST_HOLIDAY = timedelta(days=60)
FURTHEST_HOLIDAY = timedelta(days=5 * 366)
_TIME = {"type": "time"}


def time_zones() -> list[tuple[str, str]]:
    return [("", "Choose a time zone")] + [
        (zone, zone.replace("_", " ")) for zone in sorted(available_timezones())
    ]


def distinct_name(form: forms.ModelForm, field: str) -> str:
    """Refuses one that differs from another row's only in capitals or spacing. An unchanged one may stay."""
    name = " ".join(form.cleaned_data[field].split())
    others = type(form.instance).objects.exclude(pk=form.instance.pk).values_list(field, flat=True)
    for other in others if name != form.initial.get(field) else ():
        if " ".join(other.split()).casefold() == name.casefold():
            raise forms.ValidationError(f"“{other}” is already in use.")
    return name


class FoundingForm(SetPasswordForm):
    clinic_name = forms.CharField(max_length=100, help_text="The assistant says this to every patient.")
    time_zone = forms.ChoiceField(choices=time_zones)
    location_name = forms.CharField(label="First location", max_length=100, initial="Main office")
    name = forms.CharField(label="Your full name", max_length=100)
    username = forms.CharField(max_length=150, validators=[UnicodeUsernameValidator()])

    field_order = ["clinic_name", "time_zone", "location_name", "name", "username"]


class ClinicForm(forms.ModelForm):
    time_zone = forms.ChoiceField(choices=time_zones)

    class Meta:
        model = Clinic
        fields = ["name", "time_zone"]


class LocationForm(forms.ModelForm):
    class Meta:
        model = Location
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for weekday, day in enumerate(calendar.day_name):
            for edge in EDGES:
                label = f"{day} {edge.replace('_', ' ')}"
                self.fields[f"{edge}_{weekday}"] = forms.TimeField(
                    label=label,
                    required=False,
                    widget=forms.TimeInput(_TIME | {"aria-label": label}, "%H:%M"),
                )
        for hours in self.instance.hours.all() if self.instance.pk else ():
            self.initial.update({f"{edge}_{hours.weekday}": getattr(hours, edge) for edge in EDGES})

    def clean_name(self) -> str:
        return distinct_name(self, "name")

    def clean(self) -> None:
        super().clean()
        self.hours: dict[int, list[time]] = {}
        for weekday, day in enumerate(calendar.day_name):
            times = {edge: self.cleaned_data.get(f"{edge}_{weekday}") for edge in EDGES}
            given = {edge: value for edge, value in times.items() if value is not None}
            if not given:
                continue
            needed = EDGES if given.keys() - {"opens", "closes"} else EDGES[:2]
            if missing := next((edge for edge in needed if edge not in given), None):
                what = f"{day}'s break" if missing.startswith("break") else day
                self.add_error(f"{missing}_{weekday}", f"Give both times for {what}.")
            elif _outlasts_a_day(OpeningHours(**given)):
                self.add_error(f"break_starts_{weekday}", f"{day}'s break must lie within its opening hours.")
            self.hours[weekday] = list(given.values())

    def days(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(day, [self[f"{edge}_{n}"] for edge in EDGES]) for n, day in enumerate(calendar.day_name)]


def _outlasts_a_day(hours: OpeningHours) -> bool:
    spans = spans_of(hours, date.min)
    return spans[-1][1] - spans[0][0] > DAY


class HolidayForm(forms.ModelForm):
    last_day = forms.DateField(
        required=False, widget=forms.DateInput({"type": "date"}), help_text="Leave it empty for one day."
    )

    class Meta:
        model = Holiday
        fields = ["name", "first_day", "last_day", "closes_at", "location"]
        widgets = {"first_day": forms.DateInput({"type": "date"}), "closes_at": forms.TimeInput(_TIME)}
        help_texts = {"closes_at": "If the first day is a half day."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["location"].empty_label = "Every location"  # type: ignore[attr-defined]

    def clean(self) -> None:
        super().clean()
        if not (first := self.cleaned_data.get("first_day")):
            return
        last = self.cleaned_data["last_day"] = self.cleaned_data.get("last_day") or first
        today = clinic_today()
        if last < first:
            self.add_error("last_day", "The last day is before the first.")
        elif last < today or first > today + FURTHEST_HOLIDAY:
            self.add_error("first_day", "Give a holiday in the next five years. Check the year.")
        elif last - first >= LONGEST_HOLIDAY:
            # No fault is raised at a closed location, so a mistyped year must not close it for a year.
            self.add_error("last_day", f"A holiday can last {LONGEST_HOLIDAY.days} days. Check the dates.")


class PersonForm(forms.ModelForm):
    roles = forms.MultipleChoiceField(
        choices=[(role.value, f"{role.label}: {does}") for role, does in DESCRIPTIONS.items()],
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Person
        fields = ["name", "username", "email", "roles", "locations", "is_active"]
        widgets = {"locations": forms.CheckboxSelectMultiple}
        help_texts = {
            "email": "For notices and password resets, if the clinic has a mail server.",
            "locations": "Whose alerts and visits they see. Choose none for every location.",
            "is_active": "Clearing this signs them out at once, and revokes their API tokens and links.",
        }

    def clean_username(self) -> str:
        return distinct_name(self, "username")


class TabletForm(forms.ModelForm):
    class Meta:
        model = Tablet
        fields = ["name", "location"]


class PairingForm(forms.Form):
    code = forms.CharField(
        label="Pairing code",
        max_length=40,
        help_text="An admin makes one under Set-up. It works once, for 10 minutes.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )
