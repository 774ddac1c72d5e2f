import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solo.adventure.reach import distances, gathered
from solo.graph.edges import edges_of
from solo.loading.load import load_adventure
from tests.bench import road, shapes
from tests.kit import TOLL_BRIDGE, run, write

ODD = '</script><b>&amp;\\\\ \\"x'


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def test_the_map_is_one_page_with_odds_endings_problems_and_text():
    path = write(
        TOLL_BRIDGE.read_text("utf-8") + f'[scene.attic]\ntitle = "{ODD}"\nending = "mixed"',
        header="",
    )
    page = run("map", path, "-o", "-").stdout
    tags = Tags(page).found
    scenes = {each["data-id"]: each["class"] for tag, each in tags if "data-id" in each}
    assert (scenes["far_bank"], scenes["attic"]) == ("scene win", "scene mixed problem")
    assert ("Rain has driven" in page, "check 53–54%" in page) == (True, True)
    assert not [tag for tag, each in tags if tag == "b" or "src" in each or "href" in each]
    dot = run("map", path, "--dot").stdout
    assert '"bridge" -> "last_night" [label="Remember last night"];' in dot
    assert '[label="</script><b>&amp;amp;\\\\ \\"x", peripheries=2]' in dot


@pytest.mark.parametrize("size", [200, 500])
def test_many_scenes_never_overlap_and_start_at_the_top(size):
    page = run("map", write(road.as_toml(road.road(size)), header=""), "-o", "-").stdout
    places = {
        name: (float(x), float(y))
        for name, x, y in re.findall(r'data-id="(\w+)" transform="translate\((.*?),(.*?)\)', page)
    }
    assert len(places) == size + 1
    assert places["s0"][1] == min(y for _, y in places.values())
    boxes = list(places.values())
    assert all(
        abs(a[0] - b[0]) >= 150 or abs(a[1] - b[1]) >= 44
        for n, a in enumerate(boxes)
        for b in boxes[:n]
    )


@pytest.mark.parametrize("name", ["low-water", "perishable", "while-she-lives"])
def test_every_bundled_adventure_has_a_map_with_no_two_scenes_in_one_place(name):
    places = re.findall(r'data-id="\w+" transform="(.*?)"', run("map", name, "-o", "-").stdout)
    assert len(set(places)) == len(places) > 10


def test_a_tag_and_a_shared_menu_are_each_one_box():
    path = write("""
        [scene]
        start = { include = "menu" }
        menu.choice.on = { text = "On", goto = { draw = "road" } }
        a = { tags = "road", include = "menu" }
        b = { tags = "road", ending = "win" }
    """)
    dot = run("map", path, "--dot").stdout
    assert sorted(re.findall(r'"(.*?)" -> "(.*?)"', dot)) == [
        ("/tag/road", "a"), ("/tag/road", "b"), ("a", "menu"), ("menu", "/tag/road"), ("start", "menu"),
    ]  # fmt: skip
    page = run("map", path, "-o", "-").stdout
    assert all(f">{words}<" in page for words in ("Draw: road", "one of 2 scenes", "shared menu"))


@pytest.mark.parametrize("shape", [name for name in shapes.SHAPES if name != "errors"])
def test_the_graph_grows_with_the_file_and_each_box_has_a_place_of_its_own(shape):
    def edges(size):
        return len(edges_of(load_adventure(write(shapes.as_toml(shape, size), header=""))))

    assert edges(500) <= 12 * edges(50)
    page = run("map", write(shapes.as_toml(shape, 50), header=""), "-o", "-").stdout
    places = re.findall(r'data-id=".*?" transform="(.*?)"', page)
    assert len(set(places)) == len(places) > 50


@given(st.dictionaries(st.sampled_from("abcdefg"), st.lists(st.sampled_from("abcdefg"))))
@settings(derandomize=True)
def test_gathering_marks_agrees_with_a_search_from_each_node(graph):
    marks = {name: 1 << number for number, name in enumerate("abcd")}
    found = gathered(graph, marks)
    for name in "abcdefg":
        assert found[name] == sum(marks.get(other, 0) for other in distances(graph, [name]))
