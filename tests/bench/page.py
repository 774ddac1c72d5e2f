"""The published page: its size, its start beside bare Pyodide's, and its answers."""

import shutil
from collections import defaultdict
from operator import truediv
from statistics import median, quantiles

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
    publish = (SOLO, "publish", "while-she-lives", "--out")
    run(*publish, folder / "bytecode.html")  # which fills the cache
    shutil.copytree(cache_folder() / f"pyodide-{VERSION}", folder, dirs_exist_ok=True)
    no_node = ("env", "PATH=", f"SOLO_CACHE={folder}")
    publishing = {
        "bytecode": run(*publish, folder / "bytecode.html"),
        "source": run(*no_node, *publish, folder / "source.html", "--runtime", folder),
    }
    (folder / "bare.html").write_text(BARE)
    live, covers, answers = defaultdict(list), defaultdict(list), defaultdict(list)
    with launched() as browser, served(folder) as host:
        for name in ["bare", *publishing] * rounds:
            with browser.new_context() as context:
                page = context.new_page()
                page.add_init_script(WHEN_LIVE)
                page.goto(f"{host}/{name}.html")
                page.wait_for_selector("#begin:enabled", timeout=PATIENCE)
                live[name].append(page.evaluate("live") / 1000)
                if name in publishing:
                    covers[name].append(page.evaluate(COVER) / 1000)
                    page.click("#begin")
                    answers[name] += page.evaluate(ANSWERS)
    bare = median(live["bare"])
    # Round by round, since whatever else the machine is doing comes and goes.
    ratios = {name: median(map(truediv, live[name], live["bare"])) for name in publishing}
    rows = {
        "`publish`, with the runtime cached": lambda name: f"{publishing[name].seconds:.1f} s",
        "Size": lambda name: f"{(folder / f'{name}.html').stat().st_size / 10**6:.1f} MB",
        "The cover is readable": lambda name: f"{median(covers[name]):.2f} s",
        "The first choice is live": lambda name: f"{median(live[name]):.1f} s",
        f"That, over bare Pyodide's {bare:.1f} s": lambda name: f"{ratios[name]:.2f}",
        "An answer with its save: median, 95th centile, slowest": lambda name: _ms(answers[name]),
    }
    yield "The flagship as a page", "Published with Node", "Without"
    for label, figure in rows.items():
        yield label, *map(figure, publishing)


def _ms(times):
    return f"{median(times):.0f}, {quantiles(times, n=20)[-1]:.0f}, {max(times):.0f} ms"
