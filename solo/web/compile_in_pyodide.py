"""Run in Pyodide by compile.mjs: write the bytecode of each module that starting a game imports."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile

ENGINE = "/engine"
HEADER = MAGIC_NUMBER + b"\1" + bytes(11)  # PEP 552: not to be checked against any source


def main() -> None:
    ZipFile("/engine.zip").extractall(ENGINE)
    sys.path.append(ENGINE)
    rulesets = [f"rules.{path.parent.name}.ruleset" for path in Path(ENGINE).glob("*/*/ruleset.py")]
    for name in ("solo.web.face", "solo.play.session", "importlib.metadata", *rulesets):
        import_module(name)
    with ZipFile("/bytecode.zip", "w") as archive:
        for module in list(sys.modules.values()):
            spec = getattr(module, "__spec__", None)
            if spec and spec.has_location and spec.origin.endswith(".py"):
                home = "engine" if spec.origin.startswith(ENGINE) else "library"
                name = spec.origin.removeprefix(f"{ENGINE}/").split(".zip/")[-1]
                if f"{home}/{name}c" not in archive.namelist():
                    source = spec.loader.get_data(spec.origin)
                    code = compile(source, spec.origin, "exec", dont_inherit=True)
                    archive.writestr(f"{home}/{name}c", HEADER + marshal.dumps(code))


if __name__ == "__main__":
    main()
