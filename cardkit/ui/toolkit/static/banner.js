// What a panel says for itself when Python cannot: that it is cut off, or cannot save.

const PATIENCE_MS = 8000;
const CHECK_EVERY_MS = 20_000;

/** Its sentences, and the label of its button. */
function lostWords(saved) {
  const comfort = saved ? ` ${tr("Your work is saved here.")} ` : " ";
  if (host.isStatic) return [tr("This page is not answering.") + comfort, tr("Reload")];
  if (!host.reconnects) return [tr("The kernel is not answering. Wait for the running cell, or restart it and run the cells again.")];
  return [tr("The connection is lost.") + comfort, tr("Reconnect")];
}

function whyNotSaved() {
  if (attempt(() => localStorage.length, 0)) return tr("This browser is full, so this is not saved. To make room, take old work off the list on the home page.");
  return tr("This browser will not let cardkit save, so a refresh will start afresh.");
}

const withText = (name, className, textContent) => Object.assign(document.createElement(name), { className, textContent });

/** With no link, a reload would swap the table for the browser's own error page. */
async function reconnect(button) {
  button.textContent = tr("Trying…");
  if (await serverAnswers()) location.reload();
  else button.textContent = tr("Still cut off. Try again");
}

function watchConnection(banner, on, signal, hello) {
  let patience, saved = true, said = "";

  function setLost(lost) {
    banner.classList.toggle("ck-lost", lost);
    const [words, label] = lost ? lostWords(saved) : [saved ? "" : whyNotSaved()];
    if (said !== words) banner.replaceChildren(...[(said = words), label && withText("button", "ck-button", label)].filter(Boolean));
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
    notice: (words) => banner.replaceChildren(withText("span", "ck-notice", (said = words))),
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
  const offer = withText("p", "ck-later", "");
  root.prepend(offer);
  if (gone) return offer.append(tr("That game or draft is not saved in this browser."));
  const url = pageUrl();
  url.searchParams.set("saved", later.id);
  const link = Object.assign(withText("a", "ck-button", tr("Carry on")), { href: url });
  offer.append(tr("You went on from this link: {title}.", later), link);
}

/** Work from when all the sites on a host kept theirs together. Only the reader knows whose it is. */
function offerSharedWork(root) {
  if (!host.isStatic || people().shared || document.querySelector(".ck-shared-work") || !attempt(() => hasWork(SHARED))) return;
  const offer = withText("p", "ck-later ck-shared-work", tr("This browser has earlier work, from this site or one beside it."));
  const [yes, no] = [tr("Bring it here"), tr("Not now")].map((label) => withText("button", "ck-button", label));
  yes.onclick = () => (attempt(() => takeOver(SHARED)), attempt(() => tidyTheTab(true)), leave(() => location.reload()));
  no.onclick = () => (attempt(() => notePeople({ shared: "seen" })), offer.remove());
  offer.append(yes, no);
  root.prepend(offer);
}
