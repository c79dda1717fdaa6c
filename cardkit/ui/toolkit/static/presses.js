// A press means what the user saw. This is the one place that decides which clicks count.

const ECHO_MS = 450; // after a press is answered, a second one in the same place is still an echo
const LONGEST_HOLD_MS = 1500;
const DRIFT = 16; // px that a finger wanders between two taps
const CONTROLS = "button, a, summary, label, input, select, textarea";

/** Equal for two controls that look the same and do the same. */
const meaningOf = (control) =>
  control && [control.dataset.do, control.dataset.arg, control.href, control.textContent].join();

/** Calls `press` with each button that is meant, and `release` when frames may be shown again. */
function watchPresses(stage, on, { press, isAwaited, release }) {
  let last = null; // the latest press: its meaning, its place if it had one, and when its echo ends
  let holding, echoTimer, cover, parked;

  // A control that moved between down and up would get no click, so the picture holds still.
  function hold(ms) {
    clearTimeout(holding);
    holding = setTimeout(letGo, ms);
  }
  function letGo() {
    clearTimeout(holding);
    holding = undefined;
    release();
  }
  on(stage, "pointerdown", ({ target }) => target.closest("button, a, summary") && hold(LONGEST_HOLD_MS));
  on(window, "pointerup", () => holding && hold(100)); // a finger's click comes a little later
  on(window, "pointercancel", () => holding && letGo());

  function endEcho() {
    clearTimeout(echoTimer);
    cover?.remove();
    if (parked && document.activeElement === parked.on) {
      if (parked.from.isConnected) parked.from.focus({ preventScroll: true });
      else refocus(stage, null, null);
    }
    cover = parked = null;
    if (last) last.echoing = false;
  }

  function startEcho() {
    if (!last) return;
    last.echoing = true;
    clearTimeout(echoTimer);
    echoTimer = setTimeout(endEcho, last.lingers ? 2 * ECHO_MS : ECHO_MS);
  }

  /** If something else now lies where the last press was, keep the second press off it. */
  function guard() {
    if (!last?.echoing) return;
    if (last.place) {
      const { x, y } = last.place;
      const there = document.elementFromPoint(x, y)?.closest(CONTROLS);
      if (meaningOf(there) !== last.meaning) cover ??= coverUp(last.place);
      return;
    }
    const from = document.activeElement;
    if (stage.contains(from) && from.matches("button, a") && meaningOf(from) !== last.meaning) {
      parked = { from, on: stage.querySelector('[data-key="prompt"]') ?? stage };
      parked.on.focus({ preventScroll: true });
    }
  }

  function count(event) {
    const control = event.target.closest("button, a, summary");
    if (!control) return;
    const meaning = meaningOf(control);
    const again = isAwaited(meaning) || (event.detail > 1 && meaning === last?.meaning);
    if (again && control.dataset.do && !("repeat" in control.dataset)) return;
    endEcho();
    const place = event.detail && { x: event.clientX, y: event.clientY, box: control.getBoundingClientRect() };
    last = { meaning, place, lingers: "lingers" in control.dataset };
    startEcho();
    if (control.matches("button")) press(control, meaning);
    else requestAnimationFrame(guard); // a link or a fold moves the page by itself
  }

  on(stage, "click", (event) => {
    count(event);
    if (holding) letGo();
  });

  on(stage, "keydown", (event) => {
    const { target, key } = event;
    if (key !== "Enter" && key !== " ") endEcho();
    else if (target.matches("input, textarea, select")) {
      const submit = `[data-with="${target.name}"], [data-do="apply"]`;
      if (key === "Enter" && !event.repeat && target.type === "text") stage.querySelector(submit)?.click();
    } else if (target === parked?.on || (event.repeat && !("repeat" in target.dataset))) {
      event.preventDefault();
    }
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && target.matches("button.ck-card")) {
      const cards = [...stage.querySelectorAll("button.ck-card")];
      cards.at((cards.indexOf(target) + step) % cards.length).focus();
      event.preventDefault();
    }
  });

  return { isHolding: () => holding !== undefined, answered: startEcho, guard };
}

/** For a link that changes the whole screen, where no panel can see what comes to lie under the finger. */
const coverTheEcho = (place) => setTimeout((cover) => cover.remove(), ECHO_MS, coverUp(place));

/** An unseen patch over a control's old place. It is on the page itself, as anything may move there. */
function coverUp({ x, y, box }) {
  const [left, top] = [Math.min(box.left, x - DRIFT), Math.min(box.top, y - DRIFT)];
  const [right, bottom] = [Math.max(box.right, x + DRIFT), Math.max(box.bottom, y + DRIFT)];
  const cover = document.body.appendChild(document.createElement("div"));
  cover.className = "ck-echo";
  cover.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
  cover.onmousedown = (event) => event.preventDefault(); // the focus stays where it is
  return cover;
}
