// `npm test`: compiles the test files, or those whose path holds one of the given words, and runs them.
// Arguments that start with a dash go to node. TESSERA_REPEAT runs them that many times, each with new dice.
// The browser tests run in each browser, or in the one that TESSERA_BROWSER names.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { buildSync } from "esbuild";

const flags = process.argv.slice(2).filter((argument) => argument.startsWith("-"));
const words = process.argv.slice(2).filter((argument) => !argument.startsWith("-"));

const rounds = Number(process.env.TESSERA_REPEAT || 1);
if (!Number.isInteger(rounds) || rounds < 1) {
  console.error(`TESSERA_REPEAT must be a whole number from 1, not "${process.env.TESSERA_REPEAT}".`);
  process.exit(1);
}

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

// Gives whether they all passed.
function passes(paths: string[], browser?: string): boolean {
  if (paths.length === 0) return true;
  if (browser) console.log(`In ${browser}:`);
  const built = paths.map((path) => `.built/${path.replace(/\.ts$/, ".mjs")}`);
  // An end-to-end test often waits for a timer, but a browser keeps every core busy.
  const together = browser ? [] : [`--test-concurrency=${availableParallelism() + 1}`];
  const node = ["--enable-source-maps", "--test", "--test-reporter=spec", ...together, ...flags, ...built];
  const env = { ...process.env, TESSERA_BROWSER: browser };
  return spawnSync(process.execPath, node, { stdio: "inherit", env }).status === 0;
}

const within = (folder: string) => sources.filter((path) => path.startsWith(folder));
const browsers = process.env.TESSERA_BROWSER ? [process.env.TESSERA_BROWSER] : ["chromium", "firefox"];
let failed = 0;
for (let round = 0; round < rounds; round++) {
  const results = [passes(within("e2e")), ...browsers.map((browser) => passes(within("browser"), browser))];
  if (results.includes(false)) failed++;
}
if (rounds > 1) console.log(`${failed} of ${rounds} rounds failed.`);
process.exit(failed > 0 ? 1 : 0);
