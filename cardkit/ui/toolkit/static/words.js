let scriptWords = {};
const tr = (english, fields) => (scriptWords[english] ?? english).replace(/{(\w+)}/g, (_, name) => fields[name]);
