// What the browser keeps: small entries such as progress, and each page's work.
// docs/saving.md has the format, and the rules for which work a page opens.

const PREFIX = "cardkit:";
const WORK = `${PREFIX}work:`; // on the device, by id: what a work is
const SLOTS = `${PREFIX}slots:`; // on the device, by id: what its panels keep
const TAB = `${PREFIX}tab:`; // in the tab, by address: both together
const PUPIL = `${PREFIX}pupil`; // in both: a random mark that a reset removes from the device
const DEVICE = `${PREFIX}device`;
const RELEASED = /^cardkit:kept:([^:]*):(.*)$/s; // cardkit 1.0 had an entry a panel and address
const STORED = "cardkit-stored"; // tells the other panels on this page of a write
const MOST_WORKS = 80;

const keysUnder = (place, prefix) => Object.keys(place).filter((key) => key.startsWith(prefix));
const newestFirst = (one, other) => other.at - one.at;
const readJson = (place, key) => attempt(() => JSON.parse(place.getItem(key)), null);
const isWork = (found) => found?.version === 1 && typeof found.id === "string";
const worksIn = (place, prefix) =>
  keysUnder(place, prefix).map((key) => readJson(place, key)).filter(isWork).sort(newestFirst);

function wipe(place) {
  for (const key of keysUnder(place, PREFIX)) place.removeItem(key);
}

/** What an address asks for. A link may be very long, so a hash stands for it. */
function readAddress({ pathname, searchParams: asked }) {
  const page = pathname.split("/").pop();
  const named = asked.get("game") ?? asked.get("exercise") ?? asked.get("rule");
  const mix = (hash, letter) => (Math.imul(hash, 31) + letter.codePointAt(0)) >>> 0;
  const detail = asked.get("seats") ?? asked.get("seat") ?? asked.get("rule") ?? "";
  const link = named === null ? "" : [...(named + detail).replace(/\W/g, "")].reduce(mix, 7).toString(36);
  const topic = (asked.get("new") ?? "").toLowerCase().replace(/\W+$/, "");
  return { page, link, topic, saved: asked.get("saved"), inTab: `${TAB}${page}:${link}:${topic}` };
}

const blankWork = ({ page, link }) => ({ version: 1, id: newId(), page, link, at: 0, slots: {} });

function withSlots(work) {
  return work && { ...work, slots: readJson(localStorage, SLOTS + work.id) ?? {} };
}

/** Put a work on the device, making room if need be. Throws if there is none to be had. */
function shelve({ slots, ...work }) {
  const others = worksIn(localStorage, WORK).filter(({ id }) => id !== work.id);
  // The newest work of each page is never given up. Of the rest, finished and old go first.
  const older = others.filter((each) => [work, ...others].find(({ page }) => page === each.page) !== each);
  const spare = older.sort((one, other) => Boolean(other.unfinished) - Boolean(one.unfinished));
  const giveUp = ({ id }) => [WORK, SLOTS].forEach((prefix) => localStorage.removeItem(prefix + id));
  if (others.length >= MOST_WORKS && spare.length) giveUp(spare.pop());
  for (;;) {
    try {
      localStorage.setItem(SLOTS + work.id, JSON.stringify(slots));
      return localStorage.setItem(WORK + work.id, JSON.stringify(work));
    } catch (error) {
      // A draft that is too big to keep must not cost anybody a game.
      if (!spare.length || spare.at(-1).unfinished) throw error;
      giveUp(spare.pop());
    }
  }
}

/** Turn the entries of cardkit 1.0 into works. A tab's entries are newer, so they come last. */
function migrate() {
  for (const place of [localStorage, sessionStorage]) {
    const old = Object.keys(place).map((key) => key.match(RELEASED)).filter(Boolean);
    for (const where of new Set(old.map((found) => found[2]))) {
      const address = readAddress(new URL(where, location.href));
      const work = { ...blankWork(address), at: Date.now() };
      const entries = old.filter((found) => found[2] === where);
      for (const [key, name] of entries) {
        work.slots[name] = { kept: place.getItem(key) };
        const isGame = /^(play|coach-)/.test(name);
        if (isGame) Object.assign(work, { title: "A saved game", topic: address.topic || "game", unfinished: true });
      }
      const sameSlots = (each) => localStorage.getItem(SLOTS + each.id) === JSON.stringify(work.slots);
      const twin = worksIn(localStorage, WORK).find((each) => each.page === work.page && sameSlots(each));
      shelve(Object.assign(work, twin && { id: twin.id }));
      sessionStorage.setItem(address.inTab, JSON.stringify(work));
      for (const [key] of entries) place.removeItem(key);
    }
  }
}

/** The work that an address opens, and later work from the same link, to offer beside it. */
function findWork(address) {
  const own = readJson(sessionStorage, address.inTab);
  const onDevice = worksIn(localStorage, WORK).filter(({ page }) => page === address.page);
  const named = onDevice.find(({ id }) => id === address.saved);
  if (named) return { work: withSlots(named) };
  const later = address.link && onDevice.find(({ link, title }) => link === address.link && title);
  const hasOwn = isWork(own) && own.slots;
  if (isReturning() && hasOwn) return { work: own, later: !own.title && later };
  if (address.link) return { later };
  const fits = ({ link, title, topic }) =>
    (!link || (title && topic)) && (!address.topic || topic === address.topic);
  const ofThisTab = worksIn(sessionStorage, TAB).map(({ id }) => onDevice.find((each) => each.id === id));
  const latest = withSlots([...ofThisTab, ...onDevice].find((each) => each && fits(each)));
  const strayed = address.topic && own?.topic && own.topic !== address.topic; // to the other game
  return { work: latest ?? (hasOwn && !strayed ? own : undefined), gone: address.saved !== null };
}

/** Has the device been reset for the next pupil since this tab last saved or opened work? */
function wasReset() {
  const known = sessionStorage.getItem(PUPIL);
  return known !== null && known !== localStorage.getItem(PUPIL);
}

function openWork() {
  const address = readAddress(pageUrl());
  if (attempt(wasReset, false)) wipe(sessionStorage);
  attempt(migrate);
  const found = attempt(() => findWork(address), {});
  let work = found.work ?? blankWork(address);
  let touched = false; // until the reader does something, only the tab needs to remember
  let over = false;

  function saveInTab() {
    if (localStorage.getItem(PUPIL) === null) localStorage.setItem(PUPIL, newId());
    sessionStorage.setItem(PUPIL, localStorage.getItem(PUPIL));
    sessionStorage.setItem(address.inTab, JSON.stringify(work));
  }

  function saveOnDevice() {
    const there = readJson(localStorage, WORK + work.id);
    if (there && there.at !== work.at) work.id = newId(); // another tab has gone its own way
    const next = { ...work, at: Math.max(Date.now(), work.at + 1) };
    shelve(next);
    work = next;
  }

  /** Nothing that the last pupil left open may be seen, or saved again. */
  function isOver() {
    if (!over && attempt(wasReset, false)) {
      over = true;
      document.body.style.visibility = "hidden";
      location.reload();
    }
    return over;
  }

  if (found.work) attempt(saveInTab);
  if (address.saved !== null) {
    const url = new URL(location.href);
    url.searchParams.delete("saved");
    history.replaceState(history.state, "", url);
  }
  addEventListener("storage", isOver);
  document.addEventListener("visibilitychange", isOver);

  return {
    later: found.later,
    gone: found.gone,
    isOver,
    slot: (name) => work.slots[name] ?? {},
    touch: () => (touched = true),
    setAside: () => (work = { ...work, id: newId() }),
    forget: () => (work = blankWork(address)),
    /** Change a panel's slot. False if the browser would not keep it. */
    save(name, changes, about) {
      work.slots[name] = { ...work.slots[name], ...changes, ...(about && { about }) };
      const abouts = Object.values(work.slots).map((slot) => slot.about).filter(Boolean);
      Object.assign(work, abouts.find(({ title }) => title) ?? abouts.find(({ topic }) => topic) ?? abouts[0]);
      const tries = isOver() ? [] : touched ? [saveOnDevice, saveInTab] : [saveInTab];
      return tries.map((each) => attempt(() => (each(), true), false)).every(Boolean);
    },
  };
}

const pageWork = () => (host.keepsWork ? (globalThis.cardkitWork ??= openWork()) : null);
const keptSlot = ({ keepAs }) => (keepAs && pageWork()?.slot(keepAs)) || {};

function entriesUnder(prefixes) {
  const entry = (key) => [key.slice(PREFIX.length), localStorage.getItem(key)];
  const entries = () => prefixes.flatMap((prefix) => keysUnder(localStorage, PREFIX + prefix)).map(entry);
  return Object.fromEntries(attempt(entries, []));
}

/** What proves to the server that a seat or a name is this browser's. A reset makes a new one. */
function deviceSecret() {
  const fresh = () => (newId() + newId()).padEnd(24, "0");
  function stored() {
    if (!/^[0-9a-z]{24,64}$/.test(localStorage.getItem(DEVICE))) localStorage.setItem(DEVICE, fresh());
    return localStorage.getItem(DEVICE);
  }
  // With storage off, the tab's own name outlasts a refresh.
  return attempt(stored, null) ?? (window.name = /^[0-9a-z]{24,64}$/.test(window.name) ? window.name : fresh());
}

function describePage(frame) {
  return {
    url: pageUrl().href,
    host,
    kept: keptSlot(frame).kept ?? null,
    newVisit: !isReturning(),
    stored: entriesUnder(frame.reads),
    device: frame.meets ? deviceSecret() : null,
    forgetful: navigator.vendor.startsWith("Apple") && !navigator.standalone,
    storageWorks: attempt(() => {
      localStorage.setItem(`${PREFIX}test`, "1");
      localStorage.removeItem(`${PREFIX}test`);
      return true;
    }, false),
  };
}

/** Carry out a frame's writes. False if the browser would not. */
function save({ keepAs, once }) {
  const work = pageWork();
  if (work?.isOver()) return true;
  let saved = attempt(() => {
    if (once.forget) [sessionStorage, localStorage].forEach(wipe);
    for (const [key, value] of Object.entries(once.store ?? {})) localStorage.setItem(PREFIX + key, value);
    return true;
  }, false);
  if (once.forget) work?.forget();
  if ("keep" in once && keepAs && work) saved = work.save(keepAs, { kept: once.keep }, once.about) && saved;
  const keys = once.forget ? [null] : Object.keys(once.store ?? {}).map((key) => PREFIX + key);
  if (keys.length) dispatchEvent(new CustomEvent(STORED, { detail: keys }));
  return saved;
}
