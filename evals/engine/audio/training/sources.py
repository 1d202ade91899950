"""What `fetch.sh` gathers, split so that no voice or keyboard is both trained and measured on."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from evals.engine.audio.classifier import RATE

PROFILES = "wheels/keyboardsounds/profiles/"
STOCK = "wheels/livekit/agents/resources/"
PROMPTS = "debian/usr/share/asterisk/sounds/"
KBSIM = ("alpaca", "gateron-black-ink", "gateron-red-ink", "holy-panda", "mx-black", "mx-blue", "mx-brown")
# Only MIT-licensed and public-domain material is trained on. The rest is only ever measured.
SPLITS = {
    "training": (
        ["speech/ljspeech", "speech/john", "speech/slt", "speech/kal16"],
        [*(PROFILES + name for name in KBSIM), "wheels/keeb/sounds/gateron-red"],
    ),
    "tuning": (
        ["speech/awb", PROMPTS + "it_IT_m_Carlo"],
        [PROFILES + name for name in ("apex-pro-tkl-v2", "banana-split", "opera-gx")],
    ),
    "test": (
        ["speech/cori", "speech/rms", PROMPTS + "en_US_f_Allison", PROMPTS + "es_MX_f_Allison"],
        [
            "debian/usr/share/buckle/wav",
            *(PROFILES + name for name in ("logitech-g915-tkl-brown", "mx-speed-silver", "nk-cream")),
            PROFILES + "telios-v2",
        ],
    ),
}


@dataclass(frozen=True)
class Sources:
    voices: list[list[np.ndarray]]
    keyboards: list[list[np.ndarray]]


def load(folder: Path, split: str) -> Sources:
    voices, keyboards = SPLITS[split]
    return Sources(
        [[line for line in clips(folder / voice) if 0.4 < len(line) / RATE < 9] for voice in voices],
        [[from_onset(key) for key in clips(folder / keyboard)] for keyboard in keyboards],
    )


def clips(folder: Path) -> list[np.ndarray]:
    paths = sorted(path for path in folder.iterdir() if path.suffix in (".wav", ".mp3"))
    return [read(path) for path in paths if "release" not in path.name and "beep" not in path.name]


def read(path: Path) -> np.ndarray:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, RATE)


def from_onset(key: np.ndarray) -> np.ndarray:
    size = np.abs(np.diff(key, prepend=key[0]))
    onset = max(int(np.argmax(size > size.max() * 0.4)) - 16, 0)
    return key[onset : onset + RATE // 4] / (np.abs(key).max() + 1e-9)
