// What a panel says for itself when Python cannot: that it is cut off, or cannot save.

const PATIENCE_MS = 8000;
const CHECK_EVERY_MS = 20_000;
const UNSAVED = "This browser will not let cardkit save, so a refresh will start afresh.";

function lostWords(saved) {
  if (!host.reconnects) return "The kernel is not answering. Wait for the running cell, or restart it and run the cells again.";
  const comfort = saved ? " Your work is saved here." : "";
  return `The connection is lost.${comfort} <button class="ck-button">Reconnect</button>`;
}

function watchConnection(banner, on, signal, hello) {
  let patience, saved = true;

  function setLost(lost) {
    banner.classList.toggle("ck-lost", lost);
    const html = lost ? lostWords(saved) : saved ? "" : UNSAVED;
    if (banner.innerHTML !== html) banner.innerHTML = html;
  }

  async function check() {
    // One panel asks on behalf of the page.
    if (document.hidden || document.querySelector("[data-live] ~ .ck-banner") !== banner) return;
    if (!(await kernelIsAlive())) setLost(true);
    else if (banner.matches(".ck-lost")) hello(); // back from sleep: an answer clears the banner
  }

  if (host.reconnects) {
    const checker = setInterval(check, CHECK_EVERY_MS);
    signal.addEventListener("abort", () => clearInterval(checker));
    on(document, "visibilitychange", check);
    on(window, "online", check);
  }
  on(banner, "click", ({ target }) => target.matches("button") && location.reload());

  return {
    setLost,
    asked: () => (patience ??= setTimeout(setLost, PATIENCE_MS, true)),
    heard() {
      clearTimeout(patience);
      patience = undefined;
      setLost(false);
    },
    setSaved(worked) {
      saved = worked;
      setLost(banner.matches(".ck-lost"));
    },
  };
}

/** A link has opened what it names. Say once, above it, that there is later work from that link. */
function offerLaterWork(root) {
  const later = pageWork()?.later;
  if (!later || document.querySelector(".ck-later")) return null;
  const url = pageUrl();
  url.searchParams.set("saved", later.id);
  const offer = Object.assign(document.createElement("p"), { className: "ck-later" });
  const link = Object.assign(document.createElement("a"), { className: "ck-button", href: url, textContent: "Carry on" });
  offer.append(`You went on from this link. ${later.title}.`, link);
  root.prepend(offer);
  return offer;
}
