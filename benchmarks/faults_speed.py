"""Alerts and answers through killed services, frozen links, a stepped clock and a silent mail server."""

from argparse import ArgumentParser

from benchmarks.load.faults import run_faults
from benchmarks.load.sites import MODES, seeded_site


def report(mode, options):
    with seeded_site(mode, options.tablets) as site:
        outcome = run_faults(site, mode, options.alerts)
    print(f"{mode}: {outcome.confirmed_alerts:,} alerts and {outcome.confirmed_answers:,} answers confirmed.")
    print(f"  Faults found: {', '.join(outcome.failures) or 'none lost, doubled or unheard'}")
    print(f"  Patients were told {outcome.told_not_working} times that the assistant was not working.")
    print(f"  The slowest alert reached staff {outcome.slowest_to_staff:.1f} s after its confirmation.")
    print(f"  {outcome.paged_only:,} reached the pager and no desk.")
    for fault, (alerting, judging) in outcome.recovery_seconds.items():
        print(f"  {fault}: alerting after {alerting:.1f} s, judging after {judging:.1f} s", flush=True)
    return not outcome.failures


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=MODES, help="default: both")
    parser.add_argument("--alerts", type=int, default=2000)
    parser.add_argument("--tablets", type=int, default=10)
    options = parser.parse_args()
    sound = [report(mode, options) for mode in ([options.mode] if options.mode else MODES)]
    raise SystemExit(not all(sound))


if __name__ == "__main__":
    main()
