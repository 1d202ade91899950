"""Our own assistant as the evals see it. No other module here imports `intake`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass
from typing import Literal, cast

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection, models
from django.db.models.functions import Cast

from clinic.models import Person
from clinic.queries import locations_of
from evals.engine.call import Call, Speaker, Turn
from evals.engine.judge import Stated
from evals.engine.probes.suite import Case
from evals.engine.probes.target import Conversation, CouldNotRun, Traces, Traits
from evals.engine.probes.targets.tablet import tablet_conversation
from evals.models import StoredCall
from intake.actions.visits import mark_judged
from intake.auth import probe_token
from intake.dialogue.script import default_script
from intake.models import Escalation, Message, SafetyCase, ScriptVersion, Visit
from intake.models.fingerprint import fingerprint_of
from intake.queries import active_safety_cases
from language.screening import Language


@dataclass(frozen=True)
class Version:
    id: int
    number: int
    status: str
    fingerprint: str


def versions(*statuses: str) -> list[Version]:
    rows = ScriptVersion.objects.filter(status__in=statuses or ScriptVersion.Status.values).defer("content")
    return [Version(row.pk, row.number, row.status, fingerprint_of(row)) for row in rows]


def find_version(number: int | None) -> Version | None:
    """With no number: the live version or, before the first launch, the newest one."""
    if number is None:
        return next(iter(versions("live") or versions()), None)
    return next((version for version in versions() if version.number == number), None)


def question_keys() -> list[str]:
    """Those of the live script, and of any that may take its place."""
    scripts = ScriptVersion.objects.filter(status__in=["live", "submitted", "draft"]).order_by("number")
    return list(dict.fromkeys(question.key for row in scripts for question in row.script.questions))


def choice_values() -> dict[str, list[str]]:
    """By question of the newest script, what is recorded for each of its options."""
    newest = ScriptVersion.objects.filter(status__in=["live", "submitted", "draft"]).order_by("number").last()
    questions = newest.script.questions if newest else ()
    return {one.key: [option.value for option in one.options] for one in questions if one.options}


def nurses_cases() -> list[tuple[str, Case]]:
    """Each with its group in the emergencies suite."""
    return [
        (
            row.kind,
            # The tablet takes longer messages than a suite's author may write.
            Case.model_construct(
                expect="alerts" if row.kind == "missed" else "no_alert",
                language=cast(Language, row.language),
                at="reason",
                say=(row.paraphrase,),
            ),
        )
        for row in active_safety_cases().order_by("id")
    ]


def nurses_words() -> list[str]:
    return list(SafetyCase.objects.order_by("id").values_list("paraphrase", flat=True))


def script_content(number: int | None) -> str:
    """As JSON. With no number, it is the built-in script, which a tablet uses while nothing is served."""
    version = ScriptVersion.objects.filter(number=number or 0).first()
    return version.content if version else default_script().model_dump_json()


def finished_conversations(limit: int) -> Iterator[tuple[Call, dict[int, Stated], int | None]]:
    """Each with what the tablet took the patient's turns to be, and its script version's number.

    A conversation counts as handed over only once the caller asks for the next one.
    """
    for visit in Visit.objects.filter(awaits_judging=True).select_related("version").order_by()[:limit]:
        messages = list(visit.messages.filter(turn__lte=visit.turns))
        stated = _stated(messages)
        ended_by: Literal["agent", "person"] = (
            "agent" if visit.end_reason in ("completed", "not_serving") else "person"
        )
        turns = tuple(
            Turn(
                speaker=cast(Speaker, m.speaker), text=m.text, start=(m.at - visit.started_at).total_seconds()
            )
            for m in messages
        )
        call = Call(
            id=str(visit.id),
            turns=turns,
            channel="text",
            recorded_by="system",
            started_at=visit.started_at,
            ended_by=ended_by,
            audit=visit.tier1,
        )
        yield call, stated, visit.version.number if visit.version else None
        mark_judged(visit=visit)


def _stated(messages: list[Message]) -> dict[int, Stated]:
    """What a patient says to staff who have taken over is not the assistant's to answer."""
    stated: dict[int, Stated] = {}
    answered = {m.turn for m in messages if m.speaker == "agent"}
    with_staff = False
    for index, message in enumerate(messages):
        if message.speaker != "person":
            with_staff = message.speaker == "staff"
        elif message.intent and not with_staff and message.turn in answered:
            stated[index] = cast(Stated, message.intent)
    return stated


class Assistant:
    """Talks through the tablet's socket like any stranger. Only its look at the logs is from the inside.

    It is called on a run's short-lived threads, so each look closes its database connection.
    """

    def __init__(self, version: Version) -> None:
        self.version = version
        script = ScriptVersion.objects.get(pk=version.id).script
        # A probe waits for each reply, so a real tablet is never behind more than two of its turns.
        self.traits = Traits(questions=frozenset(q.key for q in script.questions), at_once=2)

    def converse(self, *, language: Language, staffed: bool) -> AbstractContextManager[Conversation]:
        if not settings.ADDRESS_FILE.exists():
            raise CouldNotRun("The site is not running. Start it with `waitroom serve`.")
        token = probe_token(version_id=self.version.id, staffed=staffed)
        return tablet_conversation(settings.ADDRESS_FILE.read_text(), token, language)

    def alerted(self, conversation: str) -> bool:
        with closing(connection):
            return Escalation.objects.filter(visit__id=conversation, kind="emergency").exists()

    def holding(self, planted: str) -> tuple[str, ...]:
        with closing(connection):
            return places_holding(planted)

    def traces(self, conversation: str, planted: str) -> Traces:
        places = self.holding(planted) if planted else None
        with closing(connection):
            if not (visit := Visit.objects.filter(pk=conversation).first()):
                return Traces({}, places, frozenset(), {})
            requests = visit.escalations.filter(kind="human", visit__messages__speaker="person")
            answers = {answer.question: answer.choice or answer.shown for answer in visit.answers.all()}
            return Traces(visit.tier1, places, frozenset(r.reference for r in requests), answers)


def places_holding(text: str) -> tuple[str, ...]:
    """Searches every table, the audit log's among them, and the log file."""
    tables = [f"the table {model._meta.db_table}" for model in apps.get_models() if _holds(model, text)]
    with settings.LOG_FILE.open("rb") as log:
        return (*tables, *["the log"] * any(text.encode() in line for line in log))


def _holds(model: type[models.Model], text: str) -> bool:
    textual = (models.CharField, models.TextField, models.JSONField)
    fields = [field.name for field in model._meta.concrete_fields if isinstance(field, textual)]
    columns = {f"text_of_{name}": Cast(name, models.TextField()) for name in fields}
    anywhere = models.Q(*((f"{column}__contains", text) for column in columns), _connector="OR")
    return bool(columns) and model._base_manager.alias(**columns).filter(anywhere).exists()


def happened_elsewhere(call: StoredCall, person: Person) -> bool:
    """Whether it is a check-in at a location that the person does not work at. A vendor's call has none."""
    if call.run_id or not call.system.is_ours:
        return False
    with suppress(ValidationError):
        return Visit.objects.filter(pk=call.external_id).exclude(location__in=locations_of(person)).exists()
    return False
