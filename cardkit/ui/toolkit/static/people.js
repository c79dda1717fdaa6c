// Whose work the browser is keeping. Each person has a drawer of entries, and one drawer is open.
// docs/formats.md has the format.

const PLAIN = "cardkit:"; // the first drawer. Before sites kept their own, it was every site's
const folder = () => attempt(() => decodeURIComponent(new URL("./", location.href).pathname), "");
const HERE = host.isStatic ? `cardkit@${encodeURIComponent(folder())}` : "cardkit";
const PEOPLE = `${HERE}~`;
const SHARED = "*"; // the id of the plain drawer, on a site
const STORED = "cardkit-stored"; // tells the other panels on this page of a write
const RESTED_MS = 2 * 3600_000; // by then a phone may have changed hands
const NOT_WORK = /^(device|used|asking|person|pupil|class:.*)$/;

const keysUnder = (place, prefix) => Object.keys(place).filter((key) => key.startsWith(prefix));
const readJson = (place, key) => attempt(() => JSON.parse(place.getItem(key)), null);
const people = () => attempt(() => readJson(localStorage, PEOPLE)) ?? {};
const holder = () => people().holder ?? "";
const drawer = (id = holder()) => (id === SHARED ? PLAIN : `${id ? PEOPLE + id : HERE}:`);
const entry = (name, id) => attempt(() => localStorage.getItem(drawer(id) + name), null);
const namesIn = (id, prefix = "") => keysUnder(localStorage, drawer(id) + prefix).map((key) => key.slice(drawer(id).length));
const isHome = (page) => /^(index\.\w+)?$/.test(page);
const isDone = (value) => /"done": ?true/.test(value);
const announce = (names) => dispatchEvent(new CustomEvent(STORED, { detail: names }));

let shownFor = holder(); // whose work is on this page
let isLeaving = false;

function notePeople(changes) {
  localStorage.setItem(PEOPLE, JSON.stringify({ version: 1, phone: newId(), ...people(), ...changes }));
}

/** A value of null removes the entry. */
function put(name, value) {
  if (value === null) localStorage.removeItem(drawer() + name);
  else localStorage.setItem(drawer() + name, value);
}

function entriesUnder(prefixes) {
  const names = () => prefixes.flatMap((prefix) => namesIn(holder(), prefix)).sort();
  return Object.fromEntries(attempt(names, []).map((name) => [name, entry(name)]));
}

/** What proves to the server that a seat or a name is this drawer's. */
function deviceSecret() {
  const isSound = (secret) => /^[0-9a-z]{24,64}$/.test(secret);
  const fresh = () => (newId() + newId()).padEnd(24, "0");
  const stored = () => (isSound(entry("device")) || put("device", fresh()), entry("device"));
  // With storage off, the tab's own name outlasts a refresh.
  return attempt(stored, null) ?? (window.name = isSound(window.name) ? window.name : fresh());
}

// All the drawers

function drawerIds() {
  const ids = keysUnder(localStorage, PEOPLE).flatMap((key) => key.slice(PEOPLE.length).match(/^\w+(?=:)/) ?? []);
  return [...new Set(["", ...ids]), ...(host.isStatic && people().shared !== "taken" ? [SHARED] : [])];
}

function hasWork(id) {
  const isOwn = (name) => !name.startsWith("work:") || !isHome(JSON.parse(entry(name, id)).page);
  return namesIn(id).some((name) => !NOT_WORK.test(name) && !name.startsWith("slots:") && attempt(() => isOwn(name), true));
}

/** Enough to ask whose each is, and nothing of what is in it. */
const describeDrawers = () =>
  drawerIds().filter((id) => hasWork(id) || entry("person", id)).map((id) => ({
    id,
    isOpen: id === holder(),
    name: entry("person", id) ?? "",
    device: entry("device", id),
    done: namesIn(id, "progress:").filter((name) => isDone(entry(name, id))).length,
    unfinished: namesIn(id, "work:").filter((name) => /"unfinished": ?true/.test(entry(name, id))).length,
    used: Number(entry("used", id)),
    hasWork: hasWork(id),
  }));

function empty(id) {
  for (const key of keysUnder(localStorage, drawer(id))) localStorage.removeItem(key);
}

/** Shut the open drawer, and open an empty one. */
function changeHolder() {
  if (!hasWork(holder()) && !entry("person")) empty(holder());
  const id = newId();
  notePeople({ holder: id });
  shownFor = id;
  put("used", Date.now());
  tidyTheTab();
}

/** What a tab remembers is for one holder only. */
function tidyTheTab(wholly = false) {
  const ours = [PEOPLE, drawer("")].flatMap((prefix) => keysUnder(sessionStorage, prefix));
  for (const key of ours) if (wholly || !key.startsWith(drawer())) sessionStorage.removeItem(key);
}

function wipe(isEverybodys) {
  for (const id of isEverybodys ? drawerIds() : [holder()]) if (id !== SHARED) empty(id);
}

/** Move a drawer's work into the open one. The shared drawer is copied, as other sites want it too. */
function takeOver(id) {
  if (id === holder()) return;
  for (const name of namesIn(id).filter((each) => !NOT_WORK.test(each))) {
    const [theirs, ours] = [entry(name, id), entry(name)];
    if (ours === null || (isDone(theirs) && !isDone(ours))) put(name, theirs);
    else if (name.startsWith("code:")) put(name, JSON.stringify({ ...JSON.parse(ours), aside: JSON.parse(theirs).text }));
    if (id !== SHARED) localStorage.removeItem(drawer(id) + name);
  }
  put("class:edition", null); // that work may be from before a tick was taken back
  if (id === SHARED) notePeople({ shared: "taken" });
  else empty(id);
}

// Changing hands

function leave(go) {
  isLeaving = true;
  document.body.style.visibility = "hidden";
  go();
}

const wayBackKey = () => `${drawer()}way-back`;
const goHome = () => leave(() => location.replace(host.isStatic ? "index.html" : "index.ipynb"));
const pageName = () => location.pathname.split("/").pop();

/** The home page asks who is holding the device, and then sends them on to a link that they `opened`. */
function askWho(opened) {
  attempt(() => opened && sessionStorage.setItem(wayBackKey(), pageName() + location.search + location.hash));
  goHome();
}

/** False if the browser is too full, and then no new work can be kept for anybody. */
const handOn = () => attempt(() => (changeHolder(), put("asking", "yes"), true), false);

/** Outside a class, a device on which nobody has given a name never asks for one. */
const isShared = () => Boolean(entry("class:called")) || drawerIds().some((id) => entry("person", id));
const hasRested = () => Date.now() - (entry("used") ?? Date.now()) > RESTED_MS && isShared();

/** Nothing that the last holder left open may be seen, or saved again. */
function isOver() {
  if (isLeaving || !host.keepsWork) return isLeaving;
  if (shownFor !== holder()) leave(() => location.reload());
  else if (hasRested() && handOn()) goHome();
  return isLeaving;
}

/** As each page opens, before any work is read. */
function checkTheHolder() {
  if (hasRested()) handOn();
  attempt(tidyTheTab);
  if (entry("asking") && !isHome(pageName())) askWho(!isReturning());
  else noteUse();
}

function noteUse(event) {
  if (isOver()) return;
  attempt(() => put("used", Date.now()));
  if (event?.type === "click" && event.target.closest("a[href]")) attempt(() => put("asking", null)); // with no name
}

if (host.keepsWork) {
  addEventListener("storage", isOver);
  document.addEventListener("visibilitychange", isOver);
  for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, noteUse, true);
}
