"""The session of one tablet socket: it turns each frame into actions, and rows into frames."""

from dataclasses import replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from clinic.models import Tablet
from clinic.realtime.priority_pool import Job, Priority, PriorityPool
from intake.actions.flag_questions import take_reply
from intake.actions.help_buttons import find_press, note_press, raise_late_help, visit_to_rejoin
from intake.actions.turns import advance, lock_visit
from intake.actions.visits import begin_visit, clear_screen, keep_on_screen, resume_visit, secret_of_press
from intake.auth import Caller, still_allowed
from intake.dialogue import events
from intake.dialogue.effects import ScreenContext
from intake.dialogue.screening import screen_entry
from intake.dialogue.script import default_script
from intake.dialogue.state import Entry, State
from intake.dialogue.step import screen_context
from intake.models import Message, Visit
from intake.models.sql import read_visit, turn_that_took
from intake.queries import is_waiting_for_help
from intake.tablet import inbound
from intake.tablet.outbound import (
    Frame,
    as_one_frame,
    error_frame,
    reference_frame,
    turn_frame,
    turn_frames,
    wordless_frame,
)
from language.screening import Screening

SCREEN_POOL = PriorityPool("screen", threads=1)


class Revoked(Exception):
    """The tablet's pairing has ended."""


def _may_be_someone_else(visit: Visit) -> bool:
    """The next patient's name must not go on an emergency that was pressed on the welcome screen."""
    return bool(visit.state.get("began_with_emergency") and visit.version_id and not visit.taken_over_by_id)


class TabletSession:
    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.visit_id: UUID | None = None
        self.language = "en"
        self.script = default_script()
        self.sent_turn = 0
        self.prompt_id: str | None = None
        # The socket closed while its frames waited. Someone else may be at the tablet by now.
        self.left_behind = False
        # Whether this patient has been given a Reference ID. A silent alert gives none.
        self.alerted = False
        self.safety_pending = False
        # How to screen the next message. While it is None, typed text is dropped unread.
        self.screen_context: ScreenContext | None = None

    def handle(self, frame: inbound.Frame, screening: Screening | None) -> list[Frame]:
        if isinstance(frame, inbound.PingFrame):
            return [*self._ping(), {"type": "pong"}]
        before = dict(vars(self))
        try:
            with transaction.atomic():
                return self._answer(frame, screening, self._current_visit(lock=True))
        except Exception:
            vars(self).update(before)
            raise

    def label(self, key: str) -> str:
        """It needs no database."""
        return self.script.label(key, self.language)

    def catch_up(self) -> list[Frame]:
        """Whatever happened to the visit since the last frame, such as staff saying that they are coming."""
        return self._news_of(self._current_visit(lock=False))

    def _ping(self) -> list[Frame]:
        if visit := self._current_visit(lock=False):
            keep_on_screen(visit=visit)
        return self._news_of(visit)

    def _news_of(self, visit: Visit | None) -> list[Frame]:
        if visit:
            return self._new_frames(visit)
        return self._reset() if self.visit_id else []

    def _current_visit(self, *, lock: bool) -> Visit | None:
        """Raises Revoked if the caller is no longer allowed."""
        tablet = self.caller if isinstance(self.caller, Tablet) else None
        visit = read_visit(self.visit_id, lock=lock, if_paired=tablet) if self.visit_id else None
        found_paired = tablet and visit
        if not found_paired and not still_allowed(self.caller):
            raise Revoked
        return visit if visit and visit.on_screen_until else None

    def _answer(self, frame: inbound.Frame, screening: Screening | None, visit: Visit | None) -> list[Frame]:
        match frame:
            case inbound.ResumeFrame():
                return self._resume(frame.secret)
            case inbound.LeaveFrame():
                if visit:
                    clear_screen(visit=visit, reason=frame.reason)
                return self._reset()
            case inbound.LateHelpFrame():
                if isinstance(self.caller, Tablet):
                    raise_late_help(
                        tablet=self.caller,
                        id=frame.id,
                        visit_id=frame.visit,
                        kind=frame.kind,
                        interpreter=frame.interpreter or "",
                    )
                return [{"visit": None} | frame.model_dump(mode="json", exclude_unset=True)]
            case inbound.HelpFrame():
                replies = self._press(frame, visit)
                replies[-1]["press"] = str(frame.id)
                return replies
            case _ if self.left_behind and (frame.type == "start" or not visit):
                return []
            case inbound.StatusFrame():
                return [{"type": "status", "waiting": bool(visit and is_waiting_for_help(visit.id))}]
            case inbound.StartFrame() | inbound.LanguageFrame() if frame.type == "start" or not visit:
                frames = self._begin(frame.language, events.Start(), instead_of=visit)
                return self._if_lacking(frame.language) + frames
        if not visit:
            error = error_frame(
                "out_of_order", 'No visit had begun, so this was dropped. Send "start" first.'
            )
            return [error, *self._begin("en", events.Start())]
        return self._continue(frame, screening, visit)

    def _continue(self, frame: inbound.Frame, screening: Screening | None, visit: Visit) -> list[Frame]:
        match frame:
            case inbound.AcknowledgeFrame() if visit.state["acknowledged"]:
                error = error_frame("out_of_order", "The disclosure was already acknowledged.")
                return [error, *self._turn(visit, events.Resume())]
            case inbound.AcknowledgeFrame() if _may_be_someone_else(visit):
                (disclosure,) = self._begin(visit.language, events.Start(), instead_of=visit)
                (question,) = self._turn(lock_visit(Visit(pk=self.visit_id)), events.Acknowledge())
                return [as_one_frame(disclosure, question)]
            case inbound.AcknowledgeFrame():
                return self._turn(visit, events.Acknowledge())
            case inbound.SayFrame():
                return self._say(frame, screening, visit)
            case inbound.LanguageFrame():
                frames = self._turn(visit, events.SwitchLanguage(frame.language))
                return self._if_lacking(frame.language) + frames
        return self._turn(visit, events.Back())

    def _if_lacking(self, language: str) -> list[Frame]:
        known = self.script.languages
        message = f'The "language" of this frame is not in the script. Use one of {", ".join(known)}.'
        return [] if language in known else [error_frame("unknown_language", message)]

    def _press(self, frame: inbound.HelpFrame, visit: Visit | None) -> list[Frame]:
        tablet = self.caller if isinstance(self.caller, Tablet) else None
        earlier = find_press(tablet, frame.id) if tablet else None
        secret: Frame = {}
        event = events.Help(frame.kind, interpreter=(frame.kind == "human" and frame.interpreter) or "")
        if tablet and not visit and (visit := visit_to_rejoin(tablet, earlier)):
            self.visit_id = visit.id
            self.sent_turn = earlier.turn - 1 if earlier else visit.turns
            secret = {"secret": secret_of_press(visit)}
        if earlier and not (visit and visit.id == earlier.visit_id):
            return [reference_frame(earlier)]
        if not visit:
            frames = self._begin(frame.language, event)
        elif earlier:
            frames = self._new_frames(visit) or turn_frames(visit, after=earlier.turn - 1, until=earlier.turn)
        else:
            frames = self._turn(visit, event)
        if tablet and self.visit_id and not earlier:
            note_press(tablet=tablet, id=frame.id, visit_id=self.visit_id, turn=self.sent_turn)
        return [frames[0] | secret, *frames[1:]]

    def _say(self, frame: inbound.SayFrame, screening: Screening | None, visit: Visit) -> list[Frame]:
        if earlier := turn_that_took(visit, frame.id):
            # Another socket may have stored it, or a try whose commit was not confirmed.
            repeat = turn_frames(visit, after=earlier - 1, until=earlier) if earlier <= self.sent_turn else []
            return repeat + self._new_frames(visit)
        if screening is None:
            return self._turn(visit, events.EarlyText())
        stale = frame.prompt not in (None, visit.prompt.get("id"))
        is_reply = not (stale or visit.safety_answer_due or screening.emergency == "alert")
        said = events.Say(frame.entry, screening, stale, frame.prompt or "")
        messages = advance(visit=visit, event=said, client_id=frame.id)
        if visit.taken_over_by_id:
            visit = take_reply(visit=visit, client_id=frame.id if is_reply else None)
        return self._new_frames(visit, messages)

    def _begin(self, language: str, event: events.Event, instead_of: Visit | None = None) -> list[Frame]:
        if instead_of:
            clear_screen(visit=instead_of, reason="replaced")
        visit, secret = begin_visit(
            caller=self.caller, language=language, by_press=isinstance(event, events.Help)
        )
        self.visit_id = visit.id
        self.sent_turn = 0
        self.alerted = False
        return [frame | {"secret": secret} for frame in self._turn(lock_visit(visit), event)]

    def _resume(self, secret: str) -> list[Frame]:
        visit = resume_visit(caller=self.caller, secret=secret)
        if not visit:
            return self._reset()
        self.visit_id = visit.id
        self.sent_turn = 0
        return [{"type": "history", "turns": self._new_frames(visit)}]

    def _turn(self, visit: Visit, event: events.Event) -> list[Frame]:
        return self._new_frames(visit, advance(visit=visit, event=event)) or [wordless_frame(visit)]

    def _new_frames(self, visit: Visit, just_said: list[Message] | None = None) -> list[Frame]:
        if just_said and just_said[0].turn == visit.turns == self.sent_turn + 1:
            frames = [turn_frame(visit, visit.turns, just_said)]
        else:
            frames = turn_frames(visit, after=self.sent_turn) if visit.turns > self.sent_turn else []
        age_days = visit.age_in_days(timezone.localdate(timezone=visit.clinic.zone))
        self.sent_turn = visit.turns
        self.language = visit.language
        self.script = visit.script
        self.prompt_id = visit.prompt.get("id")
        self.safety_pending = visit.safety_answer_due is not None
        self.alerted |= any("reference" in frame for frame in frames)
        self.screen_context = screen_context(visit.script, State.model_validate(visit.state), age_days)
        if self.screen_context and visit.taken_over_by_id:
            # The message answers the staff member, not the question that the assistant left waiting.
            self.screen_context = replace(self.screen_context, question="other")
        return frames

    def _reset(self) -> list[Frame]:
        self.visit_id = None
        self.sent_turn = 0
        self.screen_context = None
        self.alerted = False
        return [{"type": "reset"}]


async def screen_in_thread(entry: Entry, context: ScreenContext, job: Job | None = None) -> Screening:
    return await SCREEN_POOL.run(partial(screen_entry, entry, context), job or Job(Priority.ROUTINE))
