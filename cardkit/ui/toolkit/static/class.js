// A pupil's line to the class, on every page of a class server. It says where they are and what
// they have done, and obeys the teacher's Pause and Send. It needs no kernel.

const REPORT_EVERY_MS = 5000;
const REPORTED = ["progress:", "pupil:"];

function joinTheClass() {
  let socket, device, toldEntries, orders = {}, touched = Date.now();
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
      orders = JSON.parse(data);
      obey();
      dispatchEvent(new CustomEvent(STORED, { detail: [`${PREFIX}class:`] })); // for the home page
    };
    socket.onclose = () => {
      orders = {}; // with the teacher gone, nobody could lift a pause
      obey();
      setTimeout(connect, 1000 + 2000 * Math.random());
    };
  }

  function report() {
    if (socket.readyState !== WebSocket.OPEN) return;
    if (device !== deviceSecret()) return socket.close(); // it was reset for the next pupil
    const entries = entriesUnder(REPORTED);
    const isNews = toldEntries !== (toldEntries = JSON.stringify(entries));
    const name = attempt(() => decodeURIComponent(location.pathname.split("/").pop()), "");
    const where = document.hidden ? {} : { page: name + location.hash, idle: (Date.now() - touched) / 1000 };
    socket.send(JSON.stringify({ device, ...where, entries: isNews ? entries : null }));
  }

  function obey() {
    if (Boolean(orders.paused) !== curtain.open) {
      curtain[orders.paused ? "showModal" : "close"]();
      touched = Date.now();
    }
    const mark = String(orders.sentAt);
    if (!orders.sentTo || document.hidden || !isFirstTime(mark)) return;
    const target = new URL(orders.sentTo, location.href);
    if (target.href !== location.href) location.assign(target);
  }

  /** Follow each Send once, so that a pupil can leave again. A cookie outlasts a reset. */
  function isFirstTime(mark) {
    const isFirst = !document.cookie.includes(`cardkit-sent=${mark}`);
    document.cookie = `cardkit-sent=${mark}; path=/; max-age=3600; SameSite=Lax`;
    return isFirst;
  }

  const touch = () => (touched = Date.now());
  for (const type of ["pointerdown", "keydown", "hashchange"]) addEventListener(type, touch, true);
  for (const type of ["hashchange", STORED]) addEventListener(type, () => setTimeout(report));
  document.addEventListener("visibilitychange", () => (touch(), report(), obey()));
  setInterval(() => (orders.paused && touch(), report()), REPORT_EVERY_MS);
  connect();
}

joinTheClass();
