// A page that cannot finish loading tries again by itself. What it did fetch is cached by then.

const FIRST_PATIENCE_S = 30; // with nothing at all arriving. It doubles with each try
const MOST_TRIES = 8;

function watchLoading(note) {
  const tries = history.state?.tries ?? 0;
  const setTries = (count) => history.replaceState({ ...history.state, tries: count }, "");
  const stop = new AbortController();
  let quietSeconds = 0;

  const progress = () => (quietSeconds = 0);
  const arrivals = new PerformanceObserver(progress);
  arrivals.observe({ type: "resource" });
  // Counted in ticks, as the time for which a page is frozen says nothing about the link.
  const clock = setInterval(() => ++quietSeconds > FIRST_PATIENCE_S * 2 ** Math.min(tries, 3) && fail(), 1000);

  function stopWatching() {
    stop.abort();
    arrivals.disconnect();
    clearInterval(clock);
  }

  async function fail() {
    if (stop.signal.aborted) return;
    stopWatching();
    const giveUp = tries >= MOST_TRIES;
    const onclick = (event) => (event.preventDefault(), location.reload());
    const again = Object.assign(document.createElement("a"), { href: "", textContent: tr("Try again"), onclick });
    note.replaceChildren(giveUp ? tr("This page cannot load.") : tr("Not ready yet."), " ", again);
    note.dataset.failed = tries + 1;
    setTries(giveUp ? 0 : tries + 1);
    // Reloading with no link would leave the browser's own error page, which never tries again.
    const probe = document.querySelector('link[rel="icon"]').href;
    for (let pause = Math.min(500 * 2 ** tries, 15_000); !giveUp; pause = Math.max(pause, 2000)) {
      await new Promise((wake) => setTimeout(wake, pause));
      if (!note.isConnected) return; // it got there after all
      const answer = await fetch(probe, { cache: "no-store", signal: AbortSignal.timeout(20_000) }).catch(() => null);
      if (answer?.ok && note.isConnected) return location.reload();
    }
  }

  const isNeeded = (target) => target.matches?.('script[src], link[rel="stylesheet"]');
  addEventListener("error", ({ target }) => isNeeded(target) && fail(), { capture: true, signal: stop.signal });
  // A style sheet comes before this script, so if it has failed, it has failed already.
  if ([...document.querySelectorAll('link[rel="stylesheet"]')].some((link) => "failed" in link.dataset)) fail();

  return {
    tries,
    progress,
    fail,
    done() {
      stopWatching();
      if (history.state?.tries) setTries(0);
      note.remove();
    },
  };
}

function allPanelsAnswer(main) {
  return new Promise((resolve) => {
    const look = () => main.querySelector(".cardkit > .ck-stage:not([data-live])") || resolve(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(main, { childList: true, subtree: true, attributeFilter: ["data-live"] });
    look();
  });
}
