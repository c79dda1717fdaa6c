// A lesson, one step at a time. The address names the screen, so Back and links work by themselves.

function showOneScreenAtATime(main, coverTheEcho, signal) {
  const names = new Set([...main.querySelectorAll(":scope > [data-at]")].map((each) => each.dataset.at));
  // A rule in a style sheet also reaches what a panel draws later.
  const style = document.body.appendChild(document.createElement("style"));
  const closeTheMenu = () => main.querySelector(".ck-lesson-bar details[open]")?.removeAttribute("open");

  let name, isAskingWhy = false;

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
    if (isAskingWhy) history.replaceState({ ...history.state, followsItsStep: true }, "");
    isAskingWhy = false;
    closeTheMenu();
    heading?.setAttribute("tabindex", -1);
    heading?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, { signal });
  addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (!link) return;
    if (link.matches(".ck-why")) link.setAttribute("href", `#why-${name}`); // a step does not know which screen it is on
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    isAskingWhy = link.matches(".ck-why");
    if (event.detail) coverTheEcho({ x: event.clientX, y: event.clientY, box: link.getBoundingClientRect() });
    if (name !== `why-${link.hash.slice(1)}`) return;
    // Closing a passage takes it out of the history, or Back would open it again.
    event.preventDefault();
    if (history.state?.followsItsStep) history.back();
    else location.replace(link.href);
  }, { capture: true, signal });
  addEventListener("click", ({ target }) => target.closest(".ck-lesson-bar summary") || closeTheMenu(), { signal });
}
