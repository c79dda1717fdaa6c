// Try each thing that a card table needs. A test passes unless it throws or gives false.
(async () => {
  const KEY = "cardkit-check";
  const verdict = document.getElementById("verdict");
  let blocked = false; // is something missing without which no table can work?
  const tests = {
    page: () => true,
    // The same way that anywidget loads a widget's script.
    scripts: () => import(URL.createObjectURL(new Blob([""], { type: "text/javascript" }))),
    websocket: () =>
      new Promise((resolve) => {
        const socket = new WebSocket(`${location.origin.replace("http", "ws")}/check/socket`);
        socket.onmessage = (event) => resolve(event.data === "hello");
        socket.onclose = () => resolve(false);
        setTimeout(resolve, 8000, false);
      }),
    cookies() {
      document.cookie = `${KEY}=1; max-age=5; SameSite=Lax`;
      return document.cookie.includes(KEY);
    },
    storage() {
      for (const store of [localStorage, sessionStorage]) {
        store.setItem(KEY, "1");
        store.removeItem(KEY);
      }
      return true;
    },
    // The real thing, in a frame: its page loads, and a card that is pressed is taken up.
    async table() {
      const frame = document.querySelector("iframe");
      const find = (selector) => frame.contentDocument?.querySelector(selector);
      for (;;) {
        find(".site-header")?.remove();
        const wait = find("#token") ? tr("Type the class token below to finish the check.") : tr("Checking…");
        if (verdict.textContent !== wait) verdict.textContent = wait;
        if (find('.ck-card[aria-pressed="true"]')) return true;
        if (find('[data-failed="2"], .ck-lost:not([aria-busy] *), .cell .notice') || blocked) return false;
        const hasArrived = find("#jupyter-config-data");
        if (hasArrived && !(frame.contentWindow.cardkit && frame.contentWindow.cardkitPage)) return false;
        if (!find("[data-waiting]")) find("[data-live] .ck-can")?.click();
        await new Promise((wake) => setTimeout(wake, 100));
      }
    },
  };

  async function run([name, test]) {
    const works = await Promise.resolve().then(test).catch(() => false);
    blocked ||= !works && name !== "storage";
    const row = document.getElementById(name);
    row.className = works ? "works" : "fails";
    row.querySelector(".result").textContent = works ? tr("✓ Works") : tr("✗ Blocked");
    row.querySelector("p").hidden = Boolean(works);
    return works;
  }

  const results = await Promise.all(Object.entries(tests).map(run));
  verdict.textContent = results.every(Boolean)
    ? tr("Yes. Everything works here.")
    : tr("Not fully. See below for what to ask.");
})();
