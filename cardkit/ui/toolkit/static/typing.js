// A panel's named fields. What is typed is kept at once, and told to Python after a pause.

const TYPING_PAUSE_MS = 200;

const valueOf = (field) =>
  field.type === "checkbox" ? (field.checked ? "on" : "") : field.value.slice(0, LONGEST);

const withoutSecrets = (typed) => Object.fromEntries(Object.entries(typed).filter(([name]) => name !== "secret"));

function setValue(field, value) {
  if (field.type === "checkbox") {
    field.checked = value === undefined ? field.defaultChecked : value === "on";
  } else if (field.options) {
    const options = [...field.options];
    const wanted = options.find((each) => each.value === value) ?? options.find((each) => each.defaultSelected);
    if (wanted && !wanted.selected) wanted.selected = true;
  } else if (valueOf(field) !== (value ?? field.defaultValue)) {
    field.value = value ?? field.defaultValue;
  }
}

/** `keep` is given all that is typed whenever it changes, and `tell` is called when Python should hear. */
function followTyping(stage, on, kept, keep, tell) {
  const typed = Object.fromEntries(Object.entries(kept ?? {}).filter(([, text]) => typeof text === "string"));
  const untold = new Set(Object.keys(typed));
  let pause;

  function note(field) {
    if (typed[field.name] === valueOf(field)) return;
    typed[field.name] = valueOf(field);
    untold.add(field.name);
    keep(typed);
  }

  on(stage, "input", ({ target }) => {
    if (!target.name) return;
    note(target);
    clearTimeout(pause);
    if (target.matches('select, [type="checkbox"]')) tell();
    else pause = setTimeout(tell, TYPING_PAUSE_MS);
  });

  return {
    note,
    isUntold: () => untold.size > 0,
    /** What Python has yet to hear, which is now taken as told. */
    news() {
      const news = Object.fromEntries([...untold].map((name) => [name, typed[name]]));
      untold.clear();
      return news;
    },
    /** Take Python's changes: those that it insists on, and those offered for untouched fields. */
    accept({ fill = {}, offer = {} }) {
      for (const [name, text] of Object.entries(offer)) typed[name] ??= text;
      for (const [name, text] of Object.entries(fill)) {
        if (text === null) delete typed[name];
        else typed[name] = text;
        untold.delete(name);
      }
      if (Object.keys(fill).length) keep(typed);
    },
    show() {
      for (const field of stage.querySelectorAll(":is(input, textarea, select)[name]")) {
        setValue(field, typed[field.name]);
      }
    },
  };
}
