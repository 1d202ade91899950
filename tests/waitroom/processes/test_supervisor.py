import subprocess
import sys

INTERRUPTED_IN_A_FINALIZER = """
import signal, time
from waitroom.processes.supervisor import exit_on_signals

class Finalized:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

exit_on_signals()
Finalized()
time.sleep(20)
print("still running")
"""


def test_a_stop_signal_that_lands_in_a_finalizer_is_not_lost():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED_IN_A_FINALIZER], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
