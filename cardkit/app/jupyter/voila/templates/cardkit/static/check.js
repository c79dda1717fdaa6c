// Try each thing that a card table needs. A test passes unless it throws or gives false.
(async () => {
  const KEY = "cardkit-check";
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
  };

  async function run([name, test]) {
    const works = await Promise.resolve().then(test).catch(() => false);
    const row = document.getElementById(name);
    row.className = works ? "works" : "fails";
    row.querySelector(".result").textContent = works ? "✓ Works" : "✗ Blocked";
    row.querySelector("p").hidden = Boolean(works);
    return works;
  }

  const verdict = document.getElementById("verdict");
  verdict.textContent = "Checking…";
  const results = await Promise.all(Object.entries(tests).map(run));
  verdict.textContent = results.every(Boolean)
    ? "Yes. Everything works here."
    : "Not fully. See below for what to ask.";
})();
