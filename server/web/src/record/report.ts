// The battle report: one page to read, print or send to the club. It holds only what was public.
import type { Entry, View } from "../link/wire";
import { matchOf, nameOf, players, sideNames } from "../ui/words";
import { chaptersOf } from "./chapters";

const style =
  "body{font:17px/1.5 Georgia,serif;color:#2a221c;max-width:42em;margin:2em auto;padding:0 1em}" +
  "h1,h2{color:#992b22;font-weight:400}h2{border-bottom:1px solid #d9cdb8;font-size:1.25em;margin-top:1.6em}" +
  "p{margin:.45em 0;white-space:pre-line;overflow-wrap:anywhere}";

function tag(name: string, text: string): string {
  return `<${name}>${text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</${name}>`;
}

function armies(view: View): string[] {
  return (["roman", "enemy"] as const).flatMap((side) => {
    const army = view.armies?.[side];
    if (!army?.generals) return [];
    return [
      tag("h2", `${sideNames[side]}: ${nameOf(view, army.seat)}`),
      tag("p", `${army.unit_count} units, break point ${army.break_point}`),
      ...army.generals.map(({ text }) => tag("p", text)),
    ];
  });
}

export function battleReport(view: View, entries: Entry[]): string {
  const match = matchOf(players.map((seat) => nameOf(view, seat)));
  const day = new Date(entries[0]?.time ?? "").toLocaleDateString(undefined, { dateStyle: "long" });
  const story = chaptersOf(entries.filter(({ secret }) => !secret)).flatMap((chapter) => [
    tag("h2", chapter.title),
    ...chapter.entries.map(({ text }) => tag("p", text)),
  ]);
  return [
    '<!doctype html><html lang="en-GB"><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
    tag("title", match),
    `<style>${style}</style>`,
    tag("h1", match),
    tag("p", `${view.title} · ${day}`),
    tag("p", view.outcome ?? `Still being played: ${view.at_label}`),
    ...armies(view),
    ...story,
    ...(view.fingerprint ? [tag("h2", "Fingerprint"), tag("p", view.fingerprint)] : []),
    "</html>",
  ].join("\n");
}
