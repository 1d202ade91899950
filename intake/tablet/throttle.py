"""The limit on a tablet's frames.

Past its allowance, a client that waits for each reply is only slowed. One that piles frames up has them
refused, because slowing it would keep a call for help waiting behind the pile. Nothing that may ask for help
is refused.
"""

import asyncio
from collections import defaultdict
from time import monotonic

from clinic.models import Tablet
from clinic.realtime.priority_pool import Job
from intake.dialogue.parsers.vocabulary import is_only
from intake.tablet import inbound
from intake.tablet.outbound import Frame, error_frame
from intake.tablet.session import TabletSession, screen_in_thread

BURST = 300
FRAMES_A_SECOND = 25
# For this long, a piled-up repeat of a help button gets the last one's reply again, and stores nothing.
SAME_PRESS_SECONDS = 1
# To these, even a bare "yes" fetches someone.
URGENT_QUESTIONS = ("safety", "red_flags", "offer")


class Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self.left = float(BURST)
        self.counted_at = monotonic()

    def seconds_to_wait(self) -> float:
        now = monotonic()
        self.left = min(BURST, self.left + (now - self.counted_at) * FRAMES_A_SECOND)
        self.counted_at = now
        return max(0, 1 - self.left) / FRAMES_A_SECOND

    def spend(self) -> None:
        """The debt is capped, so that no frame waits much over a second."""
        self.left = max(self.left - 1, -FRAMES_A_SECOND)


# Kept by pairing and not by socket, so that reconnecting earns nothing.
_ALLOWANCES: defaultdict[str, Allowance] = defaultdict(Allowance)


class Throttle:
    """One socket's. It must be shown every frame that the socket sends."""

    def __init__(self, session: TabletSession, job: Job) -> None:
        self.session = session
        self.job = job
        caller = session.caller
        self.allowance = _ALLOWANCES[caller.token_digest] if isinstance(caller, Tablet) else Allowance()
        self.question = ""
        self.last_turn: Frame = {}
        self.last_turn_at = 0.0
        # The kind of the last press and its interpreter's language, if it came past the allowance.
        self.pressed: tuple[str, str | None] | None = None

    def note_sent(self, frame: Frame) -> None:
        if ("turn" in frame or frame["type"] == "reset") and frame is not self.last_turn:
            self.last_turn = frame
            self.last_turn_at = monotonic()
        shown = frame["turns"][-1] if frame.get("turns") else frame
        if prompt := shown.get("prompt"):
            self.question = prompt["question"]

    async def replies_instead(self, frame: inbound.Frame, *, piled_up: bool) -> list[Frame]:
        """Empty if the frame is to be handled as usual."""
        wait = self.allowance.seconds_to_wait()
        if not wait:
            self.allowance.spend()
            self.pressed = None if isinstance(frame, inbound.HelpFrame) else self.pressed
        elif isinstance(frame, inbound.HelpFrame):
            return self._repeat_of(frame, piled_up=piled_up)
        elif not await self._may_bring_help(frame):
            if piled_up:
                return self._refusal(frame)
            wait = self.allowance.seconds_to_wait()
            self.allowance.spend()
            await asyncio.sleep(wait)
        return []

    def _repeat_of(self, press: inbound.HelpFrame, *, piled_up: bool) -> list[Frame]:
        just_answered = monotonic() - self.last_turn_at < SAME_PRESS_SECONDS
        if (
            piled_up
            and just_answered
            and (press.kind, press.interpreter) == self.pressed
            and {"press", "reference"} <= {*self.last_turn}
        ):
            self.last_turn["press"] = str(press.id)
            return [self.last_turn]
        self.pressed = press.kind, press.interpreter
        self.last_turn = {}
        return []

    async def _may_bring_help(self, frame: inbound.Frame) -> bool:
        """That includes the steps without which a message would be dropped unread."""
        context = self.session.screen_context
        match frame:
            case inbound.StartFrame() | inbound.ResumeFrame():
                return self.session.visit_id is None
            case inbound.LateHelpFrame() | inbound.LateSayFrame():
                return True
            case inbound.AcknowledgeFrame():
                return context is None
            case inbound.SayFrame() if context:
                if self.question in URGENT_QUESTIONS:
                    return True
                if any(is_only(word, frame.text) for word in ("emergency", "person", "help")):
                    return True
                try:
                    found = await screen_in_thread(frame.entry, context, self.job)
                except Exception:
                    # The usual path meets the same failure, and sends the patient to the desk.
                    return True
                return found.emergency != "none" or found.human != "none"
        return False

    def _refusal(self, frame: inbound.Frame) -> list[Frame]:
        error = error_frame("rate_limited", "This frame came too fast, and was dropped. Wait for each reply.")
        if isinstance(frame, inbound.PingFrame):
            return [error]
        text = self.session.label("too_fast")
        parts = [{"text": text, "reference": "", "emergency": False}]
        return [
            error | ({"id": str(frame.id)} if isinstance(frame, inbound.SayFrame) else {}),
            {"type": "message", "speaker": "agent", "text": text, "parts": parts},
        ]
