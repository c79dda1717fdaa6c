// What a notebook's page does around Voila: place outputs, say when it is ready, end its kernel.

const main = document.querySelector("main");
const loading = watchLoading(document.getElementById("loading"));
const settings = () => JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? null);
// A link at the end of a sentence often takes the full stop with it.
if (/^#step-\d+\D/.test(location.hash)) location.replace(location.hash.match(/^#step-\d+/)[0]);
if (document.body.matches(".stepped")) showOneScreenAtATime(main, (place) => cardkit.coverTheEcho(place));
else keepThePlace(main);
addEventListener("DOMContentLoaded", () => settings() || loading.fail()); // the page was cut short

// Jupyter refuses a request to end a kernel unless it repeats this cookie.
const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
if (!xsrf()) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  document.cookie = `_xsrf=${hex}; path=/; SameSite=Lax`;
}

// Voila does this on beforeunload, which phones skip, and only once its script has started.
addEventListener("pagehide", () => {
  if (!settings()) return;
  const { baseUrl, kernelId } = settings();
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, new URLSearchParams({ _xsrf: xsrf() }));
});

// ipywidgets leaves a slider's handle without a name for screen readers.
new MutationObserver(() => {
  for (const handle of main.querySelectorAll(".widget-slider [role=slider]:not([aria-label])")) {
    const label = handle.closest(".widget-slider").querySelector("label");
    handle.setAttribute("aria-label", label.textContent);
  }
}).observe(main, { childList: true, subtree: true });

async function wake(place) {
  await drawWidget(place.dataset.widget, place);
  place.classList.remove("awaited");
}

window.cardkitPage = {
  /** Move a cell's outputs, which have just arrived, to their place in the prose. */
  fill(number) {
    const cell = document.getElementById(`cell-${number}`);
    cell.append(document.getElementById(`outputs-${number}`).content);
    cell.classList.remove("awaited");
    for (const script of cell.querySelectorAll("script.frame")) {
      cardkit.picture(script.parentElement, JSON.parse(script.textContent));
    }
    loading.progress();
  },

  /** Every cell has run. Fetch what the outputs need, if anything, and bring the widgets to life. */
  async finish(voilaScript) {
    const places = [...main.querySelectorAll("[data-widget]")];
    const needsAll = main.querySelector('.widget.awaited, .jp-MarkdownOutput, [type$="cell-output+json"]');
    // Failing again and again may mean that this Voila cannot do without.
    if (!needsAll && loading.tries < 4) leaveOutUnusedScripts();
    if (needsAll || places.length) {
      document.head.append(Object.assign(document.createElement("script"), { src: voilaScript }));
    }
    try {
      await Promise.all(places.map(wake));
      await allPanelsAnswer(main);
    } catch (error) {
      console.error(error);
      return loading.fail();
    }
    if (document.querySelector("link[data-failed]")) return; // it is about to try again
    loading.done();
    main.removeAttribute("aria-busy");
  },
};

// Voila calls this while a slow cell runs, to keep the connection open.
window.voila_heartbeat = loading.progress;
