// Runs compile_in_pyodide.py under Node. The argument is a folder with Pyodide and engine.zip.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const python = await loadPyodide({ indexURL: folder });
python.FS.writeFile("/engine.zip", readFileSync(join(folder, "engine.zip")));
python.runPython(readFileSync(new URL("compile_in_pyodide.py", import.meta.url), "utf8"));
writeFileSync(join(folder, "bytecode.zip"), python.FS.readFile("/bytecode.zip"));
