"""What the analysis of a call's recording found. This loads no audio library."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

# "unknown" is any sound in a recording that has both sides on one channel.
Side = Literal["agent", "person", "unknown"]
Kind = Literal["typing", "ambience", "clicks", "breathing", "filler"]


class Stretch(BaseModel):
    """Seconds from the start of the recording."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    start: float
    end: float
    side: Side = "unknown"


class Sound(Stretch):
    kind: Kind
    # The name of the stock clip that it matched, if any.
    clip: str = ""
    # Whether there is no real doubt about what it is. Whose it is, is `side`.
    confident: bool = False
    review: Literal["confirmed", "dismissed"] | None = None


class AudioResult(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    sha256: str
    seconds: float
    seconds_covered: float
    # From 1. None when both sides share a channel.
    agent_channel: int | None
    agent_known_by: Literal["option", "words", "transcript", "guess"]
    # The speech model that wrote the call's turns. Empty when they came with the call.
    transcribed_by: str = ""
    sounds: tuple[Sound, ...] = ()
    # Speech from which no words could be made out.
    unheard: tuple[Stretch, ...] = ()
    # For each turn, when each of its space-separated words begins.
    word_starts: tuple[tuple[float, ...], ...] = ()

    @property
    def source(self) -> tuple[str, int | None]:
        """The audio that was taken as the agent's."""
        return self.sha256, self.agent_channel

    def without_words(self) -> "AudioResult":
        """For a call whose turns have since been replaced by its platform's."""
        return self.model_copy(update={"transcribed_by": "", "word_starts": ()})

    def from_the_other_side(self) -> "AudioResult":
        other = {"agent": "person", "person": "agent", "unknown": "unknown"}
        sounds = tuple(
            sound.model_copy(update={"side": other[sound.side], "review": None})
            for sound in self.sounds
            if sound.kind != "filler"
        )
        return self.model_copy(
            update={"agent_channel": self.agent_channel and 3 - self.agent_channel, "sounds": sounds}
        )

    def reviewed_as(self, earlier: "AudioResult") -> "AudioResult":
        """Analysing the same file again keeps the reviews of the sounds that come out the same."""
        same = earlier.sounds if earlier.sha256 == self.sha256 else ()
        reviewed = {sound.model_copy(update={"review": None}): sound for sound in same}
        return self.model_copy(update={"sounds": tuple(reviewed.get(sound, sound) for sound in self.sounds)})


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
