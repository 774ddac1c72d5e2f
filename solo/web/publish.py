"""An adventure, the engine and the runtime as one page."""

import gzip
import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from rules.installed import folder_of_ruleset
from solo.adventure.model import Adventure
from solo.adventure.pictures import MEDIA_TYPES
from solo.adventure.problems import FileProblem
from solo.loading.files import explained, file_inside
from solo.script.prose import harmless, label
from solo.web.bytecode import compiled
from solo.web.engine import ROOT, engine_files, notices
from solo.web.face import ADVENTURE
from solo.web.needed import needed
from solo.web.runtime import LIBRARY, LOCK, SITE, STANDARD_LIBRARY, Files, unzipped, zipped

PAGE = Path(__file__).with_name("page")
MODULES = ("dom", "storage", "game", "story", "prompt", "glance", "panels", "main")
MOST_PICTURE_BYTES = 200_000_000  # a browser holds the whole page in memory, several times over

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./\w+\.js";\n', re.MULTILINE)
# In TOML: any of the four kinds of string, in which # is only a character, or else a comment.
_STRING_OR_COMMENT = re.compile(
    r"""("{3}(?:\\.|.)*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"])*"|'[^']*')|#[^\r\n]*""", re.DOTALL
)


def page_of(adventure: Adventure, folder: Path, runtime: Files) -> str:
    """`folder` is where its files are. Raises FileProblem."""
    header = adventure.header
    if folder_of_ruleset(header.rules).parent != ROOT / "rules":
        raise FileProblem(f'The ruleset "{header.rules}" is a plug-in, which a page cannot carry.')
    pictures = _pictures(adventure, folder)
    story = _sources(adventure, folder)
    story |= dict.fromkeys(pictures, b"")  # loading asks only that a picture be there
    files = _python(runtime)
    files |= {f"{ADVENTURE.as_posix()}/{name}": data for name, data in story.items()}
    # One inline module, since a page that is opened as a file cannot import another.
    script = "\n".join(_IMPORT.sub("", _text(f"{name}.js")) for name in MODULES)
    style = _text("page.css")
    environment = Environment(autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    return environment.from_string(_text("page.html")).render(
        title=harmless(header.title),
        author=harmless(header.author),
        blurb=harmless(header.blurb).split("\n\n"),
        language=header.language,
        cover=header.cover and (pictures[header.cover.file], label(header.cover.alt.fixed)),
        policy=_policy(script, style),
        script=Markup(script),
        style=Markup(style),
        notices=sorted(notices(), key=lambda notice: notice[0].casefold()),
        contents={
            "name": {"id": header.id, "title": header.title, "author": header.author},
            "worker": _data_url("text/javascript", _text("worker.js").encode()),
            "files": [(name, len(data)) for name, data in files.items()],
            "pictures": {
                scene.image.file: pictures[scene.image.file]
                for scene in adventure.scenes.values()
                if scene.image
            },
        },
        payload=Markup(b64encode(gzip.compress(b"".join(files.values()), 6, mtime=0)).decode()),
    )


def _python(runtime: Files) -> Files:
    """Pyodide's files by name, and those for its file system by path.

    The standard library is among those, since Python compiles a module in an archive twice.
    """
    library = unzipped(runtime[STANDARD_LIBRARY])
    library |= {SITE + path: data for path, data in engine_files().items()}
    files = runtime | {STANDARD_LIBRARY: zipped({}), "pyodide-lock.json": json.dumps(LOCK).encode()}
    return files | {
        LIBRARY + path: data for path, data in compiled(needed(library), runtime).items()
    }


def _sources(adventure: Adventure, folder: Path) -> Files:
    """As a folder to load. A lone file may have a name that a folder would pass over."""
    if len(adventure.sources) == 1:
        return {"adventure.toml": _uncommented(adventure.sources[0].text)}
    return {
        Path(source.name).relative_to(folder).as_posix(): _uncommented(source.text)
        for source in adventure.sources
    }


def _uncommented(toml: str) -> bytes:
    """A writer's remarks are private. Each line keeps its number, for the message of a fault."""
    return _STRING_OR_COMMENT.sub(r"\1", toml).encode()


def _pictures(adventure: Adventure, folder: Path) -> dict[str, str]:
    """As addresses for <img>, in which an SVG can run no script and fetch nothing."""
    paths = {each.file: file_inside(folder, each.file) for each in adventure.pictures()}
    with explained("read"):
        if sum(path.stat().st_size for path in paths.values()) > MOST_PICTURE_BYTES:
            limit = f"{MOST_PICTURE_BYTES // 10**6} MB"
            raise FileProblem(f"The pictures come to over {limit}, too much for one page.")
        return {
            name: _data_url(MEDIA_TYPES[path.suffix.lower()], path.read_bytes())
            for name, path in paths.items()
        }


def _policy(script: str, style: str) -> str:
    """Only the page's own script and style, and what that script unpacks. No network."""
    return (
        f"default-src 'none'; script-src {_hash(script)} blob: 'wasm-unsafe-eval'; "
        f"style-src {_hash(style)}; img-src data:; worker-src data: blob:; "
        "base-uri 'none'; form-action 'none'"
    )


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def _text(name: str) -> str:
    return (PAGE / name).read_text(encoding="utf-8")
