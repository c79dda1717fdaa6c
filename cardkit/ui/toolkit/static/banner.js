// What a panel says for itself when Python cannot: that it is cut off, or cannot save.

const PATIENCE_MS = 8000;
const CHECK_EVERY_MS = 20_000;
const UNSAVED = "This browser will not let cardkit save, so a refresh will start afresh.";

function lostWords(saved) {
  const comfort = saved ? " Your work is saved here." : "";
  if (host.isStatic) return `This page is not answering.${comfort} <button class="ck-button">Reload</button>`;
  if (!host.reconnects) return "The kernel is not answering. Wait for the running cell, or restart it and run the cells again.";
  return `The connection is lost.${comfort} <button class="ck-button">Reconnect</button>`;
}

/** With no link, a reload would swap the table for the browser's own error page. */
async function reconnect(button) {
  button.textContent = "Trying…";
  if (await serverAnswers()) location.reload();
  else button.textContent = "Still cut off. Try again";
}

function watchConnection(banner, on, signal, hello) {
  let patience, saved = true, said = "";

  function setLost(lost) {
    banner.classList.toggle("ck-lost", lost);
    const html = lost ? lostWords(saved) : saved ? "" : UNSAVED;
    if (said !== html) banner.innerHTML = said = html;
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
  on(banner, "click", ({ target }) => target.matches("button") && reconnect(target));

  return {
    setLost,
    /** Shown until the next answer. */
    notice: (words) => (banner.innerHTML = said = `<span class="ck-notice">${words}</span>`),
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

/** Tell a live panel's kernel that its page is open. Others are waiting, so it reconnects by itself. */
function keepPulse(model, every, connection, on, signal) {
  let timer, unanswered = false;

  function rest() {
    clearTimeout(timer);
    timer = setTimeout(beat, every);
  }
  async function beat() {
    const wasSilent = unanswered;
    unanswered = true;
    rest();
    connection.asked();
    attempt(() => model.send({ do: "pulse" }));
    if (wasSilent && !document.hidden && !(await kernelIsAlive()) && (await serverAnswers())) location.reload();
  }
  function answered() {
    unanswered = false;
    connection.heard();
    rest(); // a hidden tab's timers slow to one a minute, but not one that a message has set
  }

  model.on("msg:custom", answered);
  on(document, "visibilitychange", () => document.hidden || beat());
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    model.off("msg:custom", answered);
  });
  rest();
}

/** Say once, above the page's work, that there is later work from its link, or that some has gone. */
function offerLaterWork(root) {
  const { later, gone } = pageWork() ?? {};
  if (!(later || gone) || document.querySelector(".ck-later")) return;
  const offer = Object.assign(document.createElement("p"), { className: "ck-later" });
  root.prepend(offer);
  if (gone) return offer.append("What this address named is not saved in this browser.");
  const url = pageUrl();
  url.searchParams.set("saved", later.id);
  const link = Object.assign(document.createElement("a"), { className: "ck-button", href: url, textContent: "Carry on" });
  offer.append(`You went on from this link: ${later.title}.`, link);
}
