// Everything that differs between Voila, JupyterLab and a plain-HTTP class server.

const PREFIX = "cardkit:";
const STORED = "cardkit-stored"; // tells the other panels on this page of a write
const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
const inVoila = Boolean(config.kernelId);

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

function keepKey({ keepAs }) {
  const url = pageUrl();
  return `${PREFIX}kept:${keepAs}:${url.pathname.split("/").pop()}${url.search}`;
}

// A tab's own copy comes first, so two tabs never trade games. The device's copy is for a new
// tab, except that a link to a particular game should open on that game.
function keepingPlaces({ keepOnDevice }) {
  const lasting = keepOnDevice && !pageUrl().searchParams.has("game");
  return lasting ? [sessionStorage, localStorage] : [sessionStorage];
}

function readKept(frame) {
  const texts = keepingPlaces(frame).map((place) => place.getItem(keepKey(frame)));
  const kept = texts.find((text) => text !== null) ?? null;
  if (kept !== null) attempt(() => sessionStorage.setItem(keepKey(frame), kept));
  return kept;
}

function write(place, key, value) {
  if (value === null) place.removeItem(key);
  else place.setItem(key, value);
}

const keysUnder = (place, prefix) => Object.keys(place).filter((key) => key.startsWith(prefix));

function describePage(frame) {
  const { keepAs, reads } = frame;
  const entry = (key) => [key.slice(PREFIX.length), localStorage.getItem(key)];
  const entries = () => Object.fromEntries(keysUnder(localStorage, PREFIX + reads).map(entry));
  return {
    url: pageUrl().href,
    voila: inVoila,
    // In JupyterLab the kernel outlives a refresh, and running a cell again means starting again.
    kept: keepAs && inVoila ? attempt(() => readKept(frame), null) : null,
    stored: reads === null ? {} : attempt(entries, {}),
    storageWorks: attempt(() => {
      write(localStorage, PREFIX + "test", "1");
      write(localStorage, PREFIX + "test", null);
      return true;
    }, false),
  };
}

/** Carry out a frame's writes. False if the browser would not. */
function save(frame, once) {
  const saved = attempt(() => {
    for (const place of once.forget ? [sessionStorage, localStorage] : []) {
      for (const key of keysUnder(place, PREFIX)) place.removeItem(key);
    }
    for (const [key, value] of Object.entries(once.store ?? {})) {
      write(localStorage, PREFIX + key, value);
    }
    if ("keep" in once && frame.keepAs && inVoila) {
      for (const place of keepingPlaces(frame)) write(place, keepKey(frame), once.keep);
    }
    return true;
  }, false);
  const keys = once.forget ? [null] : Object.keys(once.store ?? {}).map((key) => PREFIX + key);
  if (keys.length) dispatchEvent(new CustomEvent(STORED, { detail: keys }));
  return saved;
}

async function kernelIsAlive() {
  // Asking must not count as activity, or an abandoned page would hold its kernel for ever.
  const address = `${config.baseUrl}api/kernels/${config.kernelId}?no_track_activity=1`;
  const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" }; // for a hub
  const reply = await fetch(address, { cache: "no-store", headers }).catch(() => null);
  return Boolean(reply?.ok) && (await reply.json().catch(() => ({}))).execution_state !== "dead";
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

/** A chosen file in base 64. Just over the size limit is enough for Python to refuse it. */
function readUpload(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(file.slice(0, 1_000_001));
  });
}
