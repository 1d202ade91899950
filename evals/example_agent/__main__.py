from argparse import ArgumentParser
from contextlib import suppress
from threading import Event

from evals.example_agent.server import KINDS, ExampleAgent, serving, template_for
from evals.example_agent.session import FAULTS

parser = ArgumentParser(prog="python -m evals.example_agent", description="Serve the example agent.")
parser.add_argument("--port", type=int, default=8100, help="0 picks a free one (default: %(default)s)")
parser.add_argument("--fault", choices=FAULTS, default="", metavar="CODE", help="the finding to earn")
args = parser.parse_args()

try:
    with suppress(KeyboardInterrupt), serving(ExampleAgent(args.fault), args.port) as host:
        print(
            f"The example agent is at http://{host}/. Any one of these templates reaches it. Ctrl-C stops it."
        )
        print(*(f"\n# {kind}.yaml\n{template_for(kind, host)}" for kind in KINDS), sep="", flush=True)
        Event().wait()
except (OSError, OverflowError) as error:
    parser.error(f"cannot listen on port {args.port}: {error}")
