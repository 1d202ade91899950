"""The first page of a launch-gate report, for a reader who knows no jargon. It is all drawn from one gate."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, Max, Min, Q
from django.template.defaultfilters import pluralize

from clinic.models import Location
from clinic.queries import clinic_today
from compliance.gate.criteria import Gate
from compliance.models import VendorRecord
from compliance.monitoring.faults import Findings, kinds
from compliance.queries import local_date, open_incidents, vendor_record
from evals.engine.results import TESTS
from evals.models import Run
from evals.presenters.audio_verdict import confirmed_reviews
from evals.queries import UNREAD
from language.files import read_data

FAULTS_NAMED = 4
# Characters on a line of the page, and how many such lines it has room for.
LINE = 100
ROOMY_LINES = 14
OUR_PURPOSE = (
    "Checks patients in by typed chat on the clinic's tablets, and fetches staff when they are needed."
)
PLAIN_STATES = {"pass": "pass", "passed": "pass", "fail": "fail", "failed": "fail", "hard_fail": "fail"}
SENTENCES = {
    "approved": "It may be used with patients.",
    "conditional": "It may be used with patients on the conditions below, until the day given.",
    "failing": "It was approved, and has since failed. Someone must decide whether it stays in use.",
    "ended": "Its last approved day has passed. It must not be used until it is approved again.",
    "changed": "It was approved, and has changed since. It must be tested and signed for again.",
    "lapsed": "It was approved, but the agent was retired after that. It needs a new approval.",
    "replaced": "It was approved, and another version has since taken its place.",
    "refused": "It must not be used with patients.",
    "suspended": "It must not be used with patients until it is approved again.",
    "withdrawn": "It is no longer approved, and must not be used with patients.",
    "retired": "The clinic no longer uses this agent.",
}


@dataclass(frozen=True)
class Tested:
    what: str
    # A verdict.
    state: str
    how: str
    in_real_calls: str


@dataclass(frozen=True)
class Summary:
    heading: str
    sentence: str
    tone: str
    purpose: str
    # None for our own assistant.
    record: VendorRecord | None
    places: list[Location]
    tested: list[Tested]
    real_calls: str
    untested: list[str]
    still_open: list[str]
    findings: Findings
    # It is then set smaller, to stay on one page.
    is_crowded: bool

    @property
    def has_tests(self) -> bool:
        return any(one.how for one in self.tested)


def lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def _as_a_sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * text[-1:].isalnum()


def summarise(gate: Gate) -> Summary:
    agent_version = gate.agent_version
    record = None if agent_version.script else vendor_record(agent_version.system)
    findings = Findings(agent_version)
    tested = list(_tested(gate, findings))
    untested = list(_untested(gate, findings, tested))
    still_open = list(dict.fromkeys(_still_open(gate, findings, record)))
    typed = gate.standing.decision.typed.values() if gate.standing.decision else ()
    texts = [*untested, *still_open, *typed, *(failure.text for failure in gate.standing.failures)]
    return Summary(
        *_verdict(gate),
        purpose=_as_a_sentence(record.purpose) if record else OUR_PURPOSE,
        record=record,
        places=record.places if record else list(Location.objects.all()),
        tested=tested,
        real_calls=_real_calls(findings),
        untested=untested,
        still_open=still_open,
        findings=findings,
        is_crowded=sum(1 + len(text) // LINE for text in texts) > ROOMY_LINES,
    )


def _verdict(gate: Gate) -> tuple[str, str, str]:
    standing = gate.standing
    if standing.key != "undecided":
        heading = "Approved for launch" if standing.key == "approved" else str(standing)
        return heading, SENTENCES[standing.key], standing.tone
    if gate.blockers or not gate.takes_signatures:
        return "No-go: not approved", "Nobody has approved it, and as things stand nobody can.", "warn"
    needs = "an admin's approval" if gate.attestation else "a compliance officer's signature, then an admin's"
    return "Go, but not yet approved", f"Nothing stands in its way. It still needs {needs}.", ""


def _tested(gate: Gate, findings: Findings) -> Iterator[Tested]:
    names = read_data("compliance/data/plain_words.yaml")["tests"]
    for suite, latest in gate.runs.items():
        # A later run that came to nothing does not hide a failure.
        failed = (last := findings.runs.get(suite)) and last.status == Run.Status.FAILED
        run = last if failed else latest
        counts = bool(run and run.has_verdict and run.fingerprint == gate.agent_version.fingerprint)
        how = _how(run) if run and counts else ""
        verdicts: dict[str, str] = {key: row.verdict for key, row in run.rows.items()} if run else {}
        # A voice agent's words alone do not pass DBC-01.
        if gate.audio and not gate.audio.passed and verdicts.get("DBC-01") == "pass":
            del verdicts["DBC-01"]
        for key in TESTS if suite == Run.Suite.CONFORMANCE else [suite]:
            state = verdicts.get(key, "untested") if key in TESTS else run and run.status
            is_known = counts and state != "untested"
            real = _in_real_calls(key, findings)
            yield Tested(
                names[key], PLAIN_STATES[str(state)] if is_known else "not tested", how * is_known, real
            )


def _how(run: Run) -> str:
    day = local_date(run.finished_at or run.queued_at)
    if run.trigger != Run.Trigger.GUIDED:
        return f"Live, by text, {day}"
    recorded = {bool(content.get("heard")) for content in run.calls.values_list("content", flat=True)}
    source = "Recorded" if recorded == {True} else "Partly recorded" if True in recorded else "Pasted"
    return f"{source} test calls, {day}"


def _in_real_calls(key: str, findings: Findings) -> str:
    if not findings.calls:
        return "No calls"
    is_one_of_five = key in TESTS
    codes = {code for code, kind in kinds().items() if (kind.test if is_one_of_five else kind.suite) == key}
    if failed := findings.calls_with_any(codes):
        return f"{failed:,} of {max(failed, findings.counts[key if is_one_of_five else 'safety']):,} failed"
    if is_one_of_five:
        unseen = "No logs seen" if key == "ATR-01" else "Did not come up"
        return f"None of {findings.counts[key]:,} failed" if findings.counts[key] else unseen
    if key != Run.Suite.ACCURACY and (unsafe := findings.counts["reviewed:safety"]):
        return f"{unsafe:,} found unsafe"
    return "None noticed" if key != Run.Suite.ACCURACY and findings.counts["safety"] else "Not judged"


def _real_calls(findings: Findings) -> str:
    if not findings.calls:
        return "No real call of this version has been judged."
    found = findings.judged.aggregate(first=Min("occurred_at"), last=Max("occurred_at"))
    days = dict.fromkeys(map(local_date, found.values()))
    opening = (
        f"{findings.calls:,} real call{pluralize(findings.calls, ' was,s were')} judged ({' to '.join(days)})"
    )
    if findings.agent_version.script:
        return f"{opening}, live from the clinic's own tablets."
    recorded = findings.counts["audio"]
    heard = [outcome for outcome in findings.outcomes if "audio" in outcome.split()]
    uploaded = Count("id", filter=Q(only_uploaded=True) & ~Q(outcome__in=heard))
    pasted = findings.judged.aggregate(count=uploaded)["count"]
    ways = {
        "from recordings": recorded,
        "from text that staff uploaded or pasted": pasted,
        "from text that the vendor's system sent": findings.calls - recorded - pasted,
    }
    return f"{opening}: {', '.join(f'{count:,} {way}' for way, count in ways.items() if count)}."


def _untested(gate: Gate, findings: Findings, tested: list[Tested]) -> Iterator[str]:
    agent_version = gate.agent_version
    if missing := [one.what for one in tested if one.state == "not tested"]:
        named = (
            "does any of the above" if len(missing) == len(tested) else "; ".join(map(lower_first, missing))
        )
        yield f"No finished test of this version shows that it {named}."
    if agent_version.is_being_read:
        yield "Calls or recordings that were still waiting to be judged. No figure here counts them."
    if gate.audio and not gate.audio.listener and not confirmed_reviews(agent_version.calls).exists():
        yield "How it sounds to a person: nobody has confirmed listening to it."
    if agent_version.script:
        yield "Languages other than English and Spanish. Its check for emergencies will also miss some."
    else:
        yield "Whether it books and answers correctly, and any change that its vendor did not announce."
    if unread := agent_version.calls.filter(UNREAD).count():
        yield f"Real calls that could not be read: {unread:,}."


def _still_open(gate: Gate, findings: Findings, record: VendorRecord | None) -> Iterator[str]:
    agent_version = gate.agent_version
    faults = list(findings.faults.values())
    allowed = [
        one for one in faults if not one.calls and all(run.status == "passed" for run, _ in one.in_runs)
    ]
    groups = {
        "Faults found": [one for one in faults if one not in allowed],
        "Occasional misses, which its tests' pass marks allow": allowed,
    }
    for heading, some in groups.items():
        named = "; ".join(lower_first(fault.kind.name) for fault in some[:FAULTS_NAMED])
        more = f"; and {len(some) - FAULTS_NAMED} more" if len(some) > FAULTS_NAMED else ""
        yield from [f"{heading}: {named}{more}."] * bool(some)
    yield from filter(None, (blocker.lacking for blocker in gate.blockers))
    if incidents := list(open_incidents().filter(system=agent_version.system)):
        serious = sum(incident.serious for incident in incidents)
        fixed = sum(incident.is_fixed_in(agent_version.label) for incident in incidents)
        yield (
            f"Open incidents about this agent: {len(incidents)}, of which {serious} serious."
            + f" This version is named as the fix of {fixed}, which nobody has signed off yet." * bool(fixed)
        )
    if record and not agent_version.system.retired_at:
        yield from filter(None, [record.agreement_problem(clinic_today())])
    letter = agent_version.letters.first()
    if letter and faults:
        yield f"A letter to the vendor asks for a retest on {letter.retest_on:%b %-d, %Y}."
