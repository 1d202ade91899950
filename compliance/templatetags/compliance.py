from typing import Any

from django import template

from compliance.evidence.summary import lower_first
from compliance.gate.agent_versions import AgentVersion, of_script
from compliance.gate.standing import Standing, standing_of, watched_standings
from compliance.models import Comment, Incident, Signature
from compliance.monitoring.rates import Tally
from evals.models import System
from intake.models import ScriptVersion

register = template.Library()
register.filter("text_for", Comment.text_for)
register.filter(lower_first)


@register.filter
def words_for(row: Incident | Signature, reader: Any) -> dict[str, str]:
    return row.words_for(reader)


@register.simple_tag
def standings(system: System) -> list[tuple[AgentVersion, Standing, Tally]]:
    """For the pages of apps that cannot import this one: its present version, and earlier ones that fail."""
    return [row for row in watched_standings(system) if row[0].is_present or row[1].key == "failing"]


@register.inclusion_tag("compliance/standing.html")
def script_standing(script: ScriptVersion) -> dict[str, Any]:
    """Only what its own state does not already say."""
    standing = standing_of(of_script(script)) if script.status == ScriptVersion.Status.LIVE else None
    return {"standing": standing if standing and standing.key != "approved" else None}
