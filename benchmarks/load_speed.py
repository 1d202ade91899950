"""Many tablets on one web process, beside a bare Channels consumer under the same load.

The site is a real `waitroom serve` with its workers and beat. The clients, and any PostgreSQL and Redis,
share its cores. Both databases sync each commit to disk. The test runs that a new script would start are
cancelled first.

Each tablet holds a visit and pings every five seconds. Forty at a time work through whole check-ins, with
buttons and with typed answers that are drawn afresh. Answers arrive at random, whatever the server is doing,
and each is timed from when it was due. A typed emergency is timed until a desk's socket has the alert, which
includes any wait for a tablet that is free to type. It is then acknowledged and resolved through the API.

When saturated, every tablet answers again as soon as it is answered, and ten press the help button while
their own answer is still waiting.

CPU is the web process's own under answers alone, less what it uses while the same tablets only ping. It
leaves out PostgreSQL, and the worker that judges each finished check-in.

The bare consumer is stock Channels with `database_sync_to_async`, on the same server, database settings and
clients. For each message it locks a row, inserts three, updates one and replies. It answers pings from
memory, pushes straight to the desk's socket, and gets 20 seconds of steady load.

Half the load is `--rate 25 --seconds 100`. Exits 1 if anything was lost.
"""

import asyncio
import math
import resource
from argparse import ArgumentParser

import psutil
import uvloop
from rich.console import Console
from rich.table import Table

from benchmarks.load.room import connected
from benchmarks.load.sites import MODES, seeded_site

QUIET_SECONDS = 5
BARE_SECONDS = 20


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1] * 1000 if values else math.nan


def cpu_of(process):
    return sum(process.cpu_times()[:2])


async def cpu_a_turn(room, process, options):
    """The process's CPU time under answers alone, less what it uses with the same tablets only pinging."""
    clock, seconds = asyncio.get_running_loop().time, options.cpu_seconds
    before = cpu_of(process)
    await asyncio.sleep(QUIET_SECONDS)
    resting = (cpu_of(process) - before) / QUIET_SECONDS
    before, began = cpu_of(process), clock()
    turns = len((await room.offer(options.rate, seconds)).replies)
    return (cpu_of(process) - before - resting * (clock() - began)) / turns, resting


async def measure(site, options, seconds):
    process, memory = psutil.Process(site.process.pid), []

    async def watch_memory():
        while True:
            memory.append(process.memory_info().rss / 1e6)
            await asyncio.sleep(1)

    async with connected(site) as room:
        await room.begin_visits()
        turn, resting = await cpu_a_turn(room, process, options)
        watching = asyncio.create_task(watch_memory())
        steady = await room.offer(options.rate, seconds, emergencies_a_second=options.emergencies)
        watching.cancel()
        flood, ceiling = await room.saturate(options.flood_seconds, presses=min(10, options.tablets))
        confirmed = {answer.replace("-", "") for tablet in room.tablets for _, answer in tablet.answers}
        dropped = sum(tablet.connections - 1 for tablet in room.tablets)
    return confirmed, {
        "Seconds of steady load": seconds,
        "Answers": len(steady.replies),
        "Reply, median (ms)": percentile(steady.replies, 0.5),
        "Reply, p99 (ms)": percentile(steady.replies, 0.99),
        "Emergency messages": len(steady.to_desk),
        "Emergency to desk, median (ms)": percentile(steady.to_desk, 0.5),
        "Emergency to desk, p99 (ms)": percentile(steady.to_desk, 0.99),
        "Saturated: turns a second": ceiling,
        "Saturated: reply, median (ms)": percentile(flood.replies, 0.5),
        "Saturated: help button to desk, worst (ms)": percentile(flood.to_desk, 1),
        "Frames with no reply": steady.lost + flood.lost,
        "Sockets dropped": dropped,
        "CPU a turn (ms)": turn * 1000,
        "CPU with tablets only pinging (% of a core)": resting * 100,
        "Memory at the start (MB)": memory[0],
        "Memory halfway (MB)": memory[len(memory) // 2],
        "Memory at the end (MB)": memory[-1],
        "Memory at most (MB)": max(memory),
    }


def run_mode(mode, options):
    with seeded_site(mode, options.tablets) as site:
        with site.serving():
            confirmed, ours = uvloop.run(measure(site, options, options.seconds))
        stored = {str(row[0]).replace("-", "") for row in site.query("SELECT client_id FROM intake_message")}
        (completed,) = site.query(
            "SELECT count(*) FROM intake_visit WHERE source = 'tablet' AND end_reason = 'completed'"
        )[0]
        with site.running("-m", "benchmarks.load.bare"):
            _, bare = uvloop.run(measure(site, options, min(options.seconds, BARE_SECONDS)))
    table = Table(
        f"{mode}: {options.tablets:,} tablets, {options.rate:g} answers a second", "Waitroom", "Bare"
    )
    for name in ours:
        table.add_row(name, *(f"{round(figures[name], 1):,}" for figures in (ours, bare)))
    Console(width=100).print(table)
    print(
        f"A turn takes {ours['CPU a turn (ms)'] / bare['CPU a turn (ms)']:.1f} times the bare consumer's CPU."
    )
    print(f"{completed:,} check-ins were completed. Of {len(confirmed):,} confirmed answers, ", end="")
    print(f"{len(confirmed - stored)} are missing from the database.\n", flush=True)
    return not (confirmed - stored or ours["Frames with no reply"])


def main():
    parser = ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--mode", choices=MODES, help="default: both")
    add("--tablets", type=int, default=1000)
    add("--rate", type=float, default=50, help="answers a second")
    add("--emergencies", type=float, default=1, help="emergency messages a second")
    add("--seconds", type=int, default=600, help="of steady load, which gives both latency and memory")
    add("--cpu-seconds", type=int, default=25)
    add("--flood-seconds", type=int, default=10)
    options = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, options.tablets + 1000)), hard))
    sound = [run_mode(mode, options) for mode in ([options.mode] if options.mode else MODES)]
    raise SystemExit(not all(sound))


if __name__ == "__main__":
    main()
