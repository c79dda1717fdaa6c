// One visit to one page: running its cells, and running them again with the visitor's own code.

let python, visit;

function restartPython(site) {
  python?.end();
  python = startPython(site, () => visit);
  if (translation) python.ask({ do: "speak", language: translation.language });
}

function openPage(about) {
  const { cells, site } = about;
  // In a chapter, a box needs only the imports. Elsewhere each cell builds on those before it.
  const imports = Number.isInteger(about.imports) ? cells.slice(0, about.imports) : null;
  const leaving = new AbortController();
  const main = document.querySelector("main");
  const note = document.getElementById("loading");
  const loading = watchLoading(note);
  if (document.body.matches(".stepped")) showOneScreenAtATime(main, coverTheEcho, leaving.signal);
  else keepThePlace(main, leaving.signal);

  const isTrue = !hasALink() && !about.isByChance; // the built picture knows of neither
  const memory = codeMemory(cells);
  const places = new Map(cells.map((cell) => [cell, cellPlace(cell.number, isTrue)]));
  const stopByHand = () => stop(tr("Stopped."));
  const editable = cells.filter(({ box }) => box);
  const boxes = new Map(editable.map((cell) => [cell, codeBox(cell, about, { run, stop: stopByHand, save, onOriginal }, leaving.signal)]));
  const stopper = element("p", { id: "running", hidden: true }, tr("Your code is still running."), " ", element("button", { onclick: stopByHand }, tr("Stop")));
  document.body.append(stopper);
  const ran = []; // each cell's text, as it last ran
  const imported = new Map(); // the visitor's own imports, as they last ran with no mistake
  let widgets, turn = 0, isRunning = false, reached = 0, pressed;

  /** Resolves only while this page, and this Python, are still the ones in use. */
  async function ask(request) {
    const to = widgets;
    const reply = await python.ask(request);
    if (to !== widgets || leaving.signal.aborted) return new Promise(() => {});
    for (const message of reply.messages) widgets.take(message);
    return reply;
  }

  async function tell(id, data, buffers) {
    const during = turn;
    const { fault } = await ask({ do: "tell", id, data, buffers });
    if (fault && during === turn) boxCalled(fault.box)?.blame(fault, false);
  }

  const boxCalled = (name) => boxes.get(editable.find(({ box }) => box === name));

  const textsNow = () => cells.map((cell) => boxes.get(cell)?.text() ?? cell.source);

  /** Run `texts`, one for each cell, up to `end`. Returns the fault that stopped it, if one did. */
  async function runFrom(first, texts, isTheirs, end = cells.length) {
    const mine = ++turn;
    for (reached = first; reached < end; reached++) {
      const cell = cells[reached];
      const source = texts[reached];
      const { outputs, fault } = await ask({ do: "run", ...cell, source, mark: memory.markOf(texts, reached) });
      if (mine !== turn) return new Promise(() => {});
      ran[reached] = source;
      boxes.get(cell)?.hasRun(source);
      places.get(cell).show(outputs, widgets, isTheirs);
      loading.progress();
      if (!fault) continue;
      for (const later of cells.slice(reached + 1)) places.get(later).clear();
      if (!boxes.has(cell)) places.get(cell).complain(fault.words);
      return fault;
    }
  }

  const needsOf = (cell) => imports.filter(({ number }) => number < cell.number).map((each) => ({ ...each, source: imported.get(each) ?? each.source }));

  /** Run one box of a chapter. Running the imports first makes Python forget every other box. */
  async function runAlone(cell, source) {
    const texts = cells.map((each) => (each === cell ? source : each.source));
    turn++;
    for (const each of needsOf(cell)) await ask({ do: "run", ...each });
    const { outputs, fault } = await ask({ do: "run", ...cell, source, mark: memory.markOf(texts, Infinity) });
    boxes.get(cell).hasRun(source);
    places.get(cell).show(outputs, widgets, true);
    if (fault) return fault;
    if (imports.includes(cell)) imported.set(cell, source);
    memory.keep(texts);
  }

  /** The built output is true of a chapter's box for as long as it holds the page's own code. */
  function onOriginal(cell) {
    if (!imports) return;
    imported.delete(cell);
    places.get(cell).restore();
    boxes.get(cell).hasRun(cell.source);
  }

  function forgetOutput(cell) {
    if (boxes.get(cell).text() === cell.source) return onOriginal(cell);
    places.get(cell).clear();
    boxes.get(cell).say(tr("Your code is kept. Press Run to see what it does."));
  }

  /** The visitor's code might never end, so it waits for a press. The page's own never stands in for it. */
  function begin() {
    widgets = followWidgets(site, tell);
    const opening = ask({ do: "open", url: pageUrl().href });
    if (imports) return opening;
    const texts = textsNow(), changed = cells.findIndex(({ source }, n) => source !== texts[n]);
    const last = memory.last(), isOlder = last?.some((text, n) => text !== texts[n]);
    for (const cell of changed < 0 ? [] : cells.slice(changed)) {
      const carryOn = () => isRunning || run(cells[changed], isOlder ? last : textsNow(), cell);
      const words = isOlder ? tr("This uses your code as it last ran. You have changed it since.") : tr("This uses your own code.");
      const label = isOlder ? tr("Carry on with the earlier code") : tr("Run it and carry on");
      places.get(cell).offer(words, element("button", { className: "primary", onclick: carryOn }, label));
    }
    if (last && !isOlder) for (const box of boxes.values()) box.say(box.isStale() && tr("Your code is kept."));
    return runFrom(0, texts, false, changed < 0 ? cells.length : changed);
  }

  async function save(cell) {
    await opened;
    const earlier = imports ? needsOf(cell).map(({ source }) => source) : textsNow().slice(0, cells.indexOf(cell));
    const { outputs, fault } = await ask({ do: "file", sources: [...earlier, boxes.get(cell).text()] });
    if (fault) boxes.get(cell).say(tr("Press Run first, and mend any mistake."));
    else download(JSON.parse(outputs[0].text));
  }

  async function runOnward(cell, texts) {
    const first = cells.findIndex((each, n) => each === cell || n >= reached || ran[n] !== texts[n]);
    for (const each of cells.slice(first)) places.get(each).hold(); // or the last bot would play on
    const fault = await runFrom(first, texts, true);
    if (!fault) memory.keep(texts);
    return fault;
  }

  async function run(cell, texts = textsNow(), wanted = null) {
    [python.hasRunTheirCode, isRunning, pressed] = [true, true, boxes.get(cell)];
    onPace();
    if (!imports) for (const box of boxes.values()) box.say();
    places.get(cell).hold();
    if (!python.isUp) pressed.say(tr("Waiting for Python to load. Your code will run when it is ready."));
    await opened;
    pressed.say(tr("Running…"));
    const fault = await (imports ? runAlone(cell, texts[cells.indexOf(cell)]) : runOnward(cell, texts));
    if (wanted) document.getElementById(`cell-${wanted.number}`).scrollIntoView({ block: "nearest" });
    isRunning = false;
    onPace();
    const stopped = fault?.box ? tr("It stopped at a mistake in {box}.", { box: boxLabel(fault.box) }) : tr("It stopped at a mistake.");
    const done = imports ? tr("It ran.") : tr("It ran. What is below now uses your code.");
    pressed.say(fault ? stopped : !pressed.isStale() && done);
    if (fault) (boxCalled(fault.box) ?? pressed).blame(fault, true);
  }

  /** A worker cannot be interrupted without special headers, so it is replaced. */
  async function stop(why) {
    const isLost = (cell) => places.get(cell).isLive() || (isRunning && boxes.get(cell) === pressed);
    if (imports) editable.filter(isLost).forEach(forgetOutput);
    else for (const place of places.values()) place.hold();
    restartPython(site);
    isRunning = false;
    onPace();
    const words = `${why} ${tr("Your code is kept.")}`;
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
  if (imports) editable.filter((cell) => boxes.get(cell).isStale()).forEach(forgetOutput);
  let opened = begin();
  const editors = Promise.allSettled([...boxes.values()].map(({ ready }) => ready));
  return opened.then(async () => {
    await Promise.all([editors, allPanelsAnswer(main)]);
    loading.done();
    main.removeAttribute("aria-busy");
  });
}

/** The code that last ran is a part of the page's work, and panels keep theirs under its mark. */
function codeMemory(cells) {
  const work = pageWork(), MOST_MARKS = 40;
  const kept = () => attempt(() => JSON.parse(work.slot("code").kept)) ?? { boxes: {}, marks: [] };
  const changes = (texts, upTo) => cells.flatMap(({ box, source }, n) => (n <= upTo && texts[n] !== source ? [[box, texts[n]]] : []));
  const markOf = (texts, upTo) => (changes(texts, upTo).length ? hashOf(JSON.stringify(changes(texts, upTo))) : "");
  return {
    markOf,
    last() {
      const { boxes } = kept();
      return Object.keys(boxes).length ? cells.map(({ box, source }) => boxes[box] ?? source) : null;
    },
    keep(texts) {
      const marks = [...new Set([...cells.map((_, n) => markOf(texts, n)), ...kept().marks])].slice(0, MOST_MARKS);
      work.drop((name) => name.includes("@") && !marks.includes(name.split("@").pop()));
      work.touch();
      work.save("code", { kept: JSON.stringify({ version: 1, boxes: Object.fromEntries(changes(texts, Infinity)), marks }) });
    },
  };
}

/** Messaging apps add parameters of their own, which no page reads. */
const hasALink = () => [...pageUrl().searchParams.keys()].some((key) => !/^(utm_|fbclid|gclid|saved$|lang$)/.test(key));
