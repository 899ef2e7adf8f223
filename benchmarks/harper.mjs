// Times harper.js on each version of a draft. benchmarks/editor.py sends them as JSON on stdin.
// It runs in this process, so unlike a language server it pays nothing for the protocol.
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const load = (file) => import(pathToFileURL(join(process.argv[2], "dist", file)));
const { LocalLinter } = await load("index.js");
const { binary } = await load("binary.js");

const linter = new LocalLinter({ binary });
const milliseconds = [];
for (const text of await json(process.stdin)) {
  const start = performance.now();
  await linter.lint(text);
  milliseconds.push(performance.now() - start);
}
console.log(JSON.stringify(milliseconds));
