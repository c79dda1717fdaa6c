// Changes the page to match new HTML, touching as little as it can, so that focus, scrolling and
// half-typed text survive.

const keyOf = (node) => node.dataset?.key;

function morphChildren(parent, wanted) {
  const wantedKeys = new Set([...wanted.children].map(keyOf));
  const keyed = new Map();
  for (const child of [...parent.children].filter(keyOf)) {
    if (wantedKeys.has(keyOf(child))) keyed.set(keyOf(child), child);
    else child.remove();
  }
  let cursor = parent.firstChild;
  for (const next of [...wanted.childNodes]) {
    const plain = cursor && !keyOf(cursor) ? cursor : null;
    const old = keyOf(next) ? keyed.get(keyOf(next)) : plain;
    keyed.delete(keyOf(next));
    if (old?.nodeName !== next.nodeName) {
      parent.insertBefore(next, cursor);
      continue;
    }
    if (old === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(old, cursor);
    morphNode(old, next);
  }
  while (cursor) {
    const extra = cursor;
    cursor = cursor.nextSibling;
    extra.remove();
  }
}

function morphNode(old, next) {
  if (old.isEqualNode(next)) return;
  if (!old.attributes) {
    old.nodeValue = next.nodeValue;
    return;
  }
  const rewritten = old.getAttribute("value") !== next.getAttribute("value");
  for (const { name } of [...old.attributes]) {
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, next);
  if (rewritten && old.matches("input:not([name])")) old.value = next.value; // typing.js has the rest
}

function morph(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused && keyOf(focused);
  morphChildren(parent, template.content);
  if (focused) refocus(parent, focused, key);
}

function bringIntoView(parent, keys, then) {
  // A frame later, when a panel that has just been made is on the page.
  requestAnimationFrame(() => {
    for (const key of keys) {
      parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.scrollIntoView({ block: "nearest" });
    }
    const dropped = document.activeElement === document.body && navigator.userActivation?.isActive;
    if (dropped) refocus(parent, null, null);
    then();
  });
}

/** A sticky prompt must not hide the cards that it asks about. Until it is pressed, a table far down
 *  the page can wait. */
function uncover(parent, pressed) {
  const sticky = parent.querySelector("[data-uncover]");
  const under = sticky && parent.querySelector(`[data-key="${sticky.dataset.uncover}"]`);
  if (!under || (!pressed && parent.getBoundingClientRect().top > innerHeight / 3)) return;
  const overlap = under.getBoundingClientRect().bottom - sticky.getBoundingClientRect().top;
  if (overlap <= -4) return;
  under.style.scrollMarginBottom = `${sticky.offsetHeight + 8}px`;
  under.scrollIntoView({ block: "nearest" });
  under.removeAttribute("style");
}

/** Focus stays where it was. Failing that it goes to the next thing to do, or waits on the prompt. */
function refocus(parent, focused, key) {
  const waiting = key === "prompt";
  if (!waiting && document.activeElement === focused && !focused.disabled) return;
  const find = (selector) => parent.querySelector(`${selector}:not(:disabled)`);
  const same = key && !waiting && find(`[data-key="${CSS.escape(key)}"]`);
  const target = same || find("[data-focus]") || find('[data-key="prompt"]') || find("button");
  (target ?? parent).focus({ preventScroll: true });
}
