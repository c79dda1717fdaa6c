// Each page's work, as the open drawer keeps it.
// docs/formats.md has the format, and the rules for which work a page opens.

const workKey = (id = "") => `${drawer()}work:${id}`; // on the device: what a work is
const slotsKey = (id) => `${drawer()}slots:${id}`; // on the device: what its panels keep
const tabKey = (address = "") => `${drawer()}tab:${address}`; // in the tab: both together
const PLENTY = 80; // works. Past it, the oldest finished one makes way

const hashOf = (text) => [...text].reduce((hash, letter) => (Math.imul(hash, 31) + letter.codePointAt(0)) >>> 0, 7).toString(36);
const newestFirst = (one, other) => other.at - one.at;
const isWork = (found) => found?.version === 1 && typeof found.id === "string";
const worksIn = (place, prefix) =>
  keysUnder(place, prefix).map((key) => readJson(place, key)).filter(isWork).sort(newestFirst);

/** What an address asks for. A link may be very long, so a hash stands for it. */
function readAddress({ pathname, searchParams: asked }) {
  const page = pathname.split("/").pop();
  const named = asked.get("game") ?? asked.get("exercise") ?? asked.get("rule");
  const detail = asked.get("seats") ?? asked.get("seat") ?? asked.get("rule") ?? "";
  const link = named === null ? "" : hashOf((named + detail).replace(/\W/g, ""));
  const topic = (asked.get("new") ?? "").toLowerCase().replace(/\W+$/, "");
  return { page, link, topic, saved: asked.get("saved"), inTab: `${page}:${link}:${topic}` };
}

const blankWork = ({ page, link }) => ({ version: 1, id: newId(), page, link, at: 0, slots: {} });

function withSlots(work) {
  return work && { ...work, slots: readJson(localStorage, slotsKey(work.id)) ?? {} };
}

/** Put a work on the device, making room if need be. Throws if there is none to be had. */
function shelve({ slots, ...work }) {
  const others = worksIn(localStorage, workKey()).filter(({ id }) => id !== work.id);
  // Unfinished work is never given up, and nor is the newest of each page.
  const isNewest = (each) => [work, ...others].find(({ page }) => page === each.page) === each;
  const spare = others.filter((each) => !each.unfinished && !isNewest(each));
  const giveUp = ({ id }) => [workKey(id), slotsKey(id)].forEach((key) => localStorage.removeItem(key));
  if (others.length >= PLENTY && spare.length) giveUp(spare.pop());
  for (;;) {
    try {
      localStorage.setItem(slotsKey(work.id), JSON.stringify(slots));
      return localStorage.setItem(workKey(work.id), JSON.stringify(work));
    } catch (error) {
      if (!spare.length) throw error;
      giveUp(spare.pop());
    }
  }
}

/** Turn entries of one panel and address each into works. A tab's are newer, so they come last. */
function migrate() {
  for (const place of [localStorage, sessionStorage]) {
    const old = keysUnder(place, `${drawer()}kept:`).map((key) => key.match(/^.*?:kept:([^:]*):(.*)$/s)).filter(Boolean);
    for (const where of new Set(old.map((found) => found[2]))) {
      const address = readAddress(new URL(where, location.href));
      const work = { ...blankWork(address), at: Date.now() };
      const entries = old.filter((found) => found[2] === where);
      for (const [key, name] of entries) {
        work.slots[name] = { kept: place.getItem(key) };
        const isGame = /^(play|coach-)/.test(name);
        if (isGame) Object.assign(work, { title: "A saved game", topic: address.topic || "game", unfinished: true });
      }
      const sameSlots = (each) => localStorage.getItem(slotsKey(each.id)) === JSON.stringify(work.slots);
      const twin = worksIn(localStorage, workKey()).find((each) => each.page === work.page && sameSlots(each));
      shelve(Object.assign(work, twin && { id: twin.id }));
      sessionStorage.setItem(tabKey(address.inTab), JSON.stringify(work));
      for (const [key] of entries) place.removeItem(key);
    }
  }
}

/** The work that an address opens, and later work from the same link, to offer beside it. */
function findWork(address) {
  const own = readJson(sessionStorage, tabKey(address.inTab));
  const onDevice = worksIn(localStorage, workKey()).filter(({ page }) => page === address.page);
  const named = onDevice.find(({ id }) => id === address.saved);
  if (named) return { work: withSlots(named) };
  const later = address.link && onDevice.find(({ link, title }) => link === address.link && title);
  const hasOwn = isWork(own) && own.slots;
  if (isReturning() && hasOwn) return { work: own, later: !own.title && later };
  if (address.link) return { later };
  const fits = ({ link, title, topic }) =>
    (!link || (title && topic)) && (!address.topic || topic === address.topic);
  const ofThisTab = worksIn(sessionStorage, tabKey()).map(({ id }) => onDevice.find((each) => each.id === id));
  const latest = withSlots([...ofThisTab, ...onDevice].find((each) => each && fits(each)));
  const strayed = address.topic && own?.topic && own.topic !== address.topic; // to the other game
  return { work: latest ?? (hasOwn && !strayed ? own : undefined), gone: address.saved !== null };
}

function openWork() {
  checkTheHolder();
  const address = readAddress(pageUrl());
  attempt(migrate);
  const found = attempt(() => findWork(address), {});
  let work = found.work ?? blankWork(address);
  let touched = false; // until the reader does something, only the tab needs to remember

  const saveInTab = () => sessionStorage.setItem(tabKey(address.inTab), JSON.stringify(work));

  function saveOnDevice() {
    const there = readJson(localStorage, workKey(work.id));
    if (there && there.at !== work.at) work.id = newId(); // another tab has gone its own way
    const next = { ...work, at: Math.max(Date.now(), work.at + 1) };
    shelve(next);
    work = next;
  }

  if (found.work) attempt(saveInTab);
  if (address.saved !== null) {
    const url = new URL(location.href);
    url.searchParams.delete("saved");
    history.replaceState(history.state, "", url);
  }

  return {
    later: found.later,
    gone: found.gone,
    /** An address that opens this very work again. */
    address() {
      const url = new URL(location.href);
      if (work.at) url.searchParams.set("saved", work.id);
      return pageName() + url.search + url.hash;
    },
    slot: (name) => work.slots[name] ?? {},
    touch: () => (touched = true),
    /** Forget the slots whose names pass the test. */
    drop: (isStale) => Object.keys(work.slots).filter(isStale).forEach((name) => delete work.slots[name]),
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

function describePage(frame) {
  return {
    url: pageUrl().href,
    host,
    kept: keptSlot(frame).kept ?? null,
    newVisit: !isReturning(),
    stored: entriesUnder(frame.reads),
    drawers: frame.asksWho ? attempt(describeDrawers, []) : [],
    device: frame.meets ? deviceSecret() : null,
    phone: frame.meets ? attempt(() => (people().phone || notePeople(), people().phone), "") : "",
    wayBack: attempt(() => sessionStorage.getItem(wayBackKey()), null),
    forgetful: navigator.vendor.startsWith("Apple") && !navigator.standalone,
    storageWorks: attempt(() => (put("test", "1"), put("test", null), true), false),
  };
}

/** Carry out a frame's writes. False if the browser would not. */
function save({ keepAs, once }) {
  const work = pageWork();
  if (isOver()) return true;
  const { wipes, changesHolder, takesOver = [], store = {} } = once;
  let saved = attempt(() => {
    if (changesHolder) window.name = ""; // even with storage off
    if (wipes) wipe(wipes === "everybody");
    if (changesHolder) changeHolder();
    takesOver.forEach(takeOver);
    for (const [name, value] of Object.entries(store)) put(name, value);
    return true;
  }, false);
  if (changesHolder) work?.forget();
  if ("keep" in once && keepAs && work) saved = work.save(keepAs, { kept: once.keep }, once.about) && saved;
  const names = changesHolder || takesOver.length ? [null] : Object.keys(store);
  if (names.length) announce(names);
  return saved;
}
