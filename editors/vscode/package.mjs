// Packs ownwords.vsix: the bundled extension, and the wheel that it can install privately.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir=dist", "../.."], {
  stdio: "inherit",
});
const [name] = readdirSync("dist");
const digest = createHash("sha256")
  .update(readFileSync(`dist/${name}`))
  .digest("hex");
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  external: ["vscode"],
  platform: "node",
  target: "node20",
  define: { WHEEL: JSON.stringify({ name, digest }) },
  bundle: true,
  minify: true,
  metafile: true,
});
copyFileSync("../../LICENSE", "dist/LICENSE.txt");
writeFileSync("dist/THIRD-PARTY.txt", licencesOf(Object.keys(metafile.inputs)));
await createVSIX({
  packagePath: "ownwords.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});

/** The bundle holds other people's code, whose licences must travel with it. */
function licencesOf(inputs) {
  const folders = inputs.flatMap((input) => input.match(/.*node_modules\/[^/]+/) ?? []);
  return [...new Set(folders)]
    .map((folder) => {
      const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      return `${folder.split("/").at(-1)}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
    })
    .join("\n\n");
}
