// Widgets, with no Jupyter. A panel needs only the four methods that anywidget's specification gives
// a model. Any other widget is drawn by ipywidgets' own manager, which is fetched only for that.

const idOf = (reference) => reference.replace("IPY_MODEL_", "");
const fromBase64 = (text) => new DataView(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
const toBase64 = (buffer) => btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));

/** `tell` sends a widget a message, and resolves once its answers have been `take`n. */
function followWidgets(site, tell) {
  const widgets = new Map(); // by id: how it was opened, its state, and who is listening
  let manager;

  function take({ kind, id, data, buffers }) {
    if (kind === "comm_open") widgets.set(id, { id, state: {}, listeners: new Set(), opening: { data, buffers } });
    const widget = widgets.get(id);
    if (kind === "comm_close") widgets.delete(id);
    if (!widget || kind === "comm_close") return;
    Object.assign(widget.state, data.state);
    for (const listener of [...widget.listeners]) listener(data, buffers);
  }

  function modelOf({ id, state, listeners }) {
    const wrapped = new Map();
    return {
      get: (key) => state[key],
      send: (content) => tell(id, { method: "custom", content }, []),
      on(event, callback) {
        const isIt = (data) => (data.method === "custom" ? event === "msg:custom" : event.replace("change:", "") in data.state);
        listeners.add(wrapped.set(callback, (data) => isIt(data) && callback(data.content)).get(callback));
      },
      off: (event, callback) => listeners.delete(wrapped.get(callback)),
    };
  }

  /** Returns what removes it. `pictures` are panels that are on the page already, in order. */
  function draw(id, place, pictures = []) {
    const widget = widgets.get(id);
    if (widget.state._dom_classes?.includes("ck-shelf")) return drawShelf(widget, place, pictures);
    const el = pictures[0]?.el ?? place.appendChild(document.createElement("div"));
    if (!widget.state._frame) return drawStock(id, el);
    const { connect, close } = pictures.shift() ?? mount(el, widget.state._frame);
    connect(modelOf(widget));
    return () => (close(), el.remove());
  }

  function drawShelf(shelf, place, pictures) {
    const drawn = new Map();
    function redraw() {
      const ids = shelf.state.children.map(idOf);
      for (const [id, remove] of drawn) if (!ids.includes(id)) drawn.delete(id) && remove();
      for (const id of ids) if (!drawn.has(id)) drawn.set(id, draw(id, place, pictures));
    }
    redraw();
    shelf.listeners.add(redraw);
    return () => (shelf.listeners.delete(redraw), drawn.forEach((remove) => remove()));
  }

  function drawStock(id, el) {
    el.className = "awaited";
    let shown;
    (manager ??= stockManager(site, modelFor))
      .then(async (stock) => {
        const view = await stock.create_view(await stock.get_model(id));
        if (el.isConnected) await stock.display_view((shown = view), el);
        el.className = "";
      })
      .catch(() => Object.assign(el, { className: "notice", textContent: tr("This part could not be loaded. Reload to try again.") }));
    return () => (shown?.remove(), el.remove());
  }

  /** Open a widget in the stock manager, over a comm as that expects one. */
  function modelFor(stock, id) {
    const widget = widgets.get(id);
    let hear;
    const missed = [];
    widget.listeners.add((data, buffers) => {
      const message = { content: { data }, buffers: buffers.map(fromBase64), parent_header: {} };
      if (data.method !== "echo_update") hear ? hear(message) : missed.push(message);
    });
    const comm = {
      comm_id: id,
      on_msg: (callback) => ((hear = callback), queueMicrotask(() => missed.splice(0).forEach(hear))),
      on_close() {},
      close() {},
      send(data, callbacks, metadata, buffers = []) {
        const idle = { content: { execution_state: "idle" } }; // it holds later changes back until this
        tell(id, data, buffers.map(toBase64)).then(() => callbacks?.iopub?.status?.(idle));
      },
    };
    const { data, buffers } = widget.opening;
    const opening = { content: { data: { ...data, state: widget.state } }, buffers: buffers.map(fromBase64) };
    return stock.handle_comm_open(comm, { ...opening, metadata: { version: "2.1.0" } });
  }

  return { take, draw };
}

let stockScripts;

async function stockManager({ amd, assets }, modelFor) {
  const add = (src) => new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
  const load = (name) => new Promise((resolve, reject) => requirejs([name], resolve, reject));
  await (stockScripts ??= add(amd[0]).then(async () => {
    const bare = (address) => address.replace(/\.js$/, "");
    const bundles = { [bare(amd[1])]: ["base", "controls", "html-manager"].map((name) => `@jupyter-widgets/${name}`) };
    requirejs.config({ baseUrl: "./", waitSeconds: 0, bundles, paths: { anywidget: `${assets}anywidget` } });
  }));
  const { HTMLManager } = await load("@jupyter-widgets/html-manager");
  const opened = new Map();
  class Manager extends HTMLManager {
    get_model = (id) => opened.get(id) ?? opened.set(id, modelFor(this, id)).get(id);
    has_model = () => true; // asked of a widget that an `Output` shows
  }
  return new Manager({ loader: load });
}

window.cardkit = { render }; // for a panel inside a stock widget
