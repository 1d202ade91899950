import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from traceback import extract_tb
from typing import Any

from django.db import Error as DatabaseError

from clinic.actions.duty import hear_from_tablets
from clinic.models import Tablet
from clinic.realtime.backlog import BackloggedSocket, Message
from clinic.realtime.database import queue_for_database
from clinic.realtime.lanes import Rank
from clinic.realtime.metrics import FAILED_TURNS, REPLY_SECONDS
from clinic.realtime.socket import NO_LONGER_ALLOWED
from clinic.views.joining import TABLET_COOKIE
from intake.actions.visits import await_reconnection
from intake.protocol import inbound
from intake.protocol.callers import Caller, caller_with_token, probe_with_token
from intake.protocol.line import Line, Revoked
from intake.protocol.outbound import Frame, error_frame, trouble_frames
from intake.roll_call import ROLL_CALL
from intake.screen import screen_off_loop

logger = logging.getLogger(__name__)
NOTE_ALIVE_SECONDS = 30
# How long a call for help waits on a database that neither answers nor fails, before the patient is told.
PATIENCE_SECONDS = 10
PREVIEW_COOKIE = "waitroom_preview"


class TabletConsumer(BackloggedSocket):
    line: Line | None = None
    next_noting = 0.0
    warning: asyncio.Task[None] | None = None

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

    def is_urgent(self, message: Message) -> bool:
        text = message.get("text") or ""
        with suppress(inbound.BadFrame):
            return "help" in text and isinstance(
                inbound.read_frame(text), inbound.HelpFrame | inbound.LateHelpFrame
            )
        return False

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
            frame = inbound.read_frame(text_data)
        except inbound.BadFrame as bad:
            return await self.send_frame(error_frame(bad.code, str(bad)))
        if isinstance(frame, inbound.PingFrame) and ROLL_CALL.nothing_new_for(line):
            # The roll call also notes that the tablet is alive.
            self.next_noting = monotonic() + NOTE_ALIVE_SECONDS
            return await self.send_frame({"type": "pong"})
        if isinstance(frame, inbound.PingFrame | inbound.StatusFrame | inbound.LateHelpFrame):
            # Whoever is at the tablet has asked nothing, and the database may be back before they do.
            unavailable = [error_frame("unavailable", "The database cannot be reached.")]
            await self._send_all(self._in_turn(partial(line.handle, frame, None)), lambda: unavailable)
        else:
            if not line.visit_id:
                # Should the visit fail to begin, the patient is told so in the language that they chose.
                line.language = getattr(frame, "language", line.language)
            await self._send_all(self._answer(line, frame), partial(_trouble, line))
            REPLY_SECONDS.observe(asyncio.get_running_loop().time() - self.arrived_at)
        # Not after a call for help: a wait here would be taken for the call not getting through.
        if not self.warning:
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
        screening = None
        if isinstance(frame, inbound.SayFrame) and line.listening:
            if line.safety_pending:
                self.hurry()
            screening = await screen_off_loop(frame.entry, line.listening, self.ticket)
            if screening.emergency != "none" or screening.human == "transfer":
                self.hurry()
        return await self._in_turn(partial(line.handle, frame, screening))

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
        """The call stays queued, and is confirmed as usual if it does get through."""
        await asyncio.sleep(PATIENCE_SECONDS)
        for frame in _trouble(self.line) if self.line else []:
            await self.send_frame(frame)


def _trouble(line: Line) -> list[Frame]:
    FAILED_TURNS.inc()
    return trouble_frames(line.language, alerted=line.alerted)


class PreviewConsumer(TabletConsumer):
    """An admin trying a script as a patient. Its own address keeps a paired browser's real visits real."""

    def identify(self) -> Caller | None:
        return probe_with_token(self.cookie(PREVIEW_COOKIE))
