// What a notebook's page does around Voila: place outputs, say when it is ready, end its kernel.
(() => {
  const main = document.querySelector("main");
  const loading = document.getElementById("loading");
  const PATIENCE_MS = 60_000;

  // Jupyter refuses a request to end a kernel unless it repeats this cookie.
  const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
  if (!xsrf()) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    document.cookie = `_xsrf=${hex}; path=/; SameSite=Lax`;
  }

  // Voila does this on beforeunload, which phones skip, and only once its script has started.
  addEventListener("pagehide", () => {
    const config = document.getElementById("jupyter-config-data");
    if (!config) return;
    const { baseUrl, kernelId } = JSON.parse(config.textContent);
    const form = new URLSearchParams({ _xsrf: xsrf() });
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
  // The Back button can revive a page whose kernel has ended.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  // Widgets push the page down as they appear. So until the reader takes over, follow the place
  // that they had reached before a refresh, or else the #heading.
  const follower = new ResizeObserver(() => {
    const block = main.children[history.state?.block];
    if (block) scrollBy(0, block.getBoundingClientRect().top - history.state.top);
    else document.querySelector(":target")?.scrollIntoView();
  });
  follower.observe(main);

  let noting;
  function notePlace() {
    clearTimeout(noting);
    noting = setTimeout(() => {
      const boxes = [...main.children].map((child) => child.getBoundingClientRect());
      const block = boxes.findIndex((box) => box.bottom > innerHeight / 2);
      history.replaceState(scrollY ? { block, top: boxes[block]?.top } : null, "");
    }, 150);
  }
  function takeOver() {
    follower.disconnect();
    addEventListener("scroll", notePlace, { passive: true });
    notePlace();
  }
  for (const type of ["wheel", "touchstart", "pointerdown", "keydown"]) {
    addEventListener(type, takeOver, { once: true, passive: true });
  }

  const offerReload = () => (loading.innerHTML = 'Not ready yet. <a href="">Try again</a>');
  const slow = setTimeout(offerReload, PATIENCE_MS);
  addEventListener("load", offerReload); // unless it is finished first, the page was cut short

  function settle() {
    for (const cell of main.querySelectorAll(".awaited")) {
      const widgets = [...cell.querySelectorAll(".widget")];
      const drawn = widgets.every((widget) => widget.querySelector(".lm-Widget .lm-Widget"));
      if (drawn) cell.classList.remove("awaited");
    }
    if (main.querySelector(".awaited")) return;
    watcher.disconnect();
    clearTimeout(slow);
    loading.remove();
    main.removeAttribute("aria-busy");
  }
  const watcher = new MutationObserver(settle);

  // ipywidgets leaves a slider's handle without a name for screen readers.
  new MutationObserver(() => {
    for (const handle of main.querySelectorAll(".widget-slider [role=slider]:not([aria-label])")) {
      const label = handle.closest(".widget-slider").querySelector("label");
      handle.setAttribute("aria-label", label.textContent);
    }
  }).observe(main, { childList: true, subtree: true });

  window.cardkitPage = {
    /** Move a cell's outputs, which have just arrived, to their place in the prose. */
    fill(number) {
      const cell = document.getElementById(`cell-${number}`);
      cell.append(document.getElementById(`outputs-${number}`).content);
      cell.classList.toggle("awaited", cell.querySelector(".widget") !== null);
    },
    /** Every cell has run: only the drawing of widgets is left. */
    finish() {
      removeEventListener("load", offerReload);
      watcher.observe(main, { childList: true, subtree: true });
      settle();
    },
  };

  // Voila calls this while a slow cell runs, to keep the connection open.
  window.voila_heartbeat = () => {};
})();
