// Runs the engine under Pyodide, away from the page, which stays free to be read and scrolled.

const INDEX = "payload:/";
const LIBRARY = "/lib/python3.14";
const SAVES = "/saves.db";
const UPLOAD = "That file";

/** @type {import("pyodide").PyodideInterface} */
let python;
/** @type {{ask(verb: string, text: string): string, close(): void}} */
let face;

/** @param {string} payload @param {Contents["files"]} index */
async function unpack(payload, index) {
  const text = atob(payload);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const whole = new Uint8Array(await new Response(stream).arrayBuffer());
  /** @type {Map<string, Bytes>} */
  const files = new Map();
  let at = 0;
  for (const [name, size] of index) {
    files.set(name, whole.subarray(at, at + size));
    at += size;
  }
  return files;
}

/** @param {Map<string, Bytes>} files */
async function start(files) {
  /** @param {string} name */
  const address = (name) =>
    URL.createObjectURL(new Blob([files.get(name) ?? ""], { type: "text/javascript" }));
  // Pyodide can only fetch its other files, and a Firefox that is offline fetches not even a blob.
  self.fetch = async (url) =>
    new Response(files.get(String(url).slice(INDEX.length)), {
      headers: { "Content-Type": "application/wasm" },
    });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(address("pyodide.mjs")),
    import(address("pyodide.asm.mjs")),
  ]);
  python = await loadPyodide({
    indexURL: INDEX,
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: LIBRARY },
    createPyodideModule,
    /** @param {typeof python.FS} disk */
    async fsInit(disk) {
      for (const [path, data] of files) {
        if (!path.startsWith("/")) continue;
        disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        disk.writeFile(path, data);
      }
    },
  });
  face = python.pyimport("solo.web.face").Face();
}

/** @param {{verb: string, text: string, file?: Bytes, index: Contents["files"]}} request */
async function answer({ verb, text, file, index }) {
  if (verb === "start") {
    await start(await unpack(text, index));
    return { json: "{}" };
  }
  if (verb === "open") face.close();
  if (file) python.FS.writeFile(verb === "open" ? SAVES : UPLOAD, file);
  return { json: face.ask(verb, text), saves: python.FS.readFile(SAVES) };
}

self.onmessage = ({ data, ports: [port] }) =>
  answer(data).then(
    (result) => port.postMessage(result, result.saves ? [result.saves.buffer] : []),
    (error) =>
      port.postMessage({ json: JSON.stringify({ failure: error.message ?? "Python stopped." }) }),
  );
