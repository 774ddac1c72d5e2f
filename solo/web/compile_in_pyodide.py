"""Run in Pyodide by compile.mjs: write the bytecode of each module that starting a game imports."""

import marshal
import site
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

HEADER = MAGIC_NUMBER + b"\1" + bytes(11)  # PEP 552: not to be checked against any source


def main() -> None:
    packages = Path(site.getsitepackages()[0])
    home, library = packages.parent, ZipFile("/library.zip")
    library.extractall(home)
    rulesets = [f"rules.{path.parent.name}.ruleset" for path in packages.glob("*/*/ruleset.py")]
    for name in ("solo.web.face", "solo.play.session", *rulesets):
        import_module(name)
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    origins = [spec.origin for spec in specs if spec and spec.has_location]
    imported = {origin.split(".zip/")[-1].removeprefix(f"{home}/") for origin in origins}
    with ZipFile("/bytecode.zip", "w") as archive:
        for path in sorted(imported & set(library.namelist())):
            code = compile(library.read(path), home / path, "exec", dont_inherit=True)
            archive.writestr(f"{path}c", HEADER + marshal.dumps(code))


if __name__ == "__main__":
    main()
