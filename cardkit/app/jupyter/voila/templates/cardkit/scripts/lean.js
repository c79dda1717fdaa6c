// Voila's script fetches much of JupyterLab: a code editor, a notebook, a typesetter and more.
// A page that shows only prose, pictures and cardkit's own panels needs none of that.

const UNUSED = [
  "@jupyterlab/codemirror",
  "@jupyterlab/codemirror-extension",
  "@jupyterlab/console",
  "@jupyterlab/javascript-extension",
  "@jupyterlab/json-extension",
  "@jupyterlab/logconsole",
  "@jupyterlab/mainmenu",
  "@jupyterlab/markedparser-extension",
  "@jupyterlab/mathjax-extension",
  "@jupyterlab/mathjax2-extension",
  "@jupyterlab/notebook",
  "@jupyterlab/settingregistry",
  "@jupyterlab/theme-dark-extension",
  "@jupyterlab/theme-light-extension",
  "@jupyterlab/vega5-extension",
  "@lumino/datagrid",
];

/**
 * Voila takes each of those packages from a table of shared ones, in which the highest version
 * wins. So offer an empty one, with a version above its own. If a later Voila names its list of
 * chunks otherwise, nothing is offered, and the page is merely heavier.
 */
function leaveOutUnusedScripts() {
  const empty = { get: () => () => ({ __esModule: true, default: [] }), from: "cardkit" };
  const offer = ({ S: scopes }) => {
    scopes.default ??= {};
    for (const name of UNUSED) scopes.default[name] = { [`${name.startsWith("@lumino") ? 2 : 4}.999.0`]: empty };
  };
  window.webpackChunk_JUPYTERLAB_CORE_OUTPUT = [[["cardkit"], {}, offer]];
}
