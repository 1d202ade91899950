"""Alerts and answers through killed services, frozen links, a stepped clock and a silent mail server.

Ten tablets check patients in as fast as they can. At nine of them each patient raises one emergency: on the
welcome screen, by button or in words. Tablets and the desk reconnect, resume and send again as their pages
do. Each alert pages a webhook and emails 20 staff, through a mail server that accepts connections and never
answers.

Every alert and answer that a tablet saw confirmed must be in the database exactly once, and every alert must
have reached the desk or the webhook. No visit may be abandoned, and every finished one must get judged.
Otherwise it exits 1.

`FAULTS` in load/faults.py lists the faults. A frozen link to PostgreSQL or Redis either holds its bytes or
drops them. The clock is stepped inside Waitroom's processes, and not for PostgreSQL or Redis. A killed Redis,
PostgreSQL or `waitroom serve` is started again after three seconds, as a service manager would, and nothing
else is touched. Recovery is timed from the end of each fault, until another alert is confirmed and until
another visit is judged.
"""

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
