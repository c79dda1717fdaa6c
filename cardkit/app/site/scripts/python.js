// The page's end of worker.js. One Python outlives any number of pages.

const SLOW_MS = 1000;

/** `listener` is asked for at each event, as it changes with the page. */
function startPython(site, listener) {
  const worker = new Worker(`${site.assets}worker.js`, { type: "module" });
  const waiting = [];
  let slowTimer;

  const python = {
    isUp: false,
    isSlow: false, // with one request
    hasRunTheirCode: false, // which may have changed anything in it
    ask(request) {
      worker.postMessage(JSON.stringify(request));
      if (!waiting.length) watchTheClock();
      return new Promise((resolve) => waiting.push(resolve));
    },
    /** Whatever was asked of it is never answered. */
    end() {
      worker.terminate();
      worker.onmessage = worker.onerror = null;
      clearTimeout(slowTimer);
    },
  };

  function watchTheClock() {
    clearTimeout(slowTimer);
    slowTimer = setTimeout(() => python.isUp && waiting.length && setSlow(true), SLOW_MS);
  }
  function setSlow(isSlow) {
    if (python.isSlow !== (python.isSlow = isSlow)) listener().onPace();
  }

  worker.onerror = ({ message }) => listener().onFailure(message);
  worker.onmessage = ({ data }) => {
    if ("failed" in data) return listener().onFailure(data.failed);
    if ("fetched" in data) return listener().onProgress(data.fetched);
    watchTheClock();
    if (data.started) return (python.isUp = true);
    setSlow(false);
    waiting.shift()(JSON.parse(data.reply));
  };
  const root = new URL("./", location.href).href;
  worker.postMessage({ ...site, root, cacheName: `cardkit ${root} ${site.build}`, isWebKit: navigator.vendor.startsWith("Apple") });
  return python;
}
