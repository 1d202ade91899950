"""What a nurse's approval of the red flags covers: those that a script has, and any that it would drop."""

import json
from hashlib import sha256
from typing import Any

from django.urls import reverse

from clinic.actions.notices import notify
from clinic.auth.roles import Role
from compliance.models import Rollback, Signature
from intake.dialogue.script import Question, Script
from intake.dialogue.validation import wordings_of
from intake.models import ScriptVersion
from intake.queries import live_version
from language import screen


def red_flags_digest(version: ScriptVersion) -> str:
    """Covers the screen's rules and model, the trigger phrases, and each question whose answer can alert."""
    script = version.script
    asked = [question.model_dump(mode="json") for question in script.questions if question.alert_when]
    content = json.dumps([screen.fingerprint(), sorted(script.triggers), asked], sort_keys=True)
    return sha256(content.encode()).hexdigest()


def missing_from(script: Script, live: Script) -> list[str]:
    """A question that is reworded counts, since its wording is its list of warning signs."""
    kept = {phrase.casefold() for phrase in script.triggers}
    missing = [f"the trigger phrase “{phrase}”" for phrase in live.triggers if phrase.casefold() not in kept]
    for question in live.questions:
        shared = [code for code in live.languages if code in script.languages]
        same = _in(shared, script.by_key.get(question.key)) == _in(shared, question)
        if question.alert_when and question.enabled and not same:
            missing.append(f"the question “{question.label['en']}” as it is now asked")
    return missing


def _in(languages: list[str], question: Question | None) -> dict[str, Any] | None:
    """Adding a language to a question drops nothing from it."""
    data = question.model_dump(mode="json") if question else None
    for _, _, wording in wordings_of(data) if data else ():
        for code in wording.keys() - languages:
            del wording[code]
    return data


def dropped_red_flags(version: ScriptVersion) -> list[str]:
    live = live_version()
    return missing_from(version.script, live.script) if live else []


def dropping_statement(version: ScriptVersion) -> str:
    dropped = "; ".join(dropped_red_flags(version))
    return dropped and f"I also approve dropping from {str(live_version()).lower()}: {dropped}."


def red_flag_approval(version: ScriptVersion) -> Signature | None:
    """One that was given before a red flag went live does not approve dropping it."""
    approvals = Signature.objects.filter(kind=Signature.Kind.RED_FLAGS, fingerprint=red_flags_digest(version))
    if not dropped_red_flags(version):
        return approvals.last()
    # It serves once, even if the same two versions change places again.
    live = live_version()
    returned = _last_return_to(live)
    since = approvals.filter(signed_at__gt=returned.asked_at) if returned else approvals
    return since.filter(drops_from=live).last()


def awaiting_clinician() -> list[ScriptVersion]:
    current = ScriptVersion.objects.filter(status__in=["live", "submitted"])
    return [version for version in current if not red_flag_approval(version)]


def approval_key(version: ScriptVersion) -> str:
    live = live_version() if dropped_red_flags(version) else None
    return f"red-flags:{red_flags_digest(version)}" + (f":{live.pk}:{_last_return_to(live)}" if live else "")


def ask_for_approval(version: ScriptVersion) -> None:
    text = f"The red flags of script {str(version).lower()} wait for a clinician's approval."
    text += " It drops some that are live." * bool(dropped_red_flags(version))
    link = reverse("approve_red_flags", args=[version.number])
    notify(key=approval_key(version), roles=[Role.NURSE], text=text, link=link)


def _last_return_to(live: ScriptVersion | None) -> Rollback | None:
    return Rollback.objects.filter(version=live, status=Rollback.Status.DONE).first()
