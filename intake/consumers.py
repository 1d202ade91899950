import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from time import monotonic
from traceback import extract_tb
from typing import Any
from uuid import UUID

from django.db import Error as DatabaseError

from clinic.actions.duty import hear_from_tablets
from clinic.database.errors import OUTAGE
from clinic.models import Tablet
from clinic.realtime.backlog import BackloggedSocket, Message
from clinic.realtime.database import queue_for_database
from clinic.realtime.lanes import Rank
from clinic.realtime.metrics import FAILED_TURNS, REPLY_SECONDS
from clinic.realtime.socket import NO_LONGER_ALLOWED
from clinic.views.joining import TABLET_COOKIE
from intake.actions.presses import late_screen_context, raise_late_words
from intake.actions.visits import await_reconnection
from intake.dialogue.events import LateSay
from intake.protocol import inbound
from intake.protocol.callers import Caller, caller_with_token, probe_with_token, still_allowed
from intake.protocol.line import Line, Revoked
from intake.protocol.outbound import Frame, error_frame, trouble_frames
from intake.roll_call import ROLL_CALL
from intake.screen import screen_off_loop

logger = logging.getLogger(__name__)
NOTE_ALIVE_SECONDS = 30
# How long a call for help waits on a database that neither answers nor fails, before the patient is told.
PATIENCE_SECONDS = 10
RETRY_SECONDS = 0.5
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

    @cached_property
    def frame(self) -> inbound.Frame | inbound.BadFrame:
        try:
            return inbound.read_frame(self.text)
        except inbound.BadFrame as bad:
            return bad


class TabletConsumer(BackloggedSocket):
    line: Line | None = None
    next_noting = 0.0
    warning: asyncio.Task[None] | None = None
    closed = False
    # The patient has been told that a frame is waiting for the database.
    stuck = False

    def __init__(self) -> None:
        super().__init__()
        self.arrivals: deque[Arrival] = deque()

    def identify(self) -> Caller | None:
        scheme, _, token = self.header("authorization").partition(" ")
        return caller_with_token(token.strip() if scheme.lower() == "bearer" else self.cookie(TABLET_COOKIE))

    async def connect(self) -> None:
        caller = await self._in_turn(self.identify)
        if not caller:
            return await self.close()
        self.line = Line(caller)
        if isinstance(caller, Tablet):
            await self.join(caller.group)
        await self.accept()
        await self._note_alive()

    async def dispatch(self, message: Message) -> None:
        self.closed |= message["type"] == "websocket.disconnect"
        if message["type"] == "websocket.receive" and (line := self.line):
            arrival = Arrival(message.get("text"), line.visit_id, line.prompt_id if self.stuck else None)
            if self.stuck:
                await self._tell(arrival)
                # Piled up, these would fill the backlog, and a press behind them would not be read.
                if isinstance(arrival.frame, inbound.PingFrame | inbound.StatusFrame):
                    return
            self.arrivals.append(arrival)
        await super().dispatch(message)

    def is_urgent(self, message: Message) -> bool:
        text = message.get("text") or ""
        return "help" in text and isinstance(Arrival(text).frame, inbound.HelpFrame | inbound.LateHelpFrame)

    def hurry(self) -> None:
        super().hurry()
        self.warning = self.warning or asyncio.create_task(self._warn_if_kept_waiting())

    def caught_up(self) -> None:
        if self.warning:
            self.warning.cancel()
            self.warning = None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (line := self.line):
            return
        try:
            frame = self.arrivals[0].frame
            if isinstance(frame, inbound.BadFrame):
                await self.send_frame(error_frame(frame.code, str(frame)))
            else:
                await self.receive_frame(line, frame)
        finally:
            self.arrivals.popleft()
            self.stuck &= bool(self.arrivals)

    async def receive_frame(self, line: Line, frame: inbound.Frame) -> None:
        if isinstance(frame, inbound.PingFrame) and ROLL_CALL.nothing_new_for(line):
            # The roll call also notes that the tablet is alive.
            self.next_noting = monotonic() + NOTE_ALIVE_SECONDS
            return await self.send_frame({"type": "pong"})
        if isinstance(frame, inbound.PingFrame | inbound.StatusFrame):
            await self._send_all(self._in_turn(partial(line.handle, frame, None)), lambda: [UNAVAILABLE])
        elif isinstance(frame, inbound.LateSayFrame):
            await self._send_all(self._answer_late(line, frame, frame.visit), lambda: [UNAVAILABLE])
        else:
            if not line.visit_id:
                # Should the visit fail to begin, the patient is told so in the language that they chose.
                line.language = getattr(frame, "language", line.language)
            await self._send_all(self._answer(line, frame), partial(_trouble, line, frame, kept=False))
            REPLY_SECONDS.observe(asyncio.get_running_loop().time() - self.arrived_at)
        # Not after a call for help: a wait here would be taken for the call not getting through.
        if not self.warning and len(self.arrivals) == 1:
            await self._note_alive()

    async def wake(self, event: dict[str, Any]) -> None:
        if self.line:
            # It may be staff saying that they are coming.
            self.ticket.rank = min(self.ticket.rank, Rank.PROMPT)
            await self._send_all(self._in_turn(self.line.catch_up), list)

    async def disconnect(self, code: int) -> None:
        if self.line and self.line.visit_id:
            with suppress(DatabaseError):
                await self._in_turn(partial(await_reconnection, visit_id=self.line.visit_id))

    async def _in_turn(self, work: Callable[[], Any]) -> Any:
        return await queue_for_database(work, self.ticket)

    async def _note_alive(self) -> None:
        if self.line and isinstance(self.line.caller, Tablet) and monotonic() >= self.next_noting:
            self.next_noting = monotonic() + NOTE_ALIVE_SECONDS
            # With the database down, the socket must stay up to tell the patient so.
            with suppress(DatabaseError):
                await self._in_turn(partial(hear_from_tablets, ids=[self.line.caller.pk]))

    async def _answer(self, line: Line, frame: inbound.Frame) -> list[Frame]:
        if not isinstance(frame, inbound.SayFrame):
            return await self._insist(partial(line.handle, frame, None))
        arrival, screening = self.arrivals[0], None
        frame.prompt = frame.prompt or arrival.prompt_id
        if line.listening:
            if line.safety_pending:
                self.hurry()
            screening = await screen_off_loop(frame.entry, line.listening, self.ticket)
            if screening.emergency != "none" or screening.human == "transfer":
                self.hurry()
        replies = await self._insist(partial(line.handle, frame, screening))
        taken = any(reply.get("id") == str(frame.id) for reply in replies)
        if not taken and arrival.visit_id and (line.left_behind or arrival.visit_id != line.visit_id):
            await self._answer_late(line, frame, arrival.visit_id)
        return replies

    async def _answer_late(
        self, line: Line, frame: inbound.SayFrame | inbound.LateSayFrame, visit_id: UUID
    ) -> list[Frame]:
        if isinstance(line.caller, Tablet):
            if not await self._insist(partial(still_allowed, line.caller)):
                raise Revoked
            if context := await self._insist(
                partial(late_screen_context, tablet=line.caller, visit_id=visit_id)
            ):
                screening = await screen_off_loop(frame.entry, context, self.ticket)
                said = LateSay(frame.entry, screening, prompt=frame.prompt or "")
                await self._insist(partial(raise_late_words, visit_id=visit_id, id=frame.id, said=said))
        return [{"type": "late_say", "id": str(frame.id)}]

    async def _insist(self, work: Callable[[], Any]) -> Any:
        """Waits out a lock or an outage, even if the socket closes. Any frame may be a call for help."""
        while True:
            try:
                result = await self._in_turn(work)
            except OUTAGE as error:
                logger.error("A tablet's frame is waiting for the database: %s", type(error).__name__)
                await self._tell_all()
                await asyncio.sleep(RETRY_SECONDS)
                if self.line:
                    self.line.left_behind = self.closed
            else:
                self.stuck = False
                return result

    async def _send_all(self, work: Awaitable[list[Frame]], on_failure: Callable[[], list[Frame]]) -> None:
        try:
            frames = await work
        except Revoked:
            self.line = None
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
        if arrival.told or not self.line or isinstance(arrival.frame, inbound.BadFrame):
            return
        arrival.told = True
        for frame in _trouble(self.line, arrival.frame, kept=True):
            await self.send_frame(frame)


def _trouble(line: Line, frame: inbound.Frame, *, kept: bool) -> list[Frame]:
    if frame.type in ("ping", "status", "late_help", "late_say"):
        # Whoever is at the tablet has asked nothing, and the database may be back before they do.
        return [UNAVAILABLE]
    FAILED_TURNS.inc()
    return trouble_frames(line.language, alerted=line.alerted, kept=kept)


class PreviewConsumer(TabletConsumer):
    """An admin trying a script as a patient. Its own address keeps a paired browser's real visits real."""

    def identify(self) -> Caller | None:
        return probe_with_token(self.cookie(PREVIEW_COOKIE))
