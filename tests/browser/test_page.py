"""The published page in Chromium. `make test-web` runs these."""

from pathlib import Path
from random import Random

import pytest
import tomli

import solo
from solo.loading.sources import bundled
from solo.web.publish import page_of
from solo.web.runtime import from_folder
from tests import kit
from tests.browser.kit import Tab, launched, served

MODULES = Path(__file__).parents[2] / "node_modules"
MARKUP = "</script><img src=x onerror=alert(1)><!--"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="alert(1)"><script>alert(2)</script><image href="x.png"/></svg>'
WELL = """
[adventure]
id = "well"
title = '{title}'
author = '{words}'
blurb = '{words}'
start = "top"
rules = "none"
cover = {{ file = "art/well.svg", alt = '{words}' }}
[command.listen]
text = "A drip."
[scene.top]
image = {{ file = "art/well.svg", alt = '{words}' }}
text = '{words}'
choice.down = {{ text = 'Down {words}', goto = "bottom" }}
choice.leave = {{ text = "Leave", goto = "end" }}
[scene.bottom]
text = "It is {bottom}."
choice.up = {{ text = "Up", goto = "top" }}
choice.stay = {{ text = "Stay", goto = "end" }}
[scene.end]
text = "Done."
ending = "win"
"""


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def context(browser):
    with browser.new_context(reduced_motion="reduce", color_scheme="light") as context:
        yield context


def publish(folder, file):
    page = page_of(solo.load(folder), folder, from_folder(MODULES / "pyodide"))
    file.write_text(page, encoding="utf-8")
    return file.as_uri()


def well(file, title="The Well", words="Deep.", bottom="dark"):
    folder = file.with_suffix("")
    (folder / "art").mkdir(parents=True, exist_ok=True)
    (folder / "art/well.svg").write_text(SVG)
    (folder / "well.toml").write_text(WELL.format(title=title, words=words, bottom=bottom))
    return publish(folder, file)


def violations(tab):
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    found = tab.page.evaluate("axe.run({preload: false})")["violations"]
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in found]


def answer(tab, game, given, then=None):
    """In the page and in the library alike, which must agree. A boost is two answers in one."""
    if option := next((each for each in game.reply.options if given in (each.id, each.text)), None):
        plus = "+" if option.boost and option.boost.id == then else ""
        tab.take(f"{plus}{option.number}")
        given = option.id + plus
    else:
        assert game.reply.takes_text, given
        with tab.moving():
            tab.type(given)
    reply = game.send(given)
    assert tab.words() == " ".join(passage.text for passage in reply.passages).split()
    assert tab.dice() == [face for roll in reply.rolls for face in roll.faces + roll.their_faces]
    assert tab.labels() == [option.text for option in reply.options]
    assert tab.facts() == [
        {fact for fact in option.facts if not fact.startswith(f"{option.number}+ ")}  # a button
        for option in reply.options
    ]


@pytest.mark.parametrize("name", bundled())
def test_a_walkthrough_gives_the_terminals_words_and_dice_with_no_network(name, context, tmp_path):
    folder = bundled()[name]
    plans = [tomli.loads(f.read_text("utf-8")) for f in sorted(folder.glob("walkthroughs/*.toml"))]
    whole = (plan for plan in plans if "ending" in plan["step"][-1] and "at" not in plan)
    plan = min(whole, key=lambda plan: len(plan["step"]))
    setup = {"seed": int(plan.get("seed", 0)), "rolls": plan.get("rolls"), "hero": plan.get("hero")}
    context.set_offline(True)
    tab = Tab(context, publish(folder, tmp_path / "game.html"))
    seen = set()
    steps = (step.get("answer", []) for step in plan["step"])
    answers = [str(each) for step in steps for each in (step if isinstance(step, list) else [step])]
    with solo.Session(solo.load(name), brisk=True, **setup) as game:
        tab.load(game.export_save())
        while (turn := game.glance().turn) < len(answers):
            answer(tab, game, *answers[turn : turn + 2])
            if game.reply.prompt not in seen:
                seen.add(game.reply.prompt)
                assert violations(tab) == [], game.reply.prompt
        assert game.reply.ending == plan["step"][-1]["ending"]
    assert violations(tab) == []
    assert tab.frame.is_visible("text=Play again")
    assert tab.faults == []
    assert {url.split(":")[0] for url in tab.requests[1:]} <= {"blob", "data"}


def test_a_bargain_resumes_moves_to_the_terminal_and_is_accessible(context, tmp_path):
    adventure = solo.load("low-water")
    for seed in range(200):
        game, random = solo.Session(adventure, seed=seed, brisk=True), Random(seed)
        while not (game.reply.ending or (game.reply.offer and game.reply.offer.costs)):
            ids = [option.id for option in game.reply.options if not option.locked]
            game.send("counter" if "counter" in ids else random.choice(ids or ["Words"]))
        if not game.reply.ending:
            break
    address = publish(bundled()["low-water"], tmp_path / "game.html")
    tab = Tab(context, address)
    assert violations(tab) == []
    tab.load(game.export_save())
    tab.page.close()

    tab = Tab(context, address)
    assert tab.labels() == [option.text for option in game.reply.options]
    assert game.reply.offer.costs[0][0] in tab.text(".scales")
    assert violations(tab) == []
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.page.emulate_media(color_scheme="dark")
    assert violations(tab) == []
    for panel in ("Endings and achievements", "Explain the last roll", "Credits and licences"):
        tab.open("Menu")
        tab.press(panel)
        tab.page.wait_for_selector("#panel-title:not(:text-is('Menu'))")
        assert violations(tab) == [], panel
    for panel in ("Sheet", "Journal", "Menu", "Saves"):
        tab.open(panel)
        assert violations(tab) == [], panel

    with tab.page.expect_download() as download:
        tab.press("Download this game")
    assert kit.run("saves", "import", str(download.value.path())).exit_code == 0
    with solo.Session(adventure, saves=kit.home()) as resumed:
        assert resumed.reply.options == game.reply.options


def test_a_hero_is_built_and_a_misspelt_rule_is_found_on_a_phone(context, tmp_path):
    name = next(name for name in bundled() if solo.load(name).header.custom_heroes)
    tab = Tab(context, publish(bundled()[name], tmp_path / "game.html"))
    tab.page.set_viewport_size({"width": 360, "height": 640})
    with solo.Session(solo.load(name), brisk=True) as game:
        tab.load(game.export_save())
        answer(tab, game, "custom")
        seen = set()
        while game.reply.scene is None:
            reply = game.reply
            first = next((each.id for each in reply.options if not each.locked), "Élodie")
            if reply.prompt not in seen:
                seen.add(reply.prompt)
                assert violations(tab) == [], reply.prompt
            answer(tab, game, reply.default or first)
        assert violations(tab) == []
        tab.open("Menu")
        tab.press("Rules")
        topic = tab.text(".topics button:last-child")
        tab.press(topic)
        tab.page.wait_for_selector("#panel-body .heading")
        assert game.send(f"/rules {topic}").passages[0].text == tab.text("#panel-body .heading")
        assert violations(tab) == []
        for word in ("bargian", "сделка"):
            tab.type(word, "dialog")
            said = game.send(f"/rules {word}").error
            tab.page.locator("#panel-body").get_by_text(said).wait_for()
        assert (violations(tab), tab.faults) == ([], [])


def test_a_named_save_is_deleted_for_good_after_a_second_asking(context, tmp_path):
    address = well(tmp_path / "well.html")
    tab = Tab(context, address)
    tab.open("Saves")
    for name in ("Top", "Spare"):
        tab.type(name, "dialog")
        tab.page.get_by_label(f"Load {name}").wait_for()
    tab.page.get_by_label("Delete Spare").dblclick()
    tab.press("Delete Top")
    assert violations(tab) == []
    tab.press("Delete Top")
    tab.page.wait_for_selector("#panel-news:has-text('Deleted')")
    tab.page.keyboard.press("Escape")
    tab.take(1)
    tab.page.close()

    tab = Tab(context, address)
    assert tab.labels() == ["Up", "Stay"]
    tab.open("Saves")
    assert tab.page.locator(".ledger strong").all_text_contents() == ["This game", "Spare"]
    with tab.moving():
        tab.press("Load Spare")
    assert "Leave" in tab.labels()


def test_the_keyboard_keeps_its_place_and_each_new_prompt_takes_the_focus(context, tmp_path):
    tab = Tab(context, well(tmp_path / "well.html", words="Deep. " * 300))
    tab.page.evaluate("scrollTo(0, 200)")
    tab.open("Sheet")
    tab.page.keyboard.press("Escape")
    assert tab.page.evaluate("scrollY") == 200
    tab.page.evaluate("window.taken = 0; addEventListener('focusin', () => taken++)")
    for _ in range(2):
        with tab.moving():
            tab.page.keyboard.press("1")
    assert tab.page.evaluate("taken") == 2
    with tab.moving():
        tab.press("listen")
    assert (tab.words(), tab.labels()[1]) == (["A", "drip."], "Leave")


def test_a_page_published_without_node_has_what_is_imported_late(context, tmp_path, monkeypatch):
    with monkeypatch.context() as machine:
        machine.setenv("PATH", "")
        machine.setenv("SOLO_CACHE", str(tmp_path))
        address = publish(bundled()["low-water"], tmp_path / "game.html")
    assert ".pyc" not in (tmp_path / "game.html").read_text("utf-8")
    tab = Tab(context, address)
    (tables := tmp_path / "weather.md").write_text("# Weather\n\n- Rain\n- Fog\n")
    with solo.Session(solo.load("low-water"), brisk=True, tables=tables) as game:
        tab.load(game.export_save())
        answer(tab, game, game.reply.options[0].id)
    tab.open("Menu")
    tab.press("Rules")
    tab.type("bargian", "dialog")
    tab.page.get_by_text("Did you mean").wait_for()
    assert tab.faults == []


def test_text_stays_text(context, tmp_path):
    tab = Tab(context, well(tmp_path / "well.html", title=MARKUP, words=MARKUP))
    assert tab.page.title() == MARKUP
    assert tab.labels()[0] == f"Down {MARKUP}"
    assert tab.page.evaluate("document.querySelector('#story img').decode().then(() => true)")
    tab.open("Journal")
    tab.type(MARKUP, "dialog")
    tab.page.wait_for_selector("dialog .detail")
    assert MARKUP in tab.text("dialog .detail")
    tab.open("Saves")
    tab.type(MARKUP, "dialog")
    tab.page.wait_for_selector(".ledger button")
    assert MARKUP in tab.text(".ledger:has(button)")
    assert tab.page.locator("img").count() == 2
    assert (tab.faults, [url for url in tab.requests if url.endswith(("/x", "x.png"))]) == ([], [])

    for bad, said in (
        ("{}", "not a whole save"),
        (solo.Session(solo.load("low-water")).export_save(), "another adventure"),
    ):
        tab.upload(bad)
        tab.page.wait_for_selector(f"#panel-news:has-text('{said}')")
    with served(tmp_path) as host:
        reach = "url => fetch(url, {mode: 'no-cors'}).then(() => 'reached', () => 'refused')"
        assert tab.page.evaluate(reach, host) == "refused"


def test_tabs_never_mix_turns_versions_keep_games_and_namesakes_do_not_share(context, tmp_path):
    with served(tmp_path) as host:
        well(tmp_path / "one.html")
        first, second = Tab(context, f"{host}/one.html"), Tab(context, f"{host}/one.html")
        with first.moving():
            first.page.keyboard.press("1")
        second.take(2)
        assert "Another tab" in second.text(".error")
        assert second.labels() == ["Up", "Stay"]
        first.page.close()
        second.page.close()

        well(tmp_path / "moved.html", bottom="damp")
        assert "It is damp." in Tab(context, f"{host}/moved.html").text()
        well(tmp_path / "other.html", title="Another Well")
        asked = Tab(context, f"{host}/other.html", begin="text=your saves of The Well")
        assert (asked.text("#begin"), asked.labels()) == ("Begin", ["Up", "Stay"])
        asked.take(2)  # in a copy
        well(tmp_path / "one.html", title="The Well, Retitled")
        assert Tab(context, f"{host}/one.html?").labels() == ["Up", "Stay"]


def test_saves_that_cannot_be_opened_are_left_and_play_is_saved_apart(context, tmp_path):
    address = well(tmp_path / "well.html")
    first_block = """async (spoil) => {
        const done = (request) => new Promise((ok) => { request.onsuccess = () => ok(request.result) });
        const database = await done(indexedDB.open("solo-fiction"));
        const store = database.transaction("saves", "readwrite").objectStore("saves");
        const key = (await done(store.getAllKeys())).find((key) => key[1] === 0);
        if (spoil) await done(store.put(new Uint8Array(16384).fill(7), key));
        return (await done(store.get(key)))[0];
    }"""
    Tab(context, address).page.evaluate(first_block, True)
    tab = Tab(context, address)
    assert "left as they are" in tab.text("#warning")
    tab.take(1)
    assert tab.page.evaluate(first_block, False) == 7
    assert Tab(context, address).labels() == ["Up", "Stay"]


def test_a_sandboxed_frame_says_that_it_cannot_save_and_plays(context, tmp_path):
    well(tmp_path / "well.html")
    frame = '<iframe sandbox="allow-scripts" src="well.html" width="800" height="600"></iframe>'
    (tmp_path / "host.html").write_text(frame)
    with served(tmp_path) as host:
        tab = Tab(context, f"{host}/host.html", framed=True)
        assert "will not let the page save" in tab.text("#warning")
        tab.take(1)
        with tab.moving():
            tab.press("Undo")
        assert "Leave" in tab.labels()


def test_full_storage_is_told_and_the_moves_are_saved_once_there_is_room(context, tmp_path):
    address = well(tmp_path / "well.html")
    tab = Tab(context, address)
    tab.page.evaluate(
        """() => {
            window.put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
        }"""
    )
    tab.take(1)
    assert "not saved" in tab.text("#warning")
    assert violations(tab) == []
    with tab.page.expect_event("dialog") as asked:
        tab.page.close(run_before_unload=True)
    asked.value.dismiss()
    tab.page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
    tab.take(2)
    assert tab.text("#warning") == ""
    assert "Done." in Tab(context, address).text()
