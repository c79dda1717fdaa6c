// Shows the frames that Python draws, and reports what is pressed. It knows no rules.

/** Draw a panel. It takes presses at once, and sends them when `connect` gives it its widget. */
function mount(el, first) {
  pageWork(); // which first makes sure who is holding the device
  const stop = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: stop.signal });

  el.innerHTML = `<div class="cardkit ${first.root}" data-lm-suppress-shortcuts="true">
    <div class="ck-stage" tabindex="-1"></div><div class="ck-flights" aria-hidden="true"></div>
    <div class="ck-banner" role="alert"></div><div class="ck-live" aria-live="polite"></div></div>`;
  const root = el.firstElementChild;
  if (first.lang) Object.assign(root, { lang: first.lang, dir: first.dir });
  const [stage, layer, banner, live] = root.children;
  const view = newId(); // one widget may be shown twice, and an answer is for the view that asked
  const awaited = new Map(); // for each message not yet answered, the meaning of the control pressed
  const early = earlyPresses(first);
  const arrived = []; // frames not yet shown
  let model, shown = first, sent = 0, tickTimer, whenAnswered;
  const title = document.title;

  // In JupyterLab, "dd" on anything focused in a cell deletes it, and a click may focus the cell.
  on(root, "keydown", (event) => event.ctrlKey || event.metaKey || event.stopPropagation());
  on(root, "mousedown", (event) => event.stopPropagation());

  const connection = watchConnection(banner, on, stop.signal, hello);
  const typing = followTyping(stage, on, keptSlot(first).typed, keepTyped, tellTyped);
  const presses = watchPresses(stage, on, {
    press,
    isAwaited: (meaning) => !banner.matches(".ck-lost") && [...awaited.values()].includes(meaning),
    release: showArrived,
  });

  // To Python

  function send(message) {
    root.dataset.waiting = "";
    connection.asked();
    if (!attempt(() => (model.send(message), true), false)) connection.setLost(true);
  }

  function ask(message, meaning) {
    const id = `${view} ${++sent}`;
    awaited.set(id, meaning);
    if (model) send({ ...message, id, typed: typing.news() });
    else early.add([id, message, meaning]);
    if (!model && meaning && host.isStatic) connection.notice(tr("Got it. Wait while the game arrives…"));
  }

  function hello() {
    if (model && !isOver()) ask({ do: "hello", page: describePage(shown) });
  }

  function tellTyped() {
    if (model && typing.isUntold()) ask({ do: "type" });
  }

  function keepTyped(typed) {
    if (shown.keepAs && pageWork()) connection.setSaved(pageWork().save(shown.keepAs, { typed: withoutSecrets(typed) }));
  }

  function report(control, arg, meaning) {
    const field = control.dataset.with;
    if (field) typing.note(stage.querySelector(`[name="${field}"]`));
    if (!model && "oneOf" in control.dataset) {
      for (const [id] of early.take((message) => message.do === control.dataset.do)) awaited.delete(id);
      for (const other of control.parentElement.children) delete other.dataset.pending;
    }
    control.dataset.pending = "";
    ask({ do: control.dataset.do, arg, field, stamp: shown.stamp }, meaning);
  }

  function press(button, meaning) {
    if (button.dataset.do) return report(button, button.dataset.arg ?? "", meaning);
    // What is copied or printed must first have caught up with what was typed.
    tellTyped();
    const whyNot = "copy" in button.dataset
      ? tr("Nothing was copied, because of what you have just typed.")
      : tr("Nothing was printed, because of what you have just typed.");
    whenAnswered = () => (button.isConnected && !button.disabled ? handOver(button) : connection.notice(whyNot));
    settle();
  }

  function handOver(button) {
    if ("print" in button.dataset) print();
    if ("copy" in button.dataset) {
      const copied = copyFrom(button.parentElement.querySelector("input, textarea"));
      // Safari copies only during the press itself, so after a wait it needs another.
      live.textContent = button.textContent = copied ? tr("Copied") : tr("Press again");
    }
  }

  function settle() {
    if (awaited.size || typing.isUntold()) return;
    const act = whenAnswered;
    whenAnswered = null;
    act?.();
  }

  for (const type of ["pointerdown", "keydown", "click", "input"]) {
    stage.addEventListener(type, () => pageWork()?.touch(), { capture: true, signal: stop.signal });
  }
  on(stage, "change", async ({ target }) => {
    if (!target.dataset.do) return;
    if (target.type !== "file") return report(target, target.value);
    const [file] = target.files;
    if (file && target.dataset.most) for await (const piece of piecesOf(file, target.dataset.most)) report(target, piece);
    else if (file) report(target, await readUpload(file));
    target.value = "";
  });

  // From Python

  function receive() {
    const frame = model.get("_frame");
    clearTimeout(tickTimer);
    connection.heard();
    if (frame.once.setAside) {
      typing.accept({ fill: frame.once.setAside }); // the changes that came before it
      pageWork()?.setAside();
    }
    typing.accept(frame.once);
    const { keep, store } = frame.once;
    const saved = save(frame);
    if (keep !== undefined || store) connection.setSaved(saved);
    arrived.push(frame);
    showArrived();
  }

  function showArrived() {
    while (arrived.length && !presses.isHolding()) show(arrived.shift());
  }

  function show(frame) {
    const { html, tick, number, greeted, once } = (shown = frame);
    const [isOurs, wasPressed] = [awaited.has(once.answers), Boolean(awaited.get(once.answers))];
    for (const [id, meaning] of isOurs ? awaited : []) {
      awaited.delete(id);
      if (meaning) presses.answered();
      if (id === once.answers) break;
    }
    const moving = once.flights?.length && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const before = moving && survey(stage);
    morph(stage, html);
    typing.show();
    if (greeted) root.classList.remove("ck-unsure");
    if (greeted && isOurs) stage.dataset.live = "";
    if (moving) fly(layer, before, survey(stage), once.flights, once.beat);
    if (isOurs || !once.answers) uncover(stage, wasPressed);
    presses.guard();
    if ("tab" in frame) document.title = [frame.tab, title].filter(Boolean).join(" · ");
    if (once.address) history.replaceState(history.state, "", once.address);
    if (once.go) location.assign(once.go);
    if (once.askWho) askWho(true);
    if (once.say) live.textContent = once.say;
    if (isOurs && once.download) download(once.download);
    if (once.scrollTo && (isOurs || !once.answers)) bringIntoView(stage, once.scrollTo, presses.guard);
    root.dataset.frame = number;
    if (model && !awaited.size) delete root.dataset.waiting;
    else if (model) connection.asked();
    settle();
    const askForMore = () => send({ do: "tick", frame: number });
    if (tick === null || !greeted || arrived.length) return;
    if (tick === 0) askForMore(); // no timer, which a background tab would slow down
    else tickTimer = setTimeout(askForMore, tick);
  }

  const concernsUs = (name) => name === null || shown.reads.some((prefix) => name.startsWith(prefix));
  if (first.reads.length) {
    on(window, STORED, ({ detail }) => detail.some(concernsUs) && setTimeout(hello));
    on(window, "storage", ({ key }) => concernsUs(key && key !== PEOPLE ? key.replace(drawer(), "") : null) && hello());
  }

  root.dataset.waiting = "";
  show({ ...first, tick: null, once: {} });
  offerLaterWork(root);
  offerSharedWork(root);
  // Do not flash a new deal at somebody whose own game is about to come back.
  const { kept, stored } = describePage(first);
  const isPersonal = kept || Object.keys(stored).length || typing.isUntold();
  root.classList.toggle("ck-unsure", !first.greeted && Boolean(isPersonal));
  for (const [, message, meaning] of early.take()) ask(message, meaning);

  function connect(widget) {
    model = widget;
    model.on("change:_frame", receive);
    const made = early.take();
    for (const [id] of made) awaited.delete(id);
    tellTyped();
    ask({ do: "hello", page: describePage(shown), first: true });
    for (const [, message, meaning] of made) ask(message, meaning);
    if (first.pulse) keepPulse(model, first.pulse, connection, on, stop.signal);
  }

  function close() {
    stop.abort();
    clearTimeout(tickTimer);
    connection.heard();
    model?.off("change:_frame", receive);
    model = undefined; // so that no timer speaks for it
    root.remove();
  }

  return { connect, close };
}

/** Presses made before there was a widget. A site's wait is long, so there they outlast a reload. */
function earlyPresses({ keepAs }) {
  const key = host.isStatic && keepAs && `${drawer()}early:${pageName()}${location.search}:${keepAs}`;
  const kept = key && isReturning() && attempt(() => readJson(sessionStorage, key));
  let made = kept?.version === 1 ? kept.presses : [];
  function become(presses) {
    made = presses;
    if (key) attempt(() => (made.length ? sessionStorage.setItem(key, JSON.stringify({ version: 1, presses })) : sessionStorage.removeItem(key)));
  }
  return {
    add: (press) => become([...made, press]),
    take(isWanted = () => true) {
      const taken = made.filter(([, message]) => isWanted(message));
      become(made.filter((each) => !taken.includes(each)));
      return taken;
    },
  };
}

const pictures = []; // panels that the page has drawn, and whose widgets are on their way

function picture(el, frame) {
  pictures.push({ panel: frame.panel, ...mount(el, frame) });
}

/** anywidget's entry. A picture stays where it is and comes to life, so nothing jumps. */
function render({ model, el }) {
  const frame = model.get("_frame");
  const waiting = pictures.findIndex(({ panel }) => panel === frame.panel);
  const { connect, close } = waiting < 0 ? mount(el, frame) : pictures.splice(waiting, 1)[0];
  connect(model);
  return close;
}
