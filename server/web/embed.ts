// Bundles the page and writes the C++ source that implements assets.hpp. Usage: embed.mjs FOLDER OUTPUT
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const contentTypes: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};
const bundledPackages = ["preact", "@noble/hashes", "uqr", "@fontsource/marcellus"];
const packages = resolve("node_modules");

type File = { name: string; bytes: Buffer };

function bundle(folder: string): File[] {
  const { outputFiles } = buildSync({
    entryPoints: [
      { in: join(folder, "src/main.tsx"), out: "app" },
      { in: join(folder, "src/styles/index.css"), out: "app" },
    ],
    nodePaths: [packages],
    loader: { ".woff2": "file" },
    assetNames: "[name]",
    target: ["es2020", "safari15.4"],
    bundle: true,
    minify: true,
    charset: "utf8",
    legalComments: "none",
    outdir: "page",
    write: false,
  });
  return outputFiles.map((file) => ({ name: basename(file.path), bytes: Buffer.from(file.contents) }));
}

function publicFiles(folder: string): File[] {
  return readdirSync(folder)
    .filter((name) => extname(name) in contentTypes)
    .map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));
}

function licences(): File {
  const texts = bundledPackages.map((name) => `${name}\n\n${readFileSync(join(packages, name, "LICENSE"))}`);
  return { name: "licences.txt", bytes: Buffer.from(texts.join("\n\n")) };
}

function literal(bytes: Buffer): string {
  const escaped = bytes.toString("hex").replace(/../g, "\\x$&");
  return `"${escaped.replace(/.{400}/g, '$&"\n"')}"sv`;
}

function asset({ name, bytes }: File): string {
  const gzipped = gzipSync(bytes, { level: 9 });
  const etag = createHash("sha256").update(bytes).digest("hex").slice(0, 20);
  const fields = [
    JSON.stringify(name === "index.html" ? "/" : `/${name}`),
    JSON.stringify(contentTypes[extname(name)]),
    literal(bytes),
    gzipped.length < bytes.length * 0.9 ? literal(gzipped) : '""',
    JSON.stringify(`"${etag}"`),
  ];
  return `Asset{${fields.join(",\n")}}`;
}

const [folder, output] = process.argv.slice(2);
if (!folder || !output) throw new Error("Usage: embed.mjs FOLDER OUTPUT");
const files = [...publicFiles(join(folder, "public")), ...bundle(folder), licences()];
writeFileSync(
  output,
  `// Written by server/web/embed.ts.
#include "server/web/assets.hpp"

namespace tessera::web {

std::span<const Asset> assets() {
  using namespace std::string_view_literals;
  static constexpr Asset all[] = {${files.map(asset).join(",\n")}};
  return all;
}

}  // namespace tessera::web
`,
);
