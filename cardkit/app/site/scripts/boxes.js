// A box of code that the visitor can change. What they write is kept at once, and run only by Run.

const DRAFTS = `${PREFIX}code:`;
const MOST_CODE = 100_000;

function codeBox(cell, { name, bots, site }, { run, stop }, signal) {
  const frame = document.getElementById(`cell-${cell.number}`).previousElementSibling;
  const key = `${DRAFTS}${name}:${cell.box}`;
  const readDraft = () => ((kept) => (typeof kept?.text === "string" ? kept.text : cell.source))(attempt(() => readJson(localStorage, key)));
  const button = (label, onclick, className = "") => element("button", { type: "button", className, onclick }, label);
  let text = readDraft(), ran = cell.source, editor, setAside, isSaved = true, isBusy = false, news = null;

  const runButton = button("Run", () => isBusy || run(cell), "primary");
  const stopButton = button("Stop", stop);
  const resetButton = button("", () => {
    const next = setAside ?? cell.source;
    const mine = setAside ? undefined : text;
    editor.set(next);
    setAside = mine;
    draw();
  });
  const save = button("Download", () => download({ name: "my-bot.py", text: `${text.trimEnd()}\n` }));
  const said = element("p", { role: "status" });
  const bar = element("div", { className: "code-bar" }, runButton, stopButton, resetButton, bots.includes(cell.number) ? save : "", said);

  function draw() {
    runButton.setAttribute("aria-disabled", isBusy); // and not `disabled`, which would drop the focus
    stopButton.disabled = !isBusy;
    resetButton.textContent = setAside ? "Bring mine back" : "Start again";
    resetButton.hidden = !setAside && text === cell.source;
    const usual = text === ran ? "" : "Changed, and not run yet. Press Run.";
    const unsaved = isSaved ? "" : " This browser cannot keep your code, so copy it before you leave.";
    said.textContent = (news?.words ?? usual) + unsaved;
    said.className = news?.isFault ? "fault" : "";
  }

  function changed(next) {
    if (next === readDraft()) isSaved = true;
    else if (!pageWork().isOver()) {
      const write = () => (next === cell.source ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify({ version: 1, text: next })));
      isSaved = attempt(() => (write(), true), false);
    }
    [text, news, setAside] = [next, null, undefined];
    draw();
  }

  const refuse = () => box.say(`That is too much: a box holds ${MOST_CODE.toLocaleString("en")} characters.`);
  const ready = import(new URL(`${site.assets}editor.js`, location.href)).then(({ openEditor }) => {
    if (signal.aborted) return;
    const label = `Python code, ${cell.box}`;
    frame.replaceChildren(element("p", { className: "code-name" }, cell.box));
    editor = openEditor(frame, { text, label, most: MOST_CODE, changed, refuse, run: runButton.onclick });
    frame.append(bar);
    frame.classList.add("editable");
    addEventListener("storage", (event) => event.key === key && editor.set(readDraft()), { signal }); // another tab
    signal.addEventListener("abort", editor.close);
    draw();
  });

  const box = {
    ready,
    text: () => text,
    isStale: () => text !== ran,
    hasRun(source) {
      ran = source;
      editor?.mark(null);
      draw();
    },
    setBusy: (busy) => ((isBusy = busy), draw()),
    say: (words) => ((news = words && { words }), draw()),
    blame({ line, words }, bringIntoView) {
      news = { words: line ? `Line ${line}: ${words}` : words, isFault: true };
      if (line && text === ran) editor?.mark(line, words);
      draw();
      if (bringIntoView) said.scrollIntoView({ block: "nearest" });
    },
  };
  return box;
}
