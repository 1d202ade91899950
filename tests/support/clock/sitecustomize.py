"""Python runs this as it starts, in the processes of a site that has a SteppedClock."""

import os
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

import time_machine

FILE = Path(os.environ["CLOCK_OFFSET_FILE"])
offset = int(FILE.read_text())
clock = time_machine.travel(time.time() + offset).start()
# It ticks from its first reading.
time.time()


def follow():
    global offset
    while True:
        time.sleep(0.02)
        with suppress(OSError):
            step = int(FILE.read_text()) - offset
            clock.shift(step)
            offset += step


Thread(target=follow, daemon=True).start()
