"""The limit on a tablet's frames.

Past its allowance, a client that waits for each reply is only slowed. One that piles frames up has them
refused, because slowing it would keep a call for help waiting behind the pile. Nothing that may ask for help
is refused.
"""

import asyncio
from collections import defaultdict
from time import monotonic

from django.utils import translation

from clinic.models import Tablet
from intake.consumers import PreviewConsumer, TabletConsumer
from intake.dialogue.reading.vocabulary import is_only
from intake.protocol import inbound
from intake.protocol.line import Line
from intake.protocol.outbound import Frame, error_frame
from intake.screen import screen_off_loop

BURST = 300
FRAMES_A_SECOND = 25
# For this long, a piled-up repeat of a help button gets the last one's reply again, and stores nothing.
SAME_PRESS_SECONDS = 1
# To these, even a bare "yes" fetches someone.
URGENT_QUESTIONS = ("safety", "red_flags", "offer")


class Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self.left, self.counted_at = float(BURST), monotonic()

    def seconds_to_wait(self) -> float:
        now = monotonic()
        self.left, self.counted_at = min(BURST, self.left + (now - self.counted_at) * FRAMES_A_SECOND), now
        return max(0, 1 - self.left) / FRAMES_A_SECOND

    def spend(self) -> None:
        """The debt is capped, so that no frame waits much over a second."""
        self.left = max(self.left - 1, -FRAMES_A_SECOND)


# Kept by pairing and not by socket, so that reconnecting earns nothing.
_ALLOWANCES: defaultdict[str, Allowance] = defaultdict(Allowance)


class PacedTabletConsumer(TabletConsumer):
    question = ""
    last_press: tuple[inbound.HelpFrame, Frame, float] | None = None

    def __init__(self) -> None:
        super().__init__()
        self.own_allowance = Allowance()
        self.last_turn: Frame = {}

    @property
    def frames_waiting(self) -> int:
        return len(self.arrivals) - 1

    async def receive_frame(self, line: Line, frame: inbound.Frame) -> None:
        caller = line.caller
        allowance = _ALLOWANCES[caller.token_digest] if isinstance(caller, Tablet) else self.own_allowance
        if not allowance.seconds_to_wait():
            allowance.spend()
        elif isinstance(frame, inbound.HelpFrame):
            return await self._press(line, frame)
        elif not await self._may_bring_help(frame, line):
            if self.frames_waiting:
                return await self._refuse(frame, line)
            wait = allowance.seconds_to_wait()
            allowance.spend()
            await asyncio.sleep(wait)
        await super().receive_frame(line, frame)

    async def send_frame(self, frame: Frame) -> None:
        if "turn" in frame or frame["type"] == "reset":
            self.last_turn = frame
        shown = frame["turns"][-1] if frame.get("turns") else frame
        if prompt := shown.get("prompt"):
            self.question = prompt["question"]
        await super().send_frame(frame)

    async def _press(self, line: Line, frame: inbound.HelpFrame) -> None:
        if self.last_press and self.frames_waiting:
            pressed, reply, at = self.last_press
            if (
                pressed.kind == frame.kind
                and reply is self.last_turn
                and monotonic() - at < SAME_PRESS_SECONDS
            ):
                reply["press"] = str(frame.id)
                return await self.send_frame(reply)
        self.last_turn = {}
        await super().receive_frame(line, frame)
        self.last_press = (frame, self.last_turn, monotonic()) if "reference" in self.last_turn else None

    async def _may_bring_help(self, frame: inbound.Frame, line: Line) -> bool:
        """That includes the steps without which a message would be dropped unread."""
        match frame:
            case inbound.StartFrame() | inbound.ResumeFrame():
                return line.visit_id is None
            case inbound.LateHelpFrame() | inbound.LateSayFrame():
                return True
            case inbound.AcknowledgeFrame():
                return line.listening is None
            case inbound.SayFrame() if line.listening:
                if self.question in URGENT_QUESTIONS:
                    return True
                if any(is_only(word, frame.text) for word in ("emergency", "person", "help")):
                    return True
                try:
                    found = await screen_off_loop(frame.entry, line.listening, self.ticket)
                except Exception:
                    # The usual path meets the same failure, and sends the patient to the desk.
                    return True
                return found.emergency != "none" or found.human != "none"
        return False

    async def _refuse(self, frame: inbound.Frame, line: Line) -> None:
        error = error_frame("rate_limited", "This frame came too fast, and was dropped. Wait for each reply.")
        await self.send_frame(error | ({"id": str(frame.id)} if isinstance(frame, inbound.SayFrame) else {}))
        if not isinstance(frame, inbound.PingFrame):
            with translation.override(line.language):
                text = translation.gettext(
                    "That came too fast for this automated assistant. Please try again. "
                    "The help buttons still work."
                )
            parts = [{"text": text, "reference": "", "emergency": False}]
            await self.send_frame({"type": "message", "speaker": "agent", "text": text, "parts": parts})


class PacedPreviewConsumer(PacedTabletConsumer, PreviewConsumer):
    pass
