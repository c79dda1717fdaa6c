// What a site says of itself: how much has arrived, whether it works offline, and trouble.

const NOTE_MS = 6000;

/** A screen reader hears each stage once, and not every figure. */
function showProgress(note, share) {
  if ("failed" in note.dataset) return;
  const words = `${share < 1 ? tr("Fetching the game…") : tr("Starting the game…")} `;
  if (note.firstChild.data !== words) {
    note.replaceChildren(words, element("span", { ariaHidden: "true" }), element("progress", { ariaLabel: words }));
  }
  const [figure, bar] = note.children;
  figure.textContent = share < 1 ? `${Math.floor(100 * share)}%` : "";
  bar.value = share;
}

function tellOfTrouble(words) {
  document.getElementById("trouble")?.remove();
  const note = document.body.appendChild(element("p", { id: "trouble", role: "alert" }, words));
  setTimeout(() => note.remove(), NOTE_MS);
}

let announced = Boolean(navigator.serviceWorker?.controller);

/** Fetch the whole site, or a newer build of it. Say so once, and always at the foot of the home page. */
async function keepOffline({ name }) {
  const keeper = navigator.serviceWorker, { body } = document;
  if (!keeper) return;
  keeper.register("offline.js", { updateViaCache: "none" }).then((found) => found.update()).catch(() => {});
  // It takes control only once it has every file.
  if (!keeper.controller) await new Promise((go) => keeper.addEventListener("controllerchange", go, { once: true }));
  if (!body.isConnected || (announced && name !== "index")) return;
  const note = body.appendChild(element("p", { id: "offline", role: "status", className: announced ? "" : "news" }));
  setTimeout(() => note.append(tr("✓ Ready to use offline")), 100); // a screen reader hears only changes
  setTimeout(() => (name === "index" ? note.classList.remove("news") : note.remove()), NOTE_MS);
  announced = true;
}
