// A pupil's line to the class, on every page of a class server. It says where they are and what
// they have done, brings the rest of their work, and obeys the teacher. It needs no kernel.

const REPORT_EVERY_MS = 5000;
const REPORTED = ["progress:", "pupil:", "rule:", "check:", "class:", "person"];

function joinTheClass() {
  pageWork(); // which first makes sure who is holding the device
  let socket, device, toldEntries, number = 0, orders = {}, touched = Date.now();
  let isJustOpened = !isReturning(); // by whoever is holding the device now
  const curtain = Object.assign(document.createElement("dialog"), { className: "ck-curtain" });
  const heading = Object.assign(withText("h2", "", tr("Eyes on your teacher")), { tabIndex: -1, autofocus: true });
  curtain.append(heading, withText("p", "", tr("Your work will wait for you.")));
  curtain.addEventListener("close", () => obey());
  document.body.append(curtain);

  function connect() {
    [device, toldEntries] = [deviceSecret(), null];
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/class/socket`);
    socket.onopen = report;
    socket.onmessage = ({ data }) => {
      if (isOver() || device !== deviceSecret()) return;
      orders = JSON.parse(data);
      if (orders.handOn && handOn()) return askWho(isJustOpened);
      isJustOpened = false;
      announce(["class:", ...takeChanges()]); // the first is for the home page
      obey();
    };
    socket.onclose = () => {
      orders = {}; // with the teacher gone, nobody could lift a pause
      obey();
      setTimeout(connect, device === deviceSecret() ? 1000 + 2000 * Math.random() : 0);
    };
  }

  /** Only if they answer the entries as they stand. Any newer ones will get an answer of their own. */
  function takeChanges() {
    const isCurrent = orders.answers === number && toldEntries === JSON.stringify(entriesUnder(REPORTED));
    const changes = Object.entries((isCurrent && orders.changes) || {});
    attempt(() => changes.forEach(([name, value]) => put(name, value)));
    return changes.map(([name]) => name);
  }

  function report() {
    if (isOver() || socket.readyState !== WebSocket.OPEN) return;
    if (device !== deviceSecret()) return socket.close(); // somebody else is holding it
    const entries = entriesUnder(REPORTED);
    const isNews = toldEntries !== (toldEntries = JSON.stringify(entries));
    const name = attempt(() => decodeURIComponent(pageName()), "");
    const where = document.hidden ? {} : { page: name + location.hash, idle: (Date.now() - touched) / 1000 };
    socket.send(JSON.stringify({ device, ...where, ...(isNews && { number: ++number, entries }) }));
  }

  function obey() {
    if (Boolean(orders.paused) !== curtain.open) {
      curtain[orders.paused ? "showModal" : "close"]();
      touched = Date.now();
    }
    if (!orders.sentTo || document.hidden || entry("asking") || !isFirstTime(`${holder()}-${orders.sentAt}`)) return;
    const target = new URL(orders.sentTo, location.href);
    if (target.href === location.href) return;
    if (!/^(vote|tournament)\./.test(pageName())) attempt(() => sessionStorage.setItem(wayBackKey(), pageWork().address()));
    location.assign(target);
  }

  /** Follow each Send once, so that a pupil can leave again. A cookie works with storage off. */
  function isFirstTime(mark) {
    const isFirst = !document.cookie.includes(`cardkit-sent=${mark}`);
    document.cookie = `cardkit-sent=${mark}; path=/; max-age=3600; SameSite=Lax`;
    return isFirst;
  }

  const touch = () => (touched = Date.now());
  for (const type of ["pointerdown", "keydown", "hashchange"]) addEventListener(type, touch, true);
  for (const type of ["hashchange", STORED]) addEventListener(type, () => setTimeout(() => (report(), obey())));
  document.addEventListener("visibilitychange", () => (touch(), report(), obey()));
  setInterval(() => (orders.paused && touch(), report()), REPORT_EVERY_MS);
  connect();
}

joinTheClass();
