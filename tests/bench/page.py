"""The published page: its size, its start beside bare Pyodide's, and its answers."""

import shutil
from statistics import median

from solo.web.runtime import VERSION, cache_folder
from tests.bench.timing import SOLO, run
from tests.browser.kit import PATIENCE, launched, served

BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide({ lockFileContents: { info: { abi_version: "2026_0" }, packages: {} } });
document.body.innerHTML = "<button id=begin>Begin</button>";
</script>"""
WHEN_LIVE = """new MutationObserver(() => {
    if (document.querySelector("#begin:enabled")) window.live ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true })"""
COVER = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? 0"
ANSWERS = """async () => {
    const times = [];
    for (let option; times.length < 40 && (option = document.querySelector(".option:not([aria-disabled])")); ) {
        const began = performance.now();
        await new Promise((shown) => {
            new MutationObserver(shown).observe(document.getElementById("story"), { childList: true });
            option.click();
        });
        times.push(performance.now() - began);
        await new Promise(requestAnimationFrame);
    }
    return times;
}"""


def speed(folder, rounds):
    file = folder / "game.html"
    *_, publishing = (run(SOLO, "publish", "while-she-lives", "--out", file) for _ in range(2))
    shutil.copytree(cache_folder() / f"pyodide-{VERSION}", folder, dirs_exist_ok=True)
    (folder / "bare.html").write_text(BARE)
    live, covers, answers = {"bare": [], "game": []}, [], []
    with launched() as browser, served(folder) as host:
        for name in [*live] * rounds:
            with browser.new_context() as context:
                page = context.new_page()
                page.add_init_script(WHEN_LIVE)
                page.goto(f"{host}/{name}.html")
                page.wait_for_selector("#begin:enabled", timeout=PATIENCE)
                live[name].append(page.evaluate("live") / 1000)
                if name == "game":
                    covers.append(page.evaluate(COVER) / 1000)
                    page.click("#begin")
                    answers += page.evaluate(ANSWERS)
    bare, game = map(median, live.values())
    yield "The flagship as a page", "Measured"
    yield "`publish`, with the runtime cached", f"{publishing.seconds:.1f} s"
    yield "Size", f"{file.stat().st_size / 10**6:.1f} MB"
    yield "The cover is readable", f"{median(covers):.2f} s"
    yield "The first choice is live", f"{game:.1f} s"
    yield "Bare Pyodide starts", f"{bare:.1f} s (the page takes {game / bare:.2f} times as long)"
    yield (
        "An answer with its save: median, slowest",
        f"{median(answers):.0f}, {max(answers):.0f} ms",
    )
