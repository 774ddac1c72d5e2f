import re
from html.parser import HTMLParser

import pytest

from tests.bench import road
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
