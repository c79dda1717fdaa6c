// A lesson, one step at a time. The address names the screen, so Back and links work by themselves.

function showOneScreenAtATime(main, signal) {
  const names = new Set([...main.querySelectorAll(":scope > [data-at]")].map((each) => each.dataset.at));
  // A rule in a style sheet also reaches what a panel draws later.
  const style = document.body.appendChild(document.createElement("style"));
  const closeTheMenu = () => main.querySelector(".ck-lesson-bar details[open]")?.removeAttribute("open");

  let name;

  function show() {
    const asked = location.hash.slice(1);
    name = names.has(asked) ? asked : [...names][0];
    const here = CSS.escape(name), step = CSS.escape(name.replace(/^why-/, ""));
    style.textContent = `[data-at]:not([data-at~="${here}"]) { display: none !important; }
      [data-dot="${step}"], .ck-trail [href="#${step}"] > span { outline: 2px solid; outline-offset: 1px; }`;
    main.classList.toggle("explained", names.has(`why-${name}`));
    return main.querySelector(`.prose[data-at="${here}"] h2`);
  }

  show();
  addEventListener("hashchange", () => {
    const heading = show();
    closeTheMenu();
    heading?.setAttribute("tabindex", -1);
    heading?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, { signal });
  // A step does not know which screen it is on.
  addEventListener("click", ({ target }) => target.closest(".ck-why")?.setAttribute("href", `#why-${name}`), { capture: true, signal });
  addEventListener("click", ({ target }) => target.closest(".ck-lesson-bar summary") || closeTheMenu(), { signal });
}
