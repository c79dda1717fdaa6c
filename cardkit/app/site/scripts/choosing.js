// A static host cannot choose a language, so the page does. It stays unseen until its own arrives.
function chooseLanguage(codes) {
  const asked = new URL(location).searchParams.getAll("lang").pop(), kept = document.cookie.match(/cardkit-lang=([\w-]+)/)?.[1];
  for (const wish of [asked, kept, ...navigator.languages]) {
    const code = (wish ?? "").toLowerCase().match(/[a-z0-9]+/g)?.join("-") ?? "";
    const found = codes.includes(code) ? code : codes.find((each) => each.split("-")[0] === code.split("-")[0]);
    if (found) return found;
  }
  return "en";
}
