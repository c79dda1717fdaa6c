// A cell's place on the page: first the picture made when the site was built, then what Python shows.

const WIDGET = "application/vnd.jupyter.widget-view+json";

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** `isTrue` says whether the built picture is of what this visit will show. */
function cellPlace(number, isTrue) {
  const place = document.getElementById(`cell-${number}`);
  const built = [...place.children];
  let removers = [], isBuilt = true;
  const pictures = [...place.querySelectorAll(".widget")].map((widget) => {
    const frames = [...widget.querySelectorAll("script.frame")];
    if (!isTrue) widget.replaceChildren(), widget.classList.add("awaited");
    const mounted = frames.map(({ parentElement: el, textContent }) => isTrue && { el, ...mount(el, JSON.parse(textContent)) });
    return { widget, panels: mounted.filter(Boolean) };
  });

  function clear() {
    for (const remove of removers.splice(0)) remove();
    for (const { panels } of pictures.splice(0)) panels.forEach(({ close }) => close());
    place.replaceChildren();
    place.style.minHeight = "";
    isBuilt = false;
  }

  /** Pictures come to life where they are, with any press that they have taken. */
  function wake(ids, widgets) {
    pictures.splice(0).forEach(({ widget, panels }, n) => {
      widget.classList.remove("awaited");
      removers.push(widgets.draw(ids[n], widget, panels));
    });
    isBuilt = false;
  }

  function drawOne({ text, data = {} }, widgets) {
    if (data[WIDGET]) {
      removers.push(widgets.draw(data[WIDGET].model_id, place.appendChild(element("div", { className: "widget" }))));
    } else if (data["text/html"]) {
      place.append(element("div", { className: "picture", innerHTML: data["text/html"] }));
    } else {
      place.append(element("pre", { tabIndex: 0, textContent: text ?? data["text/markdown"] ?? data["text/plain"] }));
    }
  }

  return {
    clear,
    /** Only where the build drew no widget. */
    restore: () => (clear(), place.append(...built)),
    isLive: () => removers.length > 0,
    /** Empty, but as high as it was, so that the page holds still until it is filled again. */
    hold() {
      const height = place.offsetHeight;
      clear();
      place.style.minHeight = `${height}px`;
    },
    show(outputs, widgets, isTheirs) {
      const ids = outputs.flatMap(({ data }) => data?.[WIDGET]?.model_id ?? []);
      // Only the build can draw Markdown, and only Python can say what was left to chance.
      const keepsBuilt = ids.length || outputs.some(({ data }) => data?.["text/markdown"]);
      if (isBuilt && keepsBuilt && !isTheirs && ids.length === pictures.length) return wake(ids, widgets);
      clear();
      for (const output of outputs) drawOne(output, widgets);
    },
    /** In place of outputs that only the visitor's own code can make. */
    offer(words, button) {
      clear();
      if (built.length) place.append(element("p", { className: "own-code" }, words, " ", button));
    },
    complain: (words) => place.append(element("p", { className: "notice", role: "alert" }, words)),
  };
}
