// A lesson, one step at a time. The address names the screen, so Back and links work by themselves.

function showOneScreenAtATime(main, signal) {
  const names = new Set([...main.querySelectorAll("[data-at]")].map((each) => each.dataset.at));
  // A rule in a style sheet also reaches what a panel draws later.
  const style = document.body.appendChild(document.createElement("style"));
  const closeTheMenu = () => main.querySelector(".ck-lesson-bar details[open]")?.removeAttribute("open");

  function show() {
    const asked = location.hash.slice(1);
    const name = CSS.escape(names.has(asked) ? asked : [...names][0]);
    style.textContent = `[data-at]:not([data-at="${name}"]) { display: none !important; }
      [data-dot="${name}"], .ck-trail [href="#${name}"] > span { outline: 2px solid; outline-offset: 1px; }`;
    return main.querySelector(`.prose[data-at="${name}"] h2`);
  }

  show();
  addEventListener("hashchange", () => {
    const heading = show();
    closeTheMenu();
    heading?.setAttribute("tabindex", -1);
    heading?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, { signal });
  addEventListener("click", ({ target }) => target.closest(".ck-lesson-bar summary") || closeTheMenu(), { signal });
}
