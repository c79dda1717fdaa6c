// Every workaround for the widget libraries' fixed waits and new browser features.

// anywidget calls AbortSignal.any, which came with iOS 17.4, Chrome 116 and Firefox 124:
// https://github.com/manzt/anywidget/pull/826
AbortSignal.any ??= (signals) => {
  const combined = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) combined.abort(signal.reason);
    signal.addEventListener("abort", () => combined.abort(signal.reason), { signal: combined.signal });
  }
  return combined.signal;
};

// anywidget gives a widget 2 s to start, and if it is late drops its messages for ever. We found
// no issue for it. The wait is in the constructor of `Runtime`, in its src/runtime.ts.
const ANYWIDGET_START_MS = 2000;
const timeout = AbortSignal.timeout?.bind(AbortSignal);
AbortSignal.timeout = (ms) => (ms === ANYWIDGET_START_MS ? new AbortController().signal : timeout(ms));

/**
 * Draw a widget once Voila's manager has every widget's state, however long that takes.
 *
 * Voila's own renderer looks for the state for 2 s, and may then say "model not found" for good:
 * https://github.com/jupyter-widgets/ipywidgets/issues/4026
 * After 4 s the manager asks for the state again, widget by widget. That needs only patience:
 * https://github.com/jupyter-widgets/ipywidgets/issues/3633
 */
async function drawWidget(id, place) {
  while (!window.jupyterapp?.widgetManager?.restoredStatus) {
    await new Promise((wake) => setTimeout(wake, 20));
  }
  const manager = window.jupyterapp.widgetManager;
  const { luminoWidget } = await manager.create_view(await manager.get_model(id));
  luminoWidget.constructor.attach(luminoWidget, place);
}

// Once a socket has failed for want of a link, Jupyter's client waits 10 to 30 s before it tries
// another. We found no issue for it. The wait is in `_createSocket`, in @jupyterlab/services.
function reconnectAtOnce() {
  const kernel = window.jupyterapp?.widgetManager?.kernel;
  if (!document.hidden && kernel && kernel.connectionStatus !== "connected") kernel.reconnect().catch(() => {});
}
addEventListener("online", reconnectAtOnce);
document.addEventListener("visibilitychange", reconnectAtOnce);
