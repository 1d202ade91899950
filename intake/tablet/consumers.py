"""The tablet's websocket. Frames are handled in order, but a call for help hurries those before it."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from time import monotonic
from traceback import extract_tb
from typing import Any
from uuid import UUID

from django.db import Error as DatabaseError

from clinic.actions.duty import note_tablets_alive
from clinic.exceptions import OUTAGE
from clinic.models import Tablet
from clinic.realtime.consumers import FAILED_TURNS, NO_LONGER_ALLOWED, REPLY_SECONDS, BaseConsumer
from clinic.realtime.database import queue_for_database
from clinic.realtime.priority_pool import Job, Priority
from clinic.views.tablets import TABLET_COOKIE
from intake.actions.help_buttons import late_screen_context, raise_late_words
from intake.actions.visits import await_reconnection
from intake.auth import Caller, caller_with_token, probe_with_token, still_allowed
from intake.dialogue.events import LateSay
from intake.tablet import inbound
from intake.tablet.outbound import Frame, error_frame, trouble_frames
from intake.tablet.ping_cache import PING_CACHE
from intake.tablet.session import Revoked, TabletSession, screen_in_thread
from intake.tablet.throttle import Throttle

logger = logging.getLogger(__name__)
NOTE_ALIVE_SECONDS = 30
# How long a call for help waits on a database that neither answers nor fails, before the patient is told.
PATIENCE_SECONDS = 10
RETRY_SECONDS = 0.5
# Beyond this the socket is not read, so a sender that never waits is held back.
LONGEST_BACKLOG = 64
ChannelMessage = dict[str, Any]
PREVIEW_COOKIE = "waitroom_preview"
UNAVAILABLE = error_frame("unavailable", "The database cannot be reached.")


@dataclass
class Arrival:
    """A frame that has not been answered yet."""

    text: str | None
    visit_id: UUID | None = None
    # Set if it came after the patient was told of a failure. It may repeat an answer that is still waiting,
    # and must not then answer the next question.
    prompt_id: str | None = None
    told: bool = False
    at: float = field(default_factory=monotonic)

    @cached_property
    def frame(self) -> inbound.Frame | inbound.BadFrame:
        try:
            return inbound.read_frame(self.text)
        except inbound.BadFrame as bad:
            return bad


class TabletConsumer(BaseConsumer):
    session: TabletSession | None = None
    throttle: Throttle
    next_noting = 0.0
    urgent_waiting = 0
    warning: asyncio.Task[None] | None = None
    closed = False
    # The patient has been told that a frame is waiting for the database.
    stuck = False

    def __init__(self, preview: bool = False) -> None:
        """A `preview` is an admin trying a script. Its own address keeps a paired browser's visits real."""
        super().__init__()
        self.preview = preview
        self.job = Job(Priority.PROMPT)
        # Frames and wake-ups, each with whether it is urgent.
        self.backlog: asyncio.Queue[tuple[ChannelMessage, bool]] = asyncio.Queue(LONGEST_BACKLOG)
        self.arrivals: deque[Arrival] = deque()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        working = asyncio.create_task(self._work_through_backlog())
        try:
            await super().__call__(scope, receive, send)
        finally:
            working.cancel()

    async def connect(self) -> None:
        caller = await self._in_database(self._identify)
        if not caller:
            return await self.close()
        self.session = TabletSession(caller)
        self.throttle = Throttle(self.session, self.job)
        if isinstance(caller, Tablet):
            await self.join(caller.group)
        await self.accept()
        await self._note_alive()

    def _identify(self) -> Caller | None:
        if self.preview:
            return probe_with_token(self.cookie(PREVIEW_COOKIE))
        scheme, _, token = self.header("authorization").partition(" ")
        return caller_with_token(token.strip() if scheme.lower() == "bearer" else self.cookie(TABLET_COOKIE))

    async def dispatch(self, message: ChannelMessage) -> None:
        if message["type"] in ("websocket.connect", "websocket.disconnect"):
            self.closed = message["type"] == "websocket.disconnect"
            # What a tablet sent just before it closed still counts.
            await self.backlog.join()
            return await super().dispatch(message)
        urgent = False
        if message["type"] == "websocket.receive" and (session := self.session):
            arrival = Arrival(
                message.get("text"), session.visit_id, session.prompt_id if self.stuck else None
            )
            if self.stuck:
                await self._tell(arrival)
                # Piled up, these would fill the backlog, and a press behind them would not be read.
                if isinstance(arrival.frame, inbound.PingFrame | inbound.StatusFrame):
                    return
            self.arrivals.append(arrival)
            if urgent := isinstance(arrival.frame, inbound.HelpFrame | inbound.LateHelpFrame):
                self.urgent_waiting += 1
                self._hurry()
        await self.backlog.put((message, urgent))

    async def _work_through_backlog(self) -> None:
        while True:
            message, urgent = await self.backlog.get()
            self.job.priority = Priority.URGENT if self.urgent_waiting else Priority.ROUTINE
            try:
                await super().dispatch(message)
            except Exception:
                logger.exception("A socket could not handle a message.")
            self.urgent_waiting -= urgent
            if self.warning and not self.urgent_waiting:
                self.warning.cancel()
                self.warning = None
            self.backlog.task_done()

    def _hurry(self) -> None:
        self.job.hurry()
        self.warning = self.warning or asyncio.create_task(self._warn_if_kept_waiting())

    async def send_frame(self, frame: Frame) -> None:
        self.throttle.note_sent(frame)
        await super().send_frame(frame)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (session := self.session):
            return
        try:
            frame = self.arrivals[0].frame
            if isinstance(frame, inbound.BadFrame):
                await self.send_frame(error_frame(frame.code, str(frame)))
            elif replies := await self.throttle.replies_instead(frame, piled_up=len(self.arrivals) > 1):
                for reply in replies:
                    await self.send_frame(reply)
            else:
                await self._handle(session, frame)
        finally:
            self.arrivals.popleft()
            self.stuck &= bool(self.arrivals)

    async def _handle(self, session: TabletSession, frame: inbound.Frame) -> None:
        if isinstance(frame, inbound.PingFrame) and PING_CACHE.nothing_new_for(session):
            # The cache also notes that the tablet is alive.
            self.next_noting = monotonic() + NOTE_ALIVE_SECONDS
            return await self.send_frame({"type": "pong"})
        if isinstance(frame, inbound.PingFrame | inbound.StatusFrame):
            await self._send_all(
                self._in_database(partial(session.handle, frame, None)), lambda: [UNAVAILABLE]
            )
        elif isinstance(frame, inbound.LateSayFrame):
            await self._send_all(self._answer_late(session, frame, frame.visit), lambda: [UNAVAILABLE])
        else:
            if not session.visit_id:
                # Should the visit fail to begin, the patient is told so in the language that they chose.
                session.language = getattr(frame, "language", session.language)
            await self._send_all(self._answer(session, frame), partial(_trouble, session, frame, kept=False))
            REPLY_SECONDS.observe(monotonic() - self.arrivals[0].at)
        # Not after a call for help: a wait here would be taken for the call not getting through.
        if not self.warning and len(self.arrivals) == 1:
            await self._note_alive()

    async def wake(self, event: dict[str, Any]) -> None:
        if self.session:
            # It may be staff saying that they are coming.
            self.job.priority = min(self.job.priority, Priority.PROMPT)
            await self._send_all(self._in_database(self.session.catch_up), list)

    async def disconnect(self, code: int) -> None:
        if self.session and self.session.visit_id:
            with suppress(DatabaseError):
                await self._in_database(partial(await_reconnection, visit_id=self.session.visit_id))

    async def _in_database(self, work: Callable[[], Any]) -> Any:
        return await queue_for_database(work, self.job)

    async def _note_alive(self) -> None:
        if self.session and isinstance(self.session.caller, Tablet) and monotonic() >= self.next_noting:
            self.next_noting = monotonic() + NOTE_ALIVE_SECONDS
            # With the database down, the socket must stay up to tell the patient so.
            with suppress(DatabaseError):
                await self._in_database(partial(note_tablets_alive, ids=[self.session.caller.pk]))

    async def _answer(self, session: TabletSession, frame: inbound.Frame) -> list[Frame]:
        if not isinstance(frame, inbound.SayFrame):
            return await self._until_stored(partial(session.handle, frame, None))
        arrival = self.arrivals[0]
        screening = None
        frame.prompt = frame.prompt or arrival.prompt_id
        if session.screen_context:
            if session.safety_pending:
                self._hurry()
            screening = await screen_in_thread(frame.entry, session.screen_context, self.job)
            if screening.emergency != "none" or screening.human == "transfer":
                self._hurry()
        replies = await self._until_stored(partial(session.handle, frame, screening))
        taken = any(reply.get("id") == str(frame.id) for reply in replies)
        if not taken and arrival.visit_id and (session.left_behind or arrival.visit_id != session.visit_id):
            await self._answer_late(session, frame, arrival.visit_id)
        return replies

    async def _answer_late(
        self, session: TabletSession, frame: inbound.SayFrame | inbound.LateSayFrame, visit_id: UUID
    ) -> list[Frame]:
        if isinstance(session.caller, Tablet):
            if not await self._until_stored(partial(still_allowed, session.caller)):
                raise Revoked
            if context := await self._until_stored(
                partial(late_screen_context, tablet=session.caller, visit_id=visit_id)
            ):
                screening = await screen_in_thread(frame.entry, context, self.job)
                said = LateSay(frame.entry, screening, prompt=frame.prompt or "")
                await self._until_stored(partial(raise_late_words, visit_id=visit_id, id=frame.id, said=said))
        return [{"type": "late_say", "id": str(frame.id)}]

    async def _until_stored(self, work: Callable[[], Any]) -> Any:
        """Waits out a lock or an outage, even if the socket closes. Any frame may be a call for help."""
        while True:
            try:
                result = await self._in_database(work)
            except OUTAGE as error:
                logger.error("A tablet's frame is waiting for the database: %s", type(error).__name__)
                await self._tell_all()
                await asyncio.sleep(RETRY_SECONDS)
                if self.session:
                    self.session.left_behind = self.closed
            else:
                self.stuck = False
                return result

    async def _send_all(self, work: Awaitable[list[Frame]], on_failure: Callable[[], list[Frame]]) -> None:
        try:
            frames = await work
        except Revoked:
            self.session = None
            return await self.close(NO_LONGER_ALLOWED)
        except Exception as error:
            # An exception's own message can quote the patient, so only its type and place are logged.
            facts = {
                "frames": [
                    f"{at.filename}:{at.lineno} in {at.name}" for at in extract_tb(error.__traceback__)
                ]
            }
            logger.error("A turn failed: %s", type(error).__name__, extra={"facts": facts})
            frames = on_failure()
        for frame in frames:
            await self.send_frame(frame)

    async def _warn_if_kept_waiting(self) -> None:
        await asyncio.sleep(PATIENCE_SECONDS)
        await self._tell_all()

    async def _tell_all(self) -> None:
        self.stuck = True
        for arrival in list(self.arrivals):
            await self._tell(arrival)

    async def _tell(self, arrival: Arrival) -> None:
        """The frame stays queued, and gets its usual reply as well when it does get through."""
        if arrival.told or not self.session or isinstance(arrival.frame, inbound.BadFrame):
            return
        arrival.told = True
        for frame in _trouble(self.session, arrival.frame, kept=True):
            await self.send_frame(frame)


def _trouble(session: TabletSession, frame: inbound.Frame, *, kept: bool) -> list[Frame]:
    if frame.type in ("ping", "status", "late_help", "late_say"):
        # Whoever is at the tablet has asked nothing, and the database may be back before they do.
        return [UNAVAILABLE]
    FAILED_TURNS.inc()
    return trouble_frames(session.label("stopped" if session.alerted else "not_working"), kept=kept)
