// Everything that differs between Voila, JupyterLab, a plain-HTTP class server and a static site.

const LONGEST = 1_000_001; // just over Python's limit, which is enough for it to refuse

const config = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
const inApp = "cardkit" in document.body.dataset || Boolean(config().kernelId);
const isStatic = document.body.dataset.cardkit === "site";

/** What this host can do. host.py is told, and makes the links. */
const host = {
  // In JupyterLab the kernel outlives a refresh, and running a cell again means starting again.
  keepsWork: inApp,
  linksPages: inApp,
  prints: inApp,
  isStatic,
  reconnects: inApp && !isStatic, // `kernelIsAlive` can tell, and a reload brings a new kernel
};

/** By a refresh or by Back? A static site changes pages by itself, and says how. */
const isReturning = () => (document.body.dataset.arrival ?? performance.getEntriesByType("navigation")[0]?.type) !== "navigate";

function pageUrl() {
  const url = new URL(location.href);
  url.searchParams.delete("token");
  url.hash = "";
  return url;
}

/** Storage can be switched off or full. Then `work` throws, and `otherwise` is the answer. */
function attempt(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");

async function kernelIsAlive() {
  const { baseUrl, kernelId } = config();
  // Asking must not count as activity, or an abandoned page would hold its kernel for ever.
  const address = `${baseUrl}api/kernels/${kernelId}?no_track_activity=1`;
  const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" }; // for a hub
  const reply = await fetch(address, { cache: "no-store", headers }).catch(() => null);
  return Boolean(reply?.ok) && (await reply.json().catch(() => ({}))).execution_state !== "dead";
}

async function serverAnswers() {
  const icon = document.querySelector('link[rel="icon"]')?.href ?? config().baseUrl;
  const reply = await fetch(icon, { cache: "no-store", signal: AbortSignal.timeout(10_000) }).catch(() => null);
  return Boolean(reply);
}

/** Plain HTTP has no navigator.clipboard, but copying a selection works everywhere. */
function copyFrom(field) {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  return document.execCommand("copy");
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A chosen file, in base 64. */
function readUpload(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(file.slice(0, LONGEST));
  });
}

/** A file that may be too big for one message: where each piece starts, the whole size, and the piece. */
async function* piecesOf(file, most) {
  const end = file.size > most ? 1 : Math.max(file.size, 1); // the size is enough for Python to refuse
  for (let start = 0; start < end; start += LONGEST) yield `${start} ${file.size} ${await readUpload(file.slice(start))}`;
}
