// The reader's place on the page, and coming back to it.

// Back can revive a page just as it was left. By then its Python may have ended and the device may
// have changed hands, so it stays blank until it has loaded afresh.
addEventListener("pagehide", ({ persisted }) => persisted && (document.documentElement.style.display = "none"));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Nobody can unfold an answer on paper.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll(".reading main details:not([open])");
  folded.forEach((each) => (each.open = true));
  addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
});

/** Outputs push the page down as they arrive. So until the reader takes over, follow the place
 *  that they had reached before a refresh, or else the #heading. */
function keepThePlace(main, signal) {
  const follower = new ResizeObserver(() => {
    const block = main.children[history.state?.block];
    if (block) scrollBy(0, block.getBoundingClientRect().top - history.state.top);
    else [...main.querySelectorAll("[id]")].find(({ id }) => `#${encodeURI(id)}` === location.hash)?.scrollIntoView();
  });
  follower.observe(main);

  let noting;
  function noteNow() {
    clearTimeout(noting);
    const boxes = [...main.children].map((child) => child.getBoundingClientRect());
    const block = scrollY ? boxes.findIndex((box) => box.bottom > innerHeight / 2) : undefined;
    history.replaceState({ ...history.state, block, top: boxes[block]?.top }, "");
  }
  function notePlace() {
    clearTimeout(noting);
    noting = setTimeout(noteNow, 150);
  }
  addEventListener("click", ({ target }) => target.closest("a") && noteNow(), { capture: true, signal });
  function takeOver() {
    follower.disconnect();
    addEventListener("scroll", notePlace, { passive: true, signal });
    notePlace();
  }
  for (const type of ["wheel", "touchstart", "pointerdown", "keydown"]) {
    addEventListener(type, takeOver, { once: true, passive: true, capture: true, signal });
  }
  signal?.addEventListener("abort", () => (follower.disconnect(), clearTimeout(noting)));
}
