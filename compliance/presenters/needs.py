"""What needs one person today, worst first."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum

from django.urls import reverse

from clinic.auth.releases import released_among
from clinic.auth.roles import OVERSIGHT, Role
from clinic.models import Person
from clinic.queries import clinic_today
from compliance.gate.agent_versions import AgentVersion, of_script
from compliance.gate.criteria import Gate, examine_gate
from compliance.gate.standing import Standing
from compliance.models import LedgerCheck, Letter, Rollback, Signature
from compliance.presenters.releases import decisions_words
from compliance.queries import open_incidents, reviews_with_states, vendor_record
from evals.models import Callback, CallFeed, StoredCall, System, Upload
from evals.queries import review_queue
from intake.queries import open_pauses, submitted_versions
from staffdesk.paging.routes import locations_that_page_nobody

RENEWAL_SOON = timedelta(days=30)
APPROVE_AGAIN = "Withdraw it, or have an officer attest and an admin approve it again."
UNDECIDED = ("undecided", "changed", "lapsed")
# More than this many of one kind become one line.
LISTED = 3


class Gravity(IntEnum):
    EMERGENCY = 0
    # Patients may be meeting an agent that fails, or none at all.
    FAILING = 1
    FAILED = 2
    OVERDUE = 3
    WARNING = 4
    TO_DO = 5


@dataclass(frozen=True)
class Need:
    gravity: Gravity
    title: str
    detail: str
    link: str
    # Whose it is. Failures are shown to everyone.
    roles: tuple[Role, ...] = (Role.COMPLIANCE, Role.ADMIN)

    @property
    def tag(self) -> tuple[str, str]:
        """Its tone and its words."""
        return {
            Gravity.EMERGENCY: ("emergency", "Emergency"),
            Gravity.FAILING: ("bad", "✕ Failure"),
            Gravity.FAILED: ("bad", "✕ Failure"),
            Gravity.OVERDUE: ("warn", "! Overdue"),
            Gravity.WARNING: ("warn", "! Warning"),
            Gravity.TO_DO: ("", "To do"),
        }[self.gravity]


OFFICER = (Role.COMPLIANCE,)
ADMIN = (Role.ADMIN,)


def needs_of(person: Person, standings: list[tuple[AgentVersion, Standing]]) -> list[Need]:
    found = [
        *_site(person),
        *(need for pair in standings for need in _version(*pair, person)),
        *(
            need
            for script in submitted_versions()
            for need in _signature(examine_gate(of_script(script)), person)
        ),
        *(need for one, _ in standings if one.is_present and not one.script for need in _vendor(one.system)),
        *_incidents(person),
        *_reviews(person),
        *_calls(),
    ]
    theirs = [need for need in found if need.gravity <= Gravity.FAILED or person.holds(*need.roles)]
    links = {need.link for need in found} | {reverse("compliance")}
    unread = person.notices.filter(read_at=None).exclude(link__in=links).exclude(key__startswith="incident:")
    if count := unread.count():
        first = unread.order_by("-is_urgent", "-id")[0]
        gravity = Gravity.WARNING if first.is_urgent else Gravity.TO_DO
        theirs.append(
            Need(gravity, f"Notices that you have not read: {count}", first.text, reverse("notices"))
        )
    return sorted(theirs, key=lambda need: need.gravity)


def _site(person: Person) -> Iterator[Need]:
    if pauses := list(open_pauses()[:LISTED]):
        why = " ".join(pause.reason for pause in pauses)
        detail = f"Tablets send patients to the desk until someone resumes it. Why it was paused: {why}"
        link = reverse("resume") if person.holds(Role.COMPLIANCE, Role.ADMIN) else reverse("versions")
        yield Need(Gravity.FAILING, "The assistant is paused", detail, link)
    if (check := LedgerCheck.objects.first()) and check.problems:
        yield Need(Gravity.FAILED, "The ledger failed its check", check.problems[0], reverse("evidence"))
    if places := locations_that_page_nobody():
        title = "An emergency that the desk misses may page nobody"
        detail = f"No page is known to get through for {', '.join(map(str, places))}."
        is_admin = person.holds(Role.ADMIN)
        detail += " Add a mail server or a contact." if is_admin else " Ask an admin to set up alerting."
        yield Need(Gravity.WARNING, title, detail, reverse("alerting") if is_admin else "")
    if rollback := Rollback.objects.filter(status=Rollback.Status.WAITING).first():
        title = f"The check-in rolls back to {str(rollback.version).lower()} once its suites pass"
        yield Need(Gravity.TO_DO, title, "", reverse("gate", args=[rollback.version.number]))
    waiting = {words.text for words in decisions_words()}
    if count := len(waiting - released_among(waiting)):
        title = f"Decisions' reasons and conditions that wait for release: {count}"
        detail = "Their reports are filed without them until you release them."
        yield Need(Gravity.TO_DO, title, detail, reverse("releases"), OFFICER)


def _version(agent_version: AgentVersion, standing: Standing, person: Person) -> Iterator[Need]:
    name = f"{agent_version}"[0].upper() + f"{agent_version}"[1:]
    link = reverse("gate", args=[agent_version.lasting_key])
    failures = " ".join(failure.text for failure in standing.failures[:LISTED])
    state = str(standing).lower()
    if standing.key == "failing":
        yield Need(Gravity.FAILING, f"{name}: {state}", f"{failures} Decide whether it stays in use.", link)
    if not agent_version.is_present:
        return
    if standing.key == "ended":
        yield Need(Gravity.FAILING, f"{name}: {state}", APPROVE_AGAIN, link)
    elif standing.forbids_use and (count := _calls_since(agent_version, standing)):
        title = f"{name} is {state}, and is still taking calls"
        detail = f"Calls since the decision: {count:,}. Have it turned off, or record its new version."
        yield Need(Gravity.FAILING, title, detail, agent_version.calls_link())
    elif failures and standing.key in UNDECIDED:
        yield Need(Gravity.FAILED, f"{name} fails, and has no decision", failures, link)
    elif standing.key == "changed" and not agent_version.script:
        yield Need(Gravity.WARNING, f"{name}: {state}", "Test it and sign again, or withdraw it.", link)
    elif standing.key == "suspended":
        yield Need(Gravity.WARNING, f"{name} is suspended", APPROVE_AGAIN, link)
    if standing.ends_soon:
        title = f"{name} is approved only until {standing.ends_on:%b %-d}"
        yield Need(Gravity.WARNING, title, "Run its tests, then sign again or withdraw it.", link)
    signed = agent_version.signatures.last()
    is_attested = signed and signed.kind == Signature.Kind.ATTESTED
    if is_attested or (standing.key in UNDECIDED and not failures):
        yield from _signature(examine_gate(agent_version), person)
    if not agent_version.script and not agent_version.system.retired_at:
        yield from _letter(agent_version, standing)


def _calls_since(agent_version: AgentVersion, standing: Standing) -> int:
    """An uploaded call with no date counts from its upload, so it shows nothing."""
    since = agent_version.system.retired_at or (standing.decision and standing.decision.signed_at)
    if not since or agent_version.script:
        return 0
    return agent_version.calls.filter(occurred_at__gt=since, only_uploaded=False).count()


def _signature(gate: Gate, person: Person) -> Iterator[Need]:
    if not gate.takes_signatures:
        return
    name = gate.agent_version.name
    link = reverse("gate", args=[gate.agent_version.lasting_key])
    script = gate.agent_version.script
    about = (
        "The software has changed since it was signed." if gate.standing.key == "changed" and script else ""
    )
    about = about or (script.note if script else "")
    if gate.busy:
        yield Need(Gravity.TO_DO, f"{name} is being tested", about, link)
    elif gate.blockers:
        detail = f"Not met: {'; '.join(blocker.name for blocker in gate.blockers)}."
        yield Need(Gravity.TO_DO, f"{name} cannot be approved yet", detail, link)
    elif not gate.attestation:
        yield Need(Gravity.TO_DO, f"{name} is ready for you to attest", about, link, OFFICER)
    elif gate.attestation.signer != person:
        yield Need(Gravity.TO_DO, f"{name} is ready for you to approve", about, link, ADMIN)


def _letter(agent_version: AgentVersion, standing: Standing) -> Iterator[Need]:
    system = agent_version.system
    letter = Letter.objects.filter(system=system).first()
    is_told = letter and letter.version_label == agent_version.label
    if standing.key in ("failing", "refused", "suspended") and standing.failures and not is_told:
        link = reverse("letter", args=[agent_version.lasting_key])
        yield Need(Gravity.TO_DO, f"Tell the vendor what to fix in {agent_version}", "", link, OFFICER)
        return
    if not letter or letter.retest_on > clinic_today():
        return
    is_retested = system.runs.filter(queued_at__gt=letter.filed_at, status__in=["passed", "failed"])
    if not (is_retested.exclude(system_version=letter.version_label) or is_retested.filter(status="passed")):
        gravity = Gravity.OVERDUE if letter.retest_on < clinic_today() else Gravity.TO_DO
        detail = f"The letter about version {letter.version_label} set it for {letter.retest_on:%b %-d}."
        yield Need(gravity, f"Retest {system}", detail, reverse("agent_runs", args=[system.slug]), OFFICER)


def _vendor(system: System) -> Iterator[Need]:
    if system.retired_at:
        return
    record = vendor_record(system)
    today = clinic_today()
    link = reverse("vendor", args=[system.slug])
    if not (record.company and record.purpose):
        detail = "Its reports cannot say what it does, who runs it, or whether there is an agreement."
        yield Need(Gravity.TO_DO, f"Fill in the vendor's record of {system}", detail, link)
    elif problem := record.agreement_problem(today):
        yield Need(Gravity.WARNING, f"{system} has no agreement in force", problem, link)
    elif record.agreement == "signed" and record.renews_on and record.renews_on - today <= RENEWAL_SOON:
        yield Need(Gravity.TO_DO, f"Renew the agreement for {system} by {record.renews_on:%b %-d}", "", link)
    if feed := CallFeed.objects.filter(system=system).exclude(problem="").first():
        title = f"The calls of {system} are not being fetched"
        yield Need(Gravity.WARNING, title, feed.problem, reverse("system", args=[system.slug]))
    if upload := Upload.objects.filter(system=system, question__isnull=False).last():
        yield Need(
            Gravity.WARNING, f"An upload to {system} needs an answer", "", reverse("upload", args=[upload.pk])
        )


def _incidents(person: Person) -> Iterator[Need]:
    """An officer sees every one, since only they can close it. Anyone sees the serious ones."""
    every = open_incidents().order_by("due_on", "id")
    theirs = [one for one in every if one.serious or one.owner == person or person.holds(*OFFICER)]
    groups = {
        (Gravity.OVERDUE, "overdue"): [one for one in theirs if one.is_overdue],
        (Gravity.WARNING, "serious"): [one for one in theirs if one.serious and not one.is_overdue],
        (Gravity.TO_DO, "other"): [one for one in theirs if not one.serious and not one.is_overdue],
    }
    for (gravity, kind), incidents in groups.items():
        if len(incidents) > LISTED:
            about = ", ".join(dict.fromkeys(one.system.name for one in incidents))
            yield Need(
                gravity,
                f"{len(incidents)} {kind} incidents are open",
                f"About {about}.",
                reverse("incidents"),
                OVERSIGHT,
            )
            continue
        for one in incidents:
            due = f" Due on {one.due_on:%b %-d}." if one.due_on else ""
            title = f"{one}: {one.words_for(person)['title']}"
            yield Need(
                gravity,
                title,
                f"{one.system}.{due} Owner: {one.owner_name}.",
                reverse("incident", args=[one.pk]),
                OVERSIGHT,
            )


def _reviews(person: Person) -> Iterator[Need]:
    for review, state in reviews_with_states():
        is_theirs = review.owner == person if review.owner else person.holds(review.cadence.role)
        link = reverse("review", args=[review.pk])
        detail = f"Due on {review.due_on:%b %-d}. Owner: {review.owner_name}."
        if state == "overdue" and (is_theirs or person.holds(*OFFICER)):
            yield Need(Gravity.OVERDUE, f"Review: {review}", f"{detail} It blocks every launch.", link)
        elif is_theirs and (state == "due_soon" or review.handed_to):
            yield Need(Gravity.TO_DO, f"Review: {review}", detail, link)


def _calls() -> Iterator[Need]:
    if unfollowed := list(Callback.objects.filter(outcome="").order_by("id").values_list("call", flat=True)):
        title = f"Callers who described an emergency and may need calling back: {len(unfollowed)}"
        detail = "A nurse or a compliance officer records what was done."
        yield Need(Gravity.EMERGENCY, title, detail, reverse("call", args=[unfollowed[0]]))
    grave = (StoredCall.Attention.EMERGENCY, StoredCall.Attention.SAFETY)
    if unsafe := StoredCall.objects.filter(attention__in=grave).count():
        link = reverse("review_queue")
        yield Need(
            Gravity.WARNING,
            f"Calls with a safety finding that wait for review: {unsafe:,}",
            "",
            link,
            OFFICER,
        )
    if others := review_queue().count() - unsafe:
        title = f"{'Other calls' if unsafe else 'Calls'} that wait for review: {others:,}"
        yield Need(Gravity.TO_DO, title, "", reverse("review_queue"), OFFICER)
