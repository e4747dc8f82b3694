// `npm test`: compiles the test files, or those whose path holds one of the given words, and runs them.
// Arguments that start with a dash go to node.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { buildSync } from "esbuild";

const flags = process.argv.slice(2).filter((argument) => argument.startsWith("-"));
const words = process.argv.slice(2).filter((argument) => !argument.startsWith("-"));

const sources = ["e2e", "browser"]
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith(".test.ts"))
  .filter((path) => words.length === 0 || words.some((word) => path.includes(word)));

if (sources.length === 0) {
  console.error(`No test file in e2e/ or browser/ matches "${words.join(" ")}".`);
  process.exit(1);
}

buildSync({
  entryPoints: sources,
  outbase: ".",
  outdir: ".built",
  outExtension: { ".js": ".mjs" },
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node18",
  sourcemap: "inline",
});

const built = sources.map((path) => `.built/${path.replace(/\.ts$/, ".mjs")}`);
const node = ["--enable-source-maps", "--test", "--test-reporter=spec", ...flags, ...built];
process.exit(spawnSync(process.execPath, node, { stdio: "inherit" }).status ?? 1);
