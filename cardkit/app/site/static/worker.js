// Python, off the page's thread. The first message says where its files are. Each later one is a
// request for cardkit/worker/kernel.py, and gets one reply.

const START = `
import sys
sys.dont_write_bytecode = True
sys.path += ["/cardkit/site-packages", "/cardkit/own"]
from cardkit.worker.kernel import Kernel
sys.cardkit_answer = Kernel("/cardkit/own").answer
`;

const fail = (error) => postMessage({ failed: String(error) });
addEventListener("unhandledrejection", ({ reason }) => fail(reason));

/** Ask for every file at once, and count what arrives. Pyodide then finds its own among them. */
function fetchAll(root, sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const plainFetch = fetch;
  let arrived = 0;

  function transform(part, onward) {
    postMessage({ fetched: (arrived += part.length) / total });
    onward.enqueue(part);
  }
  async function get(name) {
    const reply = await plainFetch(root + name);
    if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
    // With room for all of it, so that a file goes on arriving while it waits for its turn.
    const body = reply.body.pipeThrough(new TransformStream({ transform }, {}, { highWaterMark: Infinity }));
    const headers = { "Content-Type": name.includes(".wasm") ? "application/wasm" : "text/javascript" };
    return new Response(name.endsWith(".bin") ? body.pipeThrough(new DecompressionStream("gzip")) : body, { headers });
  }
  const replies = new Map(Object.keys(sizes).map((name) => [root + name, get(name)]));
  for (const reply of replies.values()) reply.catch(fail);
  self.fetch = (url, options) => replies.get(`${url}`) ?? replies.get(`${url}.bin`) ?? plainFetch(url, options);
}

/**
 * From iOS 18.3.1, WebKit compiles Pyodide's two small wasm-gc modules and then crashes in them:
 * https://github.com/pyodide/pyodide/issues/5670. If they do not compile, Pyodide does without.
 * A worker cannot tell an iPad from a Mac, so this is for every WebKit.
 */
function withholdWasmGc() {
  const { compile, Module } = WebAssembly;
  function unlessOneOfThem(bytes) {
    if (/trampoline_call|JsvError_Check/.test(new TextDecoder().decode(bytes))) throw new WebAssembly.CompileError("withheld");
    return bytes;
  }
  WebAssembly.compile = async (bytes) => compile(unlessOneOfThem(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(unlessOneOfThem(bytes)) });
}

/** For cardkit/worker/library.py. An import cannot be awaited, so it may have to block. */
function offerWholeLibrary(url, cache) {
  let kept;
  self.wholeLibrary = () => {
    if (kept) return kept;
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", url, false);
    request.send();
    if (request.status !== 200) throw new Error(request.status);
    return request.response;
  };
  return async () => (kept ??= await cache?.match(url).then((found) => found?.arrayBuffer()).catch(() => null));
}

/**
 * The memory of a Python that has just started is kept, as loading it is several times quicker
 * than starting again. Pyodide's names for this are private, which is safe with its version pinned.
 */
async function start({ root, pyodide: folder, assets, library, sizes, cacheName, isWebKit }) {
  const indexURL = root + folder;
  fetchAll(root, sizes);
  if (isWebKit) withholdWasmGc();
  const bundle = fetch(`${root}${assets}python.bin`).then((reply) => reply.json());
  const glue = fetch(`${indexURL}pyodide.asm.js`).then((reply) => reply.blob());
  const scripts = Promise.all([import(`${indexURL}pyodide.js`), glue.then((blob) => import(URL.createObjectURL(blob)))]);
  const cache = cacheName && (await self.caches?.open(cacheName).catch(() => null));
  const key = `${root}${assets}started`;
  const kept = await cache?.match(key).then((found) => found?.arrayBuffer()).catch(() => null);
  const [{ loadPyodide }, { default: create }] = await scripts;
  async function createPyodideModule(settings) {
    const module = await create(settings);
    if (kept?.byteLength > module.HEAP8.length) module.growMemory(kept.byteLength); // Pyodide does not
    return module;
  }
  const options = { indexURL, stdLibURL: root + library, createPyodideModule, stdin: () => null };
  Object.assign(options, { _loadSnapshot: kept, _makeSnapshot: Boolean(cache && !kept) });
  const pyodide = await loadPyodide(options).catch(async (error) => {
    await cache?.delete(key);
    throw error;
  });
  const files = Object.entries(await bundle);
  for (const each of new Set(files.map(([name]) => name.replace(/[^/]*$/, "")))) pyodide.FS.mkdirTree(`/cardkit/${each}`);
  for (const [name, text] of files) pyodide.FS.writeFile(`/cardkit/${name}`, new TextEncoder().encode(text));
  if (!kept) pyodide.runPython(START);
  const keep = (memory) => cache.put(key, new Response(memory)).catch(() => {});
  if (options._makeSnapshot) setTimeout(keep, 1000, pyodide.makeMemorySnapshot()); // the page comes first
  postMessage({ started: true });
  const answer = pyodide.pyimport("sys").cardkit_answer;
  const lookForLibrary = offerWholeLibrary(`${indexURL}python_stdlib.zip`, cache);
  return async (request) => {
    await lookForLibrary();
    postMessage({ reply: answer(request) });
  };
}

let started, queue;
self.onmessage = ({ data }) => {
  queue = queue ? queue.then(async () => (await started)(data)) : (started = start(data));
};
