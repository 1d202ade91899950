"""How fast recordings are checked, and in how much memory.

    .venv/bin/python benchmarks/audio_speed.py [--detection MINUTES...] [--full MINUTES...]

The call is two channels of mu-law, and someone speaks three quarters of the time. The full check uses the
speech model that is set, by default `base`, on two threads.
Each figure is from a new process, so it includes loading the libraries and the models.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

LINES = Path(__file__).parents[1] / "tests/evals/engine/audio/fixtures"
SCRIPT = ("greeting", "move", "ask-birth", "birth", "wait", "parking", "booked", "goodbye")
RATE = 8000
DETECT = """
import sys
from evals.engine.audio.sounds import detect
from evals.engine.audio.stock import known_clips
from evals.engine.audio.decoder import open_audio
with open(sys.argv[1], "rb") as file, open_audio(file) as decoded:
    assert all(channel.speech for channel in detect(decoded, known_clips()))
"""
COMMANDS = {
    "Sound detection": [sys.executable, "-c", DETECT],
    "Full check": [str(Path(sys.executable).with_name("waitroom")), "check", "--format", "json"],
}


def write_call(path: Path, minutes: float) -> float:
    """Two channels of mu-law. Someone speaks three quarters of the time, and the line hisses throughout."""
    rng, lines = np.random.default_rng(0), [soundfile.read(LINES / f"{name}.ogg")[0] for name in SCRIPT]
    with soundfile.SoundFile(path, "w", RATE, 2, "ULAW") as file:
        while file.frames < minutes * 60 * RATE:
            for number, line in enumerate(lines):
                turn = rng.normal(0, 0.0005, (len(line) * 4 // 3, 2))
                turn[: len(line), number % 2] += line
                file.write(turn)
        return file.frames / RATE


def measure(command: list[str]) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds, and peak memory in MB."""
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    # The agent in this call never discloses, so a full check exits with 1.
    if os.waitstatus_to_exitcode(status) != int("check" in command):
        sys.exit(f"{command[0]} did not finish as expected.")
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--detection", type=float, nargs="*", default=[5, 120], metavar="MINUTES")
    parser.add_argument("--full", type=float, nargs="*", default=[3, 15], metavar="MINUTES")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "call.wav")
        write_call(path, 0.1)
        # Downloads the models if need be, outside the timing.
        measure([*COMMANDS["Full check"], str(path)])
        for (name, command), lengths in zip(COMMANDS.items(), (args.detection, args.full), strict=True):
            for minutes in lengths:
                seconds = write_call(path, minutes)
                wall, cpu, memory = measure([*command, str(path)])
                print(
                    f"{name}, {minutes:g} minutes: {seconds / wall:.1f} times real time by the clock "
                    f"({wall:.1f} s), {seconds / cpu:.1f} by CPU time ({cpu:.1f} s), {memory:.0f} MB",
                    flush=True,
                )
