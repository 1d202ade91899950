"""Python runs this as it starts, in the processes of a site that has a SteppedClock."""

import mmap
import os
import time
from pathlib import Path

import time_machine

# Shared memory, so that every process sees a step at the same instant, as on a real machine.
with Path(os.environ["CLOCK_OFFSET_FILE"]).open("rb") as file:
    offset = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("q")
clock = time_machine.travel(time.time()).start()
clock.time_ns = lambda: time_machine.escape_hatch.time.time_ns() + offset[0] * 10**9
