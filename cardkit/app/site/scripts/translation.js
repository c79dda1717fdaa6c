// A language other than English is one file: its catalogue, its words for scripts, and every page.

let translation = null;

/** English stands in if the file cannot be had. */
async function fetchTranslation({ assets, build }) {
  const root = document.documentElement;
  if (root.lang === "en") return;
  try {
    const address = `${assets}language-${root.lang}.bin`;
    const reply = await fetch(address, { signal: AbortSignal.timeout(60_000) });
    const copy = reply.clone();
    translation = await new Response(reply.body.pipeThrough(new DecompressionStream("gzip"))).json();
    // Only those who read a language keep it, so that English weighs no more for it.
    globalThis.caches?.open(`cardkit ${new URL("./", location.href)} ${build}`).then((cache) => cache.put(address, copy)).catch(() => {});
    scriptWords = translation.words;
    root.dir = translation.language.direction;
  } catch {
    document.querySelector("main").before(document.getElementById(`without-${root.lang}`).content);
    root.lang = "en";
  }
}

/** A page of the site, parsed, in the viewer's language. */
function inLanguage(page) {
  const html = translation?.pages[aboutOf(page)?.name];
  return html ? new DOMParser().parseFromString(html, "text/html") : page;
}
