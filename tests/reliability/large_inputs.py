"""Each kind of file that Solo reads, of just so many bytes. Each gives a command, and lines."""

import shutil
from itertools import count

from solo.web import runtime
from tests.kit import HEADER, TOLL_BRIDGE, home, run, solo, write
from tests.reliability.small_inputs import WON

RAIN = "Rain again. "


def filled(name, size, head, filler):
    """The head, as many numbered copies of the filler as fit, and then spaces."""
    path = write("", "", name)
    with path.open("wb") as file:
        file.write(head.encode())
        for number in count():
            if file.tell() + len(piece := filler.format(number, number + 1).encode()) > size:
                break
            file.write(piece)
        file.write(b" " * (size - file.tell()))
    return path


def adventure(size, scene):
    path = filled("test.toml", size, f'{HEADER}[scene.start]\nending = "win"\n', scene)
    return ["play", path, "--json", "--new"], ()


def prose(size):
    return adventure(size, f'[scene.s{{}}]\ntext = "{RAIN * 800}"\nending = "win"\n')


def scenes(size):
    choices = "".join(f'choice.{c} = {{{{ text = "Go {c}", goto = "start" }}}}\n' for c in "abc")
    return adventure(size, f'[scene.s{{}}]\ntext = "{RAIN * 50}"\n{choices}')


def house_rules(size):
    path = filled("rules.toml", size, "[house_rules]\n", "difficulties.d{} = 20\n")
    return ["play", TOLL_BRIDGE, "--json", "--new", "--house-rules", path], ["remember"]


def hero(size):
    path = filled("hero.toml", size, "[hero.eda]\n", f'[item.i{{}}]\ntext = "{RAIN * 20}"\n')
    return ["play", TOLL_BRIDGE, "--json", "--new", "--hero", path], ["remember"]


def policy(size):
    path = filled("policy.toml", size, "", '[[rule]]\nprompt = "choice"\navoid = "c{}"\n')
    return ["playtest", TOLL_BRIDGE, "--runs", 1, "--jobs", 1, "--policy", path], ()


def tables(path):
    return ["table", "d6", "--json", "--new", "--hero", "random", "--tables", path], ["idea sky0"]


def toml_tables(size):
    return tables(filled("sky.toml", size, "", f"[table.sky{{}}]\nrows = {[RAIN] * 20}\n"))


def markdown_tables(size):
    rows = "".join(f"| {n} | {RAIN} | And no wind. |\n" for n in range(1, 21))
    return tables(filled("sky.md", size, "", f"# Sky{{}}\n| d20 | A | B |\n|-|-|-|\n{rows}\n"))


def walkthrough(size):
    text = RAIN * 100
    filled("walkthroughs/long.toml", size, "", f'[[step]]\nanswer = "go"\ntext = "{text}"\n')
    return ["test", write(f'[scene.start.choice.go]\ntext = "Go"\nsay = "{text}"')], ()


def twine(size, passage):
    path = filled("story.twee", size, ":: Start\n[[p0]]\n", f":: p{{0}}\n{passage} [[p{{1}}]]\n")
    return ["import", path, "--out", path.with_name("imported")], ()


def twine_prose(size):
    return twine(size, RAIN * 200)


def twine_pictures(size):
    return twine(size, f'<img src="data:image/png;base64,{{0:04}}{"A" * 200_000}">')


def publishing(body, *options):
    path = write(f'[scene.start]\n{body}\ngoto = "won"\n{WON}')
    return ["publish", path, "--out", path.with_suffix(".html"), *options], ()


def picture(size):
    filled("rain.svg", size, "", f"<!-- {RAIN * 1000} -->")
    return publishing('image = { file = "rain.svg", alt = "Rain" }')


def runtime_file(size):
    """In a copy of the cached runtime, which the first `publish` fetches."""
    run(*publishing("")[0])
    folder = home().parent / "runtime"
    shutil.copytree(runtime.cache_folder() / f"pyodide-{runtime.VERSION}", folder)
    with (folder / "pyodide.asm.wasm").open("ab") as file:
        file.truncate(size)
    return publishing("", "--runtime", folder)


def exported_save(size):
    """Spaces after the JSON change nothing but its size."""
    solo("play", "low-water")
    path = home().parent / "save.json"
    with path.open("wb") as file:
        file.write(solo("saves", "export", "low-water", "main").stdout.encode())
        while left := size - file.tell():
            file.write(b" " * min(left, 2**20))
    return ["saves", "import", path], ()
