"""A recording laid out for its call's page."""

from dataclasses import dataclass

from evals.actions.audio_reviews import opening_seconds
from evals.engine.audio_result import AudioResult, Sound, Stretch, clock
from evals.engine.judge.audio import severity_of
from evals.models import Recording, StoredCall

NAMES = {
    "typing": "Typing",
    "ambience": "Office noise",
    "clicks": "Clicking",
    "breathing": "Breath",
    "filler": "Filler word",
}
LANE_HEIGHT = 100


@dataclass(frozen=True)
class Marked:
    name: str
    stretch: Stretch
    # "finding", "advisory", "dismissed" or "unheard".
    severity: str
    # In percent of the recording.
    left: float
    width: float
    # Its place in `Heard.sounds`.
    index: int | None = None

    @property
    def when(self) -> str:
        start = clock(self.stretch.start)
        end = clock(self.stretch.end)
        return start if start == end else f"{start} to {end}"


@dataclass(frozen=True)
class Player:
    recording: Recording
    heard: AudioResult
    # A name and an SVG path for each channel, the agent's first.
    lanes: list[tuple[str, str]]
    marks: list[Marked]

    @property
    def opening(self) -> float:
        return opening_seconds(self.heard)

    @property
    def choices(self) -> list[str]:
        return [f"{'channel' if self.heard.agent_channel else 'speaker'} {number}" for number in (1, 2)]


def player_for(stored: StoredCall, recording: Recording | None) -> Player | None:
    heard = stored.call.heard
    if not heard or not recording or recording.status != Recording.Status.READY:
        return None

    def marked(name: str, stretch: Stretch, state: str, index: int | None = None) -> Marked:
        left, right = (time / heard.seconds_covered * 100 for time in (stretch.start, stretch.end))
        return Marked(name, stretch, state, round(left, 2), round(max(right - left, 0.4), 2), index)

    sounds: list[tuple[int, Sound]] = [(n, s) for n, s in enumerate(heard.sounds) if s.side != "person"]
    marks = [marked(NAMES[s.kind], s, severity_of(s, stored.call), index) for index, s in sounds]
    marks += [marked("Speech with no words made out", stretch, "unheard") for stretch in heard.unheard]
    marks.sort(key=lambda mark: mark.stretch.start)
    return Player(recording, heard, _lanes(recording.outline, heard), marks)


def _lanes(outline: list[list[int]], heard: AudioResult) -> list[tuple[str, str]]:
    if not heard.agent_channel:
        return [("Both sides", _path(max(outline, key=sum)))]
    agent = heard.agent_channel - 1
    return [("Agent", _path(outline[agent])), ("Person", _path(outline[1 - agent]))]


def _path(heights: list[int]) -> str:
    return "".join(f"M{x}.5 {(LANE_HEIGHT - max(h, 1)) / 2:g}v{max(h, 1)}" for x, h in enumerate(heights))
