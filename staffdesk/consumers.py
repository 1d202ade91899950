import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from typing import Annotated, Any, Literal

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db.models import prefetch_related_objects
from django.http import HttpRequest
from pydantic import BaseModel, Field, ValidationError

from clinic.actions.duty import go_off_duty, stay_on_duty
from clinic.auth.logoff import seconds_left
from clinic.auth.roles import FRONT_DESK
from clinic.models import Person
from clinic.queries import has_a_desk_page_open
from clinic.realtime.consumers import NO_LONGER_ALLOWED, BaseConsumer
from clinic.realtime.database import in_database
from clinic.realtime.wakeups import DESKS
from intake.actions.escalations import mark_shown
from intake.actions.takeover import chats_of, hand_back_chats
from staffdesk.auth import ALARM_COOKIE, person_with_alarm_token
from staffdesk.paging.routes import ALL_STAFF
from staffdesk.presenters.board import alarm_snapshot, snapshot

logger = logging.getLogger(__name__)
REREAD_SECONDS = 2
# Wake-ups that come closer together share one reading, so that busy desks cannot starve the tablets.
# A new alert waits only for the shorter rest.
REST_SECONDS = 0.4
URGENT_REST_SECONDS = 0.03
# How a browser closes a socket as it leaves a page. The next page should connect within the grace.
LEFT_THE_PAGE = (1001, 1005)
GRACE_SECONDS = 2
# How long a patient's chat waits for someone whose last page has closed.
RETURN_SECONDS = 10
# A clinic can run late, so a desk that was in use this recently is on duty even after closing time.
STILL_THERE = timedelta(hours=1)


class Shown(BaseModel):
    type: Literal["shown"]
    references: list[Annotated[str, Field(pattern=r"^[\w-]{1,16}$")]] = Field(max_length=500)


class DeskConsumer(BaseConsumer):
    """Sends what is open on connecting, on each wake-up and on a timer, so a lost push loses no alert."""

    pushing: asyncio.Task[None] | None = None
    person: Person
    gone = left_the_page = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels skips `disconnect` when a handler fails.
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.pushing:
                await self._leave(self.pushing)

    def viewer(self) -> Person | None:
        """Asked before every read, so that logging off or losing the role ends the socket too."""
        person = self.signed_in()
        return person if person and person.holds(*FRONT_DESK) else None

    def read_for(self, person: Person) -> dict[str, Any]:
        stay_on_duty(person=person, channel=self.channel_name)
        return snapshot(person)

    def signed_in(self) -> Person | None:
        request = HttpRequest()
        request.session = SessionStore(self.cookie(settings.SESSION_COOKIE_NAME))
        person = get_user(request)
        return person if isinstance(person, Person) and seconds_left(request.session) else None

    async def connect(self) -> None:
        if not (person := await in_database(self.viewer)):
            return await self.close()
        self.person = person
        self.woken = asyncio.Event()
        self.alerted = asyncio.Event()
        await self.join(DESKS)
        await self.accept()
        self.pushing = asyncio.create_task(self._push_board())

    async def wake(self, event: dict[str, Any]) -> None:
        self.woken.set()
        if event.get("urgent"):
            self.alerted.set()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            shown = Shown.model_validate_json(text_data or "")
        except ValidationError:
            message = 'This socket takes only {"type": "shown", "references": [...]}.'
            return await self.send_frame({"type": "error", "code": "unknown", "message": message})
        await in_database(self._note_shown, shown.references)

    async def disconnect(self, code: int) -> None:
        self.left_the_page = code in LEFT_THE_PAGE

    async def _leave(self, pushing: asyncio.Task[None]) -> None:
        # Cancelling would not do. A read already on its thread would put the desk back on duty, and
        # Python 3.11's `wait_for` swallows a cancellation that arrives together with a wake-up.
        self.gone = True
        await self.wake({"urgent": True})
        await asyncio.wait([pushing])
        if self.left_the_page:
            await asyncio.sleep(GRACE_SECONDS)
        await in_database(go_off_duty, channel=self.channel_name)
        has_chats = await in_database(chats_of(self.person).exists)
        if has_chats:
            await asyncio.sleep(RETURN_SECONDS)
            await in_database(_hand_back_if_gone, self.person)

    async def _push_board(self) -> None:
        sent = None
        code = NO_LONGER_ALLOWED
        try:
            while not self.gone and (board := await in_database(self._read)):
                # The page takes silence for a dead connection, so something is sent every time.
                await self.send_frame({"type": "unchanged"} if board == sent else board)
                sent = board
                await self._rest()
        except Exception:
            logger.exception("A desk could not read its alerts.")
            code = 1011
        if not self.gone:
            await self.close(code)

    async def _rest(self) -> None:
        await asyncio.sleep(URGENT_REST_SECONDS)
        for event, seconds in ((self.alerted, REST_SECONDS), (self.woken, REREAD_SECONDS - REST_SECONDS)):
            with suppress(TimeoutError):
                await asyncio.wait_for(event.wait(), seconds)
        self.woken.clear()
        self.alerted.clear()

    def _read(self) -> dict[str, Any] | None:
        if not (person := self.viewer()):
            return None
        # Each part of the board would otherwise ask for them again.
        prefetch_related_objects([person], "locations")
        return self.read_for(person)

    def _note_shown(self, references: list[str]) -> None:
        if (person := self.viewer()) and person.holds(*FRONT_DESK):
            mark_shown(references=references, to=person)


def _hand_back_if_gone(person: Person) -> None:
    if not has_a_desk_page_open(person):
        hand_back_chats(of=person)


class AlarmConsumer(DeskConsumer):
    """The same without patient data: for a desk that has logged off, and for staff in other roles."""

    def viewer(self) -> Person | None:
        person = self.signed_in()
        if person and person.holds(*ALL_STAFF):
            return person
        return person_with_alarm_token(self.cookie(ALARM_COOKIE))

    def read_for(self, person: Person) -> dict[str, Any]:
        if at_the_desk := person.holds(*FRONT_DESK):
            was_in_use = person_with_alarm_token(self.cookie(ALARM_COOKIE), STILL_THERE)
            stay_on_duty(person=person, channel=self.channel_name, alarm_only=not was_in_use)
        return alarm_snapshot(person, at_the_desk=at_the_desk)
