// Runs worker.js under Deno as a browser would, for building a site. Each line in or out is a message.

const { stdin, stdout, exit } = Deno;
for (const name of ["Deno", "process", "window"]) delete globalThis[name];
globalThis.WorkerGlobalScope = Object;
console.log = console.error; // Pyodide's own remarks are not messages

globalThis.postMessage = (message) => {
  if ("failed" in message) console.error(message.failed), exit(1);
  let bytes = new TextEncoder().encode("reply" in message ? `${message.reply}\n` : "");
  while (bytes.length) bytes = bytes.subarray(stdout.writeSync(bytes));
};
await import("./worker.js");

let rest = "";
for await (const text of stdin.readable.pipeThrough(new TextDecoderStream())) {
  const lines = (rest + text).split("\n");
  rest = lines.pop();
  for (const line of lines) self.onmessage({ data: JSON.parse(line) });
}
