from collections.abc import Iterable
from datetime import date
from hashlib import sha256

from clinic.actions.ledger import append_to_ledger
from clinic.actions.releases import release_words
from clinic.auth.permissions import acting, require
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import clinic_today
from compliance.actions.reports import file_report
from compliance.evidence.letters import LetterDraft, letter_csv, letter_html
from compliance.gate.agent_versions import AgentVersion
from compliance.models import Letter, Report
from evals.actions.systems import refuse_ours


def file_letter(
    *, agent_version: AgentVersion, retest_on: date, release: Iterable[str] = (), by: Person
) -> Letter:
    """`release` has the digests of the examples and ids that the officer has just ticked."""
    require(by, Role.COMPLIANCE)
    system = agent_version.system
    refuse_ours(system)
    if retest_on < clinic_today():
        raise Refused("The retest cannot be in the past.")
    release_words(digests=release, by=by)
    draft = LetterDraft(agent_version)
    if not draft.items:
        raise Refused("No fault has been found in this version, so there is nothing to write about.")
    # Before the transaction, since a year of calls takes seconds to list.
    html = letter_html(draft, retest_on, by)
    csv = letter_csv(draft, retest_on)
    with acting(by, Role.COMPLIANCE):
        title = f"Letter to the vendor: version {agent_version.label or 'not named'}"
        report = file_report(system=system, kind=Report.Kind.LETTER, title=title, html=html)
        letter = Letter.objects.create(
            system=system,
            version_label=agent_version.label,
            retest_on=retest_on,
            filed_by=by,
            report=report,
            csv=csv,
        )
        facts = {
            "system": system.slug,
            "version": agent_version.label,
            "retest_on": retest_on.isoformat(),
            "report": report.pk,
            "csv_sha256": sha256(csv.encode()).hexdigest(),
            "by": by.name,
        }
        append_to_ledger(kind="letter", subject=letter.pk, facts=facts)
        return letter
