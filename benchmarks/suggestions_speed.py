"""How long after a key a name is suggested on the tablet, in Chromium slowed to a cheap tablet's speed.

    python benchmarks/suggestions_speed.py

Exits 1 if any key misses the target.
"""

import os
import random
import shutil
import statistics
import sys

from playwright.sync_api import sync_playwright

from benchmarks.load.sites import seeded_site
from language.lexicon import suggestions

TARGET_MS = 100
SLOWDOWN = 4
NAMES = 40
# From the key going down until the frame after the list changed has been drawn.
TIMER = """() => {
  window.times = [];
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  const list = document.querySelector(".suggestions");
  new MutationObserver(() => {
    const since = pressed;
    const record = () => times.push(performance.now() - since);
    if (list.children.length) requestAnimationFrame(() => setTimeout(record));
  }).observe(list, { childList: true });
}"""


def reach_medicines(page) -> None:
    def press(name: str) -> None:
        page.get_by_role("button", name=name, exact=True).click()

    page.goto("/tablet/")
    press("Start in English")
    press("I understand. Continue")
    for turn, text in enumerate(
        ("Ada Lovelace", "Myself", "No", "10 Dec 1955", "Female", "A sore knee", "None")
    ):
        page.locator("#answer:visible, #mode:visible").first.wait_for()
        if page.locator("#answer").is_hidden():
            press("Type a message")
        page.locator("#answer").fill(text)
        page.keyboard.press("Enter")
        page.locator(".said.person").nth(turn).wait_for()


def main() -> int:
    names = suggestions("medicines")
    with seeded_site("sqlite", 1) as site, site.serving(), sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=os.geteuid() != 0
        )
        context = browser.new_context(base_url=site.address, viewport={"width": 820, "height": 1180})
        context.add_cookies(
            [{"name": "waitroom_tablet", "value": site.credentials["tablets"][0], "url": site.address}]
        )
        reach_medicines(page := context.new_page())
        page.evaluate(TIMER)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        for name in random.Random(0).sample(names, NAMES):
            page.get_by_role("combobox").fill("")
            page.keyboard.type(name[:5], delay=200)
        times = page.evaluate("times")
    print(f"{len(times)} keys over {len(names):,} names, with the CPU slowed {SLOWDOWN} times")
    print(f"Median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, target {TARGET_MS} ms")
    return max(times) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
