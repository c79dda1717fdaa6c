// A box of code that the visitor can change. What they write is kept at once, and run only by Run.

const MOST_CODE = 100_000;
const boxLabel = (box) => tr("box {number}", { number: box.split(" ")[1] });

/** A box's entry: its `text`, and what Start again has set `aside`. */
function draftOf(key, source) {
  const textOr = (found, otherwise) => (typeof found === "string" ? found : otherwise);
  return {
    read() {
      const kept = attempt(() => readJson(localStorage, key));
      return { text: textOr(kept?.text, source), aside: textOr(kept?.aside) };
    },
    /** False if the browser would not keep it. */
    write({ text, aside }) {
      if (isOver()) return true;
      return attempt(() => {
        // No entry for the page's own code, so that a later build can change it.
        if (text === source && !aside) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify({ version: 1, text, aside }));
        return true;
      }, false);
    },
  };
}

function codeBox(cell, { name, bots, site }, { run, stop, save, onOriginal }, signal) {
  const frame = document.getElementById(`cell-${cell.number}`).previousElementSibling;
  const key = `${drawer()}code:${name}:${cell.box}`;
  const kept = draftOf(key, cell.source);
  const isABot = bots.includes(cell.number);
  let draft = kept.read(), ran = cell.source, editor, news, isSaved = true, isBusy = false;

  const button = (label, onclick, className = "") => element("button", { type: "button", className, onclick }, label);
  const runButton = button(tr("Run"), () => isBusy || run(cell), "primary");
  const stopButton = button(tr("Stop"), stop);
  const resetButton = button("", () => change(draft.aside ? { text: draft.aside } : { text: cell.source, aside: draft.text }));
  const saveButton = button(tr("Download"), () => (isABot ? download({ name: "my-bot.py", text: `${draft.text.trimEnd()}\n` }) : save(cell)));
  const said = element("p", { role: "status" });

  function draw() {
    runButton.setAttribute("aria-disabled", isBusy); // and not `disabled`, which would drop the focus
    frame.classList.toggle("stale", box.isStale());
    stopButton.disabled = !isBusy;
    resetButton.textContent = draft.aside ? tr("Bring mine back") : tr("Start again");
    resetButton.hidden = !draft.aside && draft.text === cell.source;
    saveButton.hidden = !isABot && !/^class /m.test(draft.text);
    const usual = box.isStale() ? tr("Changed, and not run yet. Press Run.") : "";
    const unsaved = isSaved ? "" : ` ${tr("This browser cannot keep your code, so copy it before you leave.")}`;
    said.textContent = (news?.words ?? usual) + unsaved;
    said.className = news?.isFault ? "fault" : "";
  }

  function show(next) {
    [draft, news] = [next, null];
    editor.set(draft.text);
    if (draft.text === cell.source) onOriginal(cell);
    draw();
  }

  function change(next) {
    isSaved = kept.write(next);
    show(next);
  }

  const ready = import(new URL(`${site.assets}editor.js`, location.href)).then(({ openEditor }) => {
    if (signal.aborted) return;
    frame.replaceChildren(element("p", { className: "code-name" }, boxLabel(cell.box)));
    editor = openEditor(frame, {
      text: draft.text,
      label: tr("Python code, {box}. To leave it, press Escape and then Tab", { box: boxLabel(cell.box) }),
      most: MOST_CODE,
      typed: (text) => change({ text }),
      refuse: () => box.say(tr("That is too much: a box holds 100,000 characters.")),
      run: runButton.onclick,
    });
    frame.append(element("div", { className: "code-bar" }, runButton, stopButton, resetButton, saveButton, said));
    frame.classList.add("editable");
    addEventListener("storage", (event) => event.key === key && show(kept.read()), { signal }); // another tab
    signal.addEventListener("abort", editor.close);
    draw();
  });

  const box = {
    ready,
    text: () => draft.text,
    isStale: () => draft.text !== ran,
    hasRun: (source) => ((ran = source), draw()),
    setBusy: (busy) => ((isBusy = busy), draw()),
    say(words) {
      news = words ? { words } : null;
      editor?.mark(null);
      draw();
    },
    blame({ line, words }, bringIntoView) {
      const lacksABot = isABot && !line && words.includes("name 'bot'");
      const noBot = tr("Nothing here is called bot. Give your function that name, or end with: bot = its_name");
      news = { words: lacksABot ? noBot : line ? tr("Line {line}: {words}", { line, words }) : words, isFault: true };
      if (line && !box.isStale()) editor?.mark(line, words);
      draw();
      if (bringIntoView) said.scrollIntoView({ block: "nearest" });
    },
  };
  return box;
}
