// Runs compile_in_pyodide.py under Node. The argument is a folder with Pyodide and library.zip.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
// A traceback's columns would be a large part of the bytecode, and a page shows none.
const python = await loadPyodide({ indexURL: folder, env: { PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("/library.zip", readFileSync(join(folder, "library.zip")));
python.runPython(readFileSync(new URL("compile_in_pyodide.py", import.meta.url), "utf8"));
writeFileSync(join(folder, "bytecode.zip"), python.FS.readFile("/bytecode.zip"));
