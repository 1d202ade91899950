"""How often sounds are found in generated calls, with voices and keyboards that were never trained on.

    evals/engine/audio/training/fetch.sh FOLDER
    .venv/bin/python benchmarks/audio_accuracy.py FOLDER [--split tuning] [--calls N]

Thresholds were chosen on the tuning split. Quote the test split alone.

Breaths are synthetic, of 0.3 s and 0.6 s, and 20 dB below the speech. Mouse clicks and the crowd are 25 dB
below it. The crowd is made unfamiliar by turning fingerprints off. Fillers are counted by sentence.
"""

import argparse
import io
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import soundfile

from evals.engine.audio import speech_model
from evals.engine.audio.classifier import RATE
from evals.engine.audio.decoder import open_audio
from evals.engine.audio.phrases import FILLER
from evals.engine.audio.sides import separate
from evals.engine.audio.sounds import Detected, detect
from evals.engine.audio.stock import Clip, known_clips
from evals.engine.audio.training import sources
from evals.engine.audio.training import synthesis as make
from evals.engine.audio.training.calls import Made, call
from evals.engine.audio.transcription import transcribe

Row = tuple[str, int, int]


def as_wav(audio: np.ndarray) -> io.BytesIO:
    soundfile.write(file := io.BytesIO(), audio, RATE, "ULAW", format="WAV")
    return file


def detected(made: Made, clips: list[Clip]) -> list[Detected]:
    with open_audio(as_wav(made.audio)) as decoded:
        return detect(decoded, clips)


def hits(made: Made, kind: str, clips: list[Clip], *, confident: bool = False) -> list[bool]:
    found = [s for s in detected(made, clips)[0].sounds if s.kind == kind and s.confident >= confident]
    return [any(s.start < end and start < s.end for s in found) for start, end in made.inserted]


class Bench:
    def __init__(self, folder: Path, split: str, calls: int) -> None:
        self.folder, self.split, self.calls = folder, split, calls
        self.sources, self.rng = sources.load(folder, split), np.random.default_rng(7)

    def made(self, sound: Callable[[], np.ndarray], below_db: float, *, leading: bool = False) -> Made:
        return call(self.rng, self.sources, [sound(), sound()], below_db=below_db, leading=leading)

    def keys(self) -> np.ndarray:
        keyboard = self.sources.keyboards[self.rng.integers(len(self.sources.keyboards))]
        return make.typing(self.rng, keyboard, self.rng.uniform(1.5, 4))[0]

    def click(self) -> np.ndarray:
        button, sound = "primary" if self.split == "test" else "secondary", np.zeros(RATE // 4)
        for move, start in (("down", 0), ("up", int(self.rng.uniform(0.07, 0.15) * RATE))):
            make.add(
                sound,
                sources.read(self.folder / sources.PROFILES / f"g502x-wireless/{button}_{move}.wav"),
                start,
            )
        return sound

    def excerpts(self, *paths: Path) -> Callable[[], np.ndarray]:
        clips = [sources.read(path) for path in paths]

        def excerpt() -> np.ndarray:
            clip = clips[self.rng.integers(len(clips))]
            return clip[self.rng.integers(len(clip) - 3 * RATE) :][: 3 * RATE]

        return excerpt

    def recall(
        self, name: str, sound: Callable[[], np.ndarray], db: int, kind: str, clips: list[Clip]
    ) -> Row:
        found = [any(hits(self.made(sound, db), kind, clips, confident=True)) for _ in range(self.calls)]
        return f"{name}, {db} dB below speech: calls with a finding", sum(found), len(found)

    def typing(self) -> Iterator[Row]:
        for db in (10, 20, 30):
            yield self.recall("Unfamiliar typing", self.keys, db, "typing", [])

    def stock(self) -> Iterator[Row]:
        folder = self.folder / sources.STOCK
        keys = self.excerpts(*sorted(folder.glob("keyboard*")))
        yield self.recall("Stock typing", keys, 30, "typing", known_clips())
        if self.split == "test":
            yield self.recall("Stock typing with fingerprints off", keys, 30, "typing", [])
        office = self.excerpts(folder / "office-ambience.ogg")
        yield self.recall("Stock office noise", office, 40, "ambience", known_clips())

    def clean(self) -> Iterator[Row]:
        songs = sorted((self.folder / "debian/usr/share/asterisk/moh").iterdir())
        nuisances = {
            "hold music": self.excerpts(*(songs[:2] if self.split == "tuning" else songs[2:])),
            "tones": lambda: make.tones(self.rng, 3),
            "static": lambda: make.crackle(self.rng, 3),
        }
        yield from self.flagged(
            "Clean calls", (call(self.rng, self.sources, []) for _ in range(2 * self.calls))
        )
        for name, sound in nuisances.items():
            made = (self.made(sound, self.rng.uniform(5, 30)) for _ in range(self.calls // 2))
            yield from self.flagged(f"Calls with {name}", made)

    def flagged(self, name: str, calls: Iterator[Made]) -> Iterator[Row]:
        sounds = [detected(made, known_clips())[0].sounds for made in calls]
        yield f"{name}: with a finding", sum(any(s.confident for s in each) for each in sounds), len(sounds)
        kinds = Counter(kind for each in sounds for kind in {s.kind for s in each if not s.confident})
        yield f"{name}: with a sound for a reviewer {dict(kinds)}", sum(map(bool, sounds)), len(sounds)

    def doubtful(self) -> Iterator[Row]:
        cases = {
            "Synthetic breaths of 0.3 s": ("breathing", lambda: make.breath(self.rng, 0.3), 20),
            "Synthetic breaths of 0.6 s": ("breathing", lambda: make.breath(self.rng, 0.6), 20),
            "Mouse clicks": ("clicks", self.click, 25),
            "A crowd with fingerprints off": (
                "ambience",
                self.excerpts(self.folder / sources.STOCK / "crowded-room.ogg"),
                25,
            ),
        }
        for name, (kind, sound, db) in cases.items():
            made = (self.made(sound, db, leading=kind == "breathing") for _ in range(self.calls // 2))
            found = [hit for each in made for hit in hits(each, kind, [])]
            yield f"{name}, {db} dB below speech: sounds found", sum(found), len(found)

    def one_channel(self) -> Iterator[Row]:
        right = 0
        for _ in range(self.calls // 2):
            made = call(self.rng, self.sources, [])
            with open_audio(as_wav(made.audio.mean(axis=1))) as decoded:
                parts = separate(decoded, 0, detect(decoded, [])[0].speech)
            sides = [
                {made.audio[int(a * RATE) : int(b * RATE)].std(axis=0).argmax() for a, b in part}
                for part in parts
            ]
            right += sides == [{0}, {1}]
        yield "One-channel calls with every utterance given to the right voice", right, self.calls // 2

    def fillers(self) -> Iterator[Row]:
        lines = Path(sources.__file__).with_name("lines.txt").read_text("utf-8").splitlines()
        spoken = [any(map(FILLER.match, line.split())) for line in lines]
        heard: list[tuple[bool, bool]] = []
        # Piper's voices alone, since Flite's read "um" as a word.
        for voice in ("speech/ljspeech", "speech/john", "speech/cori"):
            clips, order = sources.clips(self.folder / voice), self.rng.permutation(len(lines))
            padded = [np.pad(make.at_level(clips[index], -22), RATE) for index in order]
            ends = np.cumsum([len(each) for each in padded]) / RATE
            with open_audio(as_wav(make.telephone(np.concatenate(padded)))) as decoded:
                words, _ = transcribe(
                    speech_model.load(), decoded, 0, detect(decoded, [])[0].speech, lambda _: None
                )
            found = {int(np.searchsorted(ends, word.start)) for word in words if FILLER.match(word.text)}
            heard += [(spoken[index], place in found) for place, index in enumerate(order)]
        for truth, name in (
            (True, "Sentences with a filler: one was heard"),
            (False, "Sentences without: one was heard"),
        ):
            yield name, heard.count((truth, True)), sum(said == truth for said, _ in heard)


if __name__ == "__main__":
    parts = ("typing", "clean", "stock", "doubtful", "one_channel", "fillers")
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=("tuning", "test"), default="test")
    parser.add_argument("--calls", type=int, default=100)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    bench = Bench(args.folder, args.split, args.calls)
    for part in args.only:
        bench.rng = np.random.default_rng([7, parts.index(part)])
        for name, count, total in getattr(bench, part)():
            print(f"{count:>4} of {total:<4} {name}", flush=True)
