// Going from page to page without loading a new document, which would end the worker and its Python.

const aboutOf = (page) => JSON.parse(page.getElementById("about")?.textContent ?? null);
const BUILD = aboutOf(document).site.build;
let onShow, asking = 0;

/** Two addresses with the same one differ only in their place on the page. */
function pageIn(address) {
  const url = new URL(address);
  url.searchParams.delete("saved"); // a page takes it off its own address
  return url.pathname + url.search;
}

function arrive() {
  const about = aboutOf(document);
  // Some hosts drop the ".html", and work is kept under the page's name.
  const name = location.pathname.endsWith("/") ? "" : `${encodeURIComponent(about.name)}.html`;
  const mended = location.hash.match(/^#step-\d+/)?.[0] ?? location.hash; // it may have taken a full stop with it
  history.replaceState(history.state, "", (name || "./") + location.search + mended);
  onShow = pageIn(location.href);
  // Only once the page is up, so that the rest of the site does not compete with it for the link.
  openPage(about).then(() => keepOffline(about));
}

async function goTo(url, arrival, pressedAt) {
  const mine = ++asking;
  const main = document.querySelector("main");
  const wasBusy = main.hasAttribute("aria-busy");
  main.setAttribute("aria-busy", "true");
  const html = await fetch(url.pathname).then((reply) => reply.text(), () => null);
  if (mine !== asking) return;
  if (html === null && arrival === "navigate") {
    main.toggleAttribute("aria-busy", wasBusy);
    return tellOfTrouble(tr("That page cannot be reached just now. Check your connection."));
  }
  const fetched = new DOMParser().parseFromString(html, "text/html");
  // This Python is an earlier build's, or the page is none of ours.
  if (aboutOf(fetched)?.site?.build !== BUILD) return arrival === "navigate" ? location.assign(url) : location.reload();
  visit.leave();
  if (arrival === "navigate") history[url.href === location.href ? "replaceState" : "pushState"](null, "", url);
  putOnShow(inLanguage(fetched));
  document.body.dataset.arrival = arrival;
  scrollTo(0, 0);
  if (pressedAt) coverTheEcho(pressedAt);
  Object.assign(document.body, { tabIndex: -1 }).focus({ preventScroll: true });
  arrive();
}

function putOnShow(page) {
  // A parser with no scripts has made its words real. It stays, as place.js counts the blocks.
  page.querySelector("noscript").replaceChildren();
  document.title = page.title;
  document.body = document.adoptNode(page.body);
}

function followLink(event) {
  const link = event.target.closest("a[href]:not([download], [target])");
  if (!link || event.defaultPrevented || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(link.href);
  const isOurs = new URL("./", location.href).href === url.href.replace(/[^/?#]*\.html([?#].*)?$/s, "");
  if (!isOurs || url.searchParams.has("lang") || (url.hash && pageIn(url) === onShow)) return;
  event.preventDefault();
  goTo(url, "navigate", event.detail && { x: event.clientX, y: event.clientY, box: link.getBoundingClientRect() });
}

function whyNot() {
  if (location.protocol === "file:") {
    return "A browser will not run these pages from a file. To try them, run “cardkit preview” with their folder’s name. Or put the folder on a web host.";
  }
  const isAble = window.WebAssembly && window.DecompressionStream && HTMLScriptElement.supports?.("importmap");
  return isAble ? "" : tr("This browser is too old for the card tables, or has WebAssembly switched off.");
}

async function start() {
  await fetchTranslation(aboutOf(document).site);
  if (translation) putOnShow(inLanguage(document));
  delete document.documentElement.dataset.unseen;
  if (whyNot()) {
    document.getElementById("loading").remove();
    return document.querySelector("main").before(element("p", { className: "notice", role: "alert" }, whyNot()));
  }
  history.scrollRestoration = "manual"; // place.js does it
  addEventListener("click", followLink);
  addEventListener("popstate", () => pageIn(location.href) === onShow ? asking++ : goTo(new URL(location.href), "back_forward"));
  arrive();
}

start();
