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
function fetchAll(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const plainFetch = fetch;
  let arrived = 0;

  async function count(body) {
    const reader = body.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      postMessage({ fetched: (arrived += part.value.length) / total });
    }
  }
  async function get(url) {
    const reply = await plainFetch(url);
    if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
    count(reply.clone().body);
    const wasm = "application/wasm"; // a browser compiles nothing else, and not every host says it
    const isMislabelled = url.endsWith(".wasm") && reply.headers.get("Content-Type") !== wasm;
    return isMislabelled ? new Response(reply.body, { headers: { "Content-Type": wasm } }) : reply;
  }
  const replies = new Map(Object.keys(sizes).map((url) => [url, get(url)]));
  for (const reply of replies.values()) reply.catch(fail);
  self.fetch = (url, options) => replies.get(String(url)) ?? plainFetch(url, options);
}

async function readBundle(url) {
  const { body } = await fetch(url);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * The memory of a Python that has just started is kept, as loading it is several times quicker
 * than starting again. Pyodide's names for this are private, which is safe with its version pinned.
 */
async function start({ pyodide: folder, assets, sizes, cacheName }) {
  fetchAll(sizes);
  const bundle = readBundle(`${assets}python.bin`);
  const scripts = Promise.all([import(`${folder}pyodide.js`), import(`${folder}pyodide.asm.js`)]);
  const cache = await self.caches?.open(cacheName).catch(() => null);
  const key = `${assets}started`;
  const kept = await cache?.match(key).then((found) => found?.arrayBuffer()).catch(() => null);
  const [{ loadPyodide }, { default: create }] = await scripts;
  async function createPyodideModule(settings) {
    const module = await create(settings);
    if (kept?.byteLength > module.HEAP8.length) module.growMemory(kept.byteLength); // Pyodide does not
    return module;
  }
  const stdin = () => null;
  const options = { indexURL: folder, createPyodideModule, stdin, _loadSnapshot: kept, _makeSnapshot: Boolean(cache && !kept) };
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
  return pyodide.pyimport("sys").cardkit_answer;
}

let started;
onmessage = async ({ data }) => {
  if (!started) return (started = start(data));
  postMessage({ reply: (await started)(data) });
};
