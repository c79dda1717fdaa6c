// One visit to one page: running its cells, and running them again with the visitor's own code.

let python, visit;

function restartPython(site) {
  python?.end();
  python = startPython(site, () => visit);
  if (translation) python.ask({ do: "speak", language: translation.language });
}

function openPage(about) {
  const { cells, site } = about;
  const leaving = new AbortController();
  const main = document.querySelector("main");
  const note = document.getElementById("loading");
  const loading = watchLoading(note);
  (document.body.matches(".stepped") ? showOneScreenAtATime : keepThePlace)(main, leaving.signal);

  // The built picture knows nothing of a link. Its deal is the same for all, so it serves only once.
  const isNew = !python?.isUp && !attempt(() => keysUnder(localStorage, PREFIX).length, 0);
  const isTrue = !hasALink() && (about.seed === null || isNew);
  const places = new Map(cells.map((cell) => [cell, cellPlace(cell.number, isTrue)]));
  const stopByHand = () => stop(tr("Stopped."));
  const editable = cells.filter(({ box }) => box);
  const boxes = new Map(editable.map((cell) => [cell, codeBox(cell, about, { run, stop: stopByHand }, leaving.signal)]));
  const stopper = element("p", { id: "running", hidden: true }, tr("Your code is still running."), " ", element("button", { onclick: stopByHand }, tr("Stop")));
  document.body.append(stopper);
  let widgets, turn = 0, isRunning = false, reached = 0, pressed;

  /** Resolves only while this page, and this Python, are still the ones in use. */
  async function ask(request) {
    const to = widgets;
    const reply = await python.ask(request);
    if (to !== widgets || leaving.signal.aborted) return new Promise(() => {});
    for (const message of reply.messages) widgets.take(message, python.hasRunTheirCode);
    return reply;
  }

  async function tell(id, data, buffers) {
    const during = turn;
    const { fault } = await ask({ do: "tell", id, data, buffers });
    if (fault && during === turn) boxCalled(fault.box)?.blame(fault, false);
  }

  const boxCalled = (name) => boxes.get(editable.find(({ box }) => box === name));

  /** Returns the fault that stopped it, if one did. */
  async function runFrom(first, isTheirs, seed) {
    const mine = ++turn;
    for (reached = first; reached < cells.length; reached++) {
      const cell = cells[reached];
      const source = isTheirs && boxes.has(cell) ? boxes.get(cell).text() : cell.source;
      const { outputs, fault } = await ask({ do: "run", ...cell, source, seed });
      if (mine !== turn) return new Promise(() => {});
      boxes.get(cell)?.hasRun(source);
      places.get(cell).show(outputs, widgets, isTheirs);
      loading.progress();
      if (!fault) continue;
      for (const later of cells.slice(reached + 1)) places.get(later).clear();
      if (!boxes.has(cell)) places.get(cell).complain(fault.words);
      return fault;
    }
  }

  function begin(seed) {
    widgets = followWidgets(site, tell);
    ask({ do: "open", url: pageUrl().href });
    return runFrom(0, false, seed);
  }

  async function run(cell) {
    const isDue = (each, n) => each === cell || n >= reached || boxes.get(each)?.isStale();
    [python.hasRunTheirCode, isRunning, pressed] = [true, true, boxes.get(cell)];
    onPace();
    for (const box of boxes.values()) box.say(box === pressed && tr("Running…"));
    await opened;
    const first = cells.findIndex(isDue);
    for (const each of cells.slice(first)) places.get(each).hold(); // or the last bot would play on
    const fault = await runFrom(first, true);
    isRunning = false;
    onPace();
    const stopped = fault?.box ? tr("It stopped at a mistake in {box}.", { box: boxLabel(fault.box) }) : tr("It stopped at a mistake.");
    pressed.say(fault ? stopped : tr("It ran. What is below now uses your code."));
    if (fault) (boxCalled(fault.box) ?? pressed).blame(fault, true);
  }

  /** A worker cannot be interrupted without special headers, so it is replaced. */
  async function stop(why) {
    for (const place of places.values()) place.hold();
    restartPython(site);
    isRunning = false;
    onPace();
    const words = `${why} ${tr("Your code is kept. Below is the page’s own, until you press Run.")}`;
    pressed?.say(words);
    await (opened = begin());
    if (!isRunning) pressed?.say(words);
  }

  function onPace() {
    const isSlow = python.isSlow && python.hasRunTheirCode;
    stopper.hidden = !isSlow;
    for (const box of boxes.values()) box.setBusy(isRunning || isSlow);
  }

  visit = {
    onPace,
    onProgress(share) {
      loading.progress();
      showProgress(note, share);
    },
    onFailure(error) {
      console.error(error);
      if (python.isUp && python.hasRunTheirCode) stop(tr("Your code took more than a browser can give."));
      else loading.fail();
    },
    leave() {
      leaving.abort();
      loading.done();
      for (const place of places.values()) place.clear();
      delete globalThis.cardkitWork;
      if (python.hasRunTheirCode) restartPython(site);
    },
  };

  if (!python) restartPython(site);
  let opened = begin(isTrue ? about.seed : null);
  const editors = Promise.allSettled([...boxes.values()].map(({ ready }) => ready));
  return opened.then(async () => {
    await Promise.all([editors, allPanelsAnswer(main)]);
    loading.done();
    main.removeAttribute("aria-busy");
  });
}

/** Messaging apps add parameters of their own, which no page reads. */
const hasALink = () => [...pageUrl().searchParams.keys()].some((key) => !/^(utm_|fbclid|gclid|saved$|lang$)/.test(key));
