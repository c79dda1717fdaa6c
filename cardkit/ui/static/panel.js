// Shows the frames that Python draws, and reports what is pressed. It knows no rules.

const PATIENCE_MS = 8000;
const CHECK_EVERY_MS = 20_000;
const LOST = inVoila
  ? 'The connection to the game is lost. Your game is saved here. <button class="ck-button">Reconnect</button>'
  : "The kernel is not answering. Wait for the running cell, or restart it and run the cells again.";
const UNSAVED = "This browser will not let cardkit save, so a refresh will start afresh.";

function render({ model, el }) {
  const frame = () => model.get("_frame");
  const stop = new AbortController();
  const on = (target, type, listener) => target.addEventListener(type, listener, { signal: stop.signal });

  el.innerHTML = `<div class="cardkit ${frame().root}" data-lm-suppress-shortcuts="true">
    <div class="ck-stage"></div><div class="ck-flights" aria-hidden="true"></div>
    <div class="ck-banner" role="alert"></div><div class="ck-live" aria-live="polite"></div></div>`;
  const root = el.firstElementChild;
  const [stage, layer, banner, live] = root.children;
  let tickTimer, answerTimer, unsaved = false;

  function setLost(lost) {
    banner.classList.toggle("ck-lost", lost);
    const html = lost ? LOST : unsaved ? UNSAVED : "";
    if (banner.innerHTML !== html) banner.innerHTML = html;
  }

  function send(message) {
    answerTimer ??= setTimeout(() => setLost(true), PATIENCE_MS);
    root.dataset.waiting = "";
    if (!attempt(() => (model.send(message), true), false)) setLost(true);
  }

  const press = ({ dataset }, arg) => send({ do: dataset.do, arg, stamp: frame().stamp });
  const hello = () => send({ do: "hello", page: describePage(frame()) });

  function show(once) {
    const { html, tick, number, greeted } = frame();
    clearTimeout(tickTimer);
    clearTimeout(answerTimer);
    answerTimer = undefined;
    const moving = once.flights?.length && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const before = moving && survey(stage);
    morph(stage, html);
    if (moving) fly(layer, before, survey(stage), once.flights, once.beat);
    if (once.say) live.textContent = once.say;
    if (once.scrollTo) bringIntoView(stage, once.scrollTo);
    if (once.download) download(once.download);
    if (!save(frame(), once)) unsaved = true;
    setLost(false);
    if (greeted) stage.style.visibility = "";
    delete root.dataset.waiting;
    root.dataset.frame = number;
    const ask = () => send({ do: "tick", frame: number });
    if (tick === null || !greeted) return;
    if (tick === 0) ask(); // no timer, which a background tab would slow down
    else tickTimer = setTimeout(ask, tick);
  }

  on(stage, "click", ({ target }) => {
    const pressed = target.closest("button");
    if (!pressed) return;
    const { dataset } = pressed;
    if ("copy" in dataset) {
      const copied = copyFrom(pressed.parentElement.querySelector("input, textarea"));
      live.textContent = pressed.textContent = copied ? "Copied" : "Copy it by hand";
    } else if ("print" in dataset) {
      print();
    } else if (dataset.do) {
      const field = dataset.with && stage.querySelector(`[name="${dataset.with}"]`);
      press(pressed, field ? field.value : (dataset.arg ?? ""));
    }
  });

  on(stage, "change", async ({ target }) => {
    if (!target.dataset.do) return;
    if (target.type !== "file") return press(target, target.value);
    if (target.files.length) press(target, await readUpload(target.files[0]));
    target.value = "";
  });

  on(stage, "keydown", (event) => {
    const { target, key } = event;
    if (key === "Enter" && target.matches("input[name]")) {
      stage.querySelector(`[data-with="${target.name}"]`)?.click();
    }
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && target.matches("button.ck-card")) {
      const cards = [...stage.querySelectorAll("button.ck-card")];
      cards.at((cards.indexOf(target) + step) % cards.length).focus();
      event.preventDefault();
    }
  });

  on(banner, "click", ({ target }) => target.matches("button") && location.reload());

  if (inVoila) {
    // One panel asks on behalf of the page.
    const asks = () => !document.hidden && document.querySelector(".cardkit:has(> .ck-banner)") === root;
    const check = async () => {
      if (!asks()) return;
      if (!(await kernelIsAlive())) setLost(true);
      else if (banner.matches(".ck-lost")) hello(); // back from sleep: an answer clears the banner
    };
    const checker = setInterval(check, CHECK_EVERY_MS);
    on(document, "visibilitychange", check);
    stop.signal.addEventListener("abort", () => clearInterval(checker));
  }
  if (frame().reads !== null) {
    const concernsUs = (key) => key === null || key.startsWith(PREFIX + frame().reads);
    on(window, STORED, ({ detail }) => detail.some(concernsUs) && setTimeout(hello));
    on(window, "storage", ({ key }) => concernsUs(key) && hello());
  }

  const onFrame = () => show(frame().once);
  model.on("change:_frame", onFrame);
  show({});
  // Do not flash a new deal at somebody whose own game is about to come back.
  const { kept, url } = describePage(frame());
  if (!frame().greeted && (kept || (frame().keepAs && url.includes("?")))) stage.style.visibility = "hidden";
  hello();

  return () => {
    stop.abort();
    clearTimeout(tickTimer);
    clearTimeout(answerTimer);
    model.off("change:_frame", onFrame);
  };
}

export default { render };
