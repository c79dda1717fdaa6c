{
  const url = new URL(location), kept = () => document.cookie.match(/cardkit-lang=([\w-]+)/)?.[1];
  // Written at each visit, as Safari lets a script's cookie last only a week.
  const code = url.searchParams.has("lang") ? document.documentElement.lang : kept();
  if (code) document.cookie = `cardkit-lang=${code}; path=/; max-age=31536000; SameSite=Lax`;
  // Out of the address, so that Back cannot undo a later choice.
  if (url.searchParams.has("lang") && kept() === code) {
    url.searchParams.delete("lang");
    history.replaceState(history.state, "", url);
  }
  addEventListener("click", (event) => {
    const menu = document.getElementById("languages"), chosen = event.target.closest("#languages [value]");
    if (event.target.closest("[data-languages]")) return event.preventDefault(), menu.showModal();
    if (event.target === menu) menu.close();
    if (!chosen) return;
    // A reload, because that is what brings a page's work back.
    const url = new URL(location);
    url.searchParams.set("lang", chosen.value);
    history.replaceState(history.state, "", url);
    location.reload();
  }, true);
}
