// Voila's script fetches much of JupyterLab: a code editor, dialogs, icons, a typesetter and more.
// A page that shows only prose, pictures and cardkit's own panels uses none of it.

const UNUSED_LAB = `apputils codemirror codemirror-extension console docregistry javascript-extension
  json-extension logconsole mainmenu markedparser-extension mathjax-extension mathjax2-extension notebook
  outputarea settingregistry theme-dark-extension theme-light-extension ui-components vega5-extension`;
const UNUSED = [ // each package, and its major version
  ...UNUSED_LAB.split(/\s+/).map((name) => [`@jupyterlab/${name}`, 4]),
  ["@lumino/datagrid", 2],
  ["react", 18],
  ["react-dom", 18],
];

/** Can be called, extended and looked into, and does nothing. As a package it has no plugins. */
function inert() {
  const answers = { default: [], __esModule: true, then: undefined, [Symbol.toPrimitive]: () => "" };
  return new Proxy(function () {}, {
    get: (target, key) => (key in answers ? answers[key] : key === "prototype" ? target.prototype : inert()),
    apply: inert,
    construct: inert,
  });
}

/**
 * Voila takes each package from a table of shared ones, in which the highest version wins. So
 * offer an inert one, with a version above its own. If a later Voila names its list of chunks
 * otherwise, nothing is offered, and the page is merely heavier.
 */
function leaveOutUnusedScripts() {
  const offer = ({ S: scopes }) => {
    scopes.default ??= {};
    for (const [name, major] of UNUSED) {
      scopes.default[name] = { [`${major}.999.0`]: { get: () => inert, from: "cardkit" } };
    }
  };
  window.webpackChunk_JUPYTERLAB_CORE_OUTPUT = [[["cardkit"], {}, offer]];
}
