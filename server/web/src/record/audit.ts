// Holds a finished game to what the server promised when this device joined it.
import type { Commitments, Entry } from "../link/wire";
import { canonical, commitment, derive } from "./scheme";

export interface Audit {
  dice: number;
  // The first thing found wrong.
  flaw?: string;
}

export interface Promised {
  commitments: Commitments;
  // What this device put into the dice, if it was the one that got ready.
  entropy?: string;
  fingerprint: string | null;
}

class Flaw extends Error {}

function demand(holds: unknown, complaint: string, entry?: Entry): asserts holds {
  if (!holds) throw new Flaw(entry ? `${complaint}: “${entry.text}”` : `${complaint}.`);
}

function checkChain(entries: Entry[], fingerprint: string | null): void {
  let previous = "";
  for (const entry of entries) {
    const { n: _n, link, ...hashed } = entry;
    demand(link === commitment("entry", previous, canonical(hashed)), "The log was changed at", entry);
    if (!entry.secret) previous = link;
    if (entry.kind === "ended") demand(link === fingerprint, "The fingerprint is not this log's");
  }
}

// A server that could choose a roll's number could choose how it falls.
function checkOrder(entries: Entry[]): void {
  let rolls = 0;
  for (const entry of entries.filter(({ secret, kind }) => !secret && kind !== "roll-shown")) {
    const labels =
      entry.kind === "rolled-secretly" ? [`roll:${entry.roll}`] : entry.throws?.map((t) => t.label);
    for (const label of labels ?? []) {
      if (entry.kind !== "rolled" && !label.startsWith("roll:")) continue;
      demand(label === `roll:${++rolls}`, "A roll was taken out of turn", entry);
    }
  }
}

function checkDice(entries: Entry[], seed: string, entropy: string[]): number {
  let dice = 0;
  for (const entry of entries) {
    for (const { label, sides, faces } of entry.throws ?? []) {
      const due = derive(seed, entropy, label, faces.length, sides);
      demand(due.join() === faces.join(), "These dice are not the ones that the seed gives", entry);
      if (!entry.secret) dice += faces.length;
    }
  }
  return dice;
}

function checkChit(entry: Entry, promised: Commitments, entropy: string[]): void {
  const cup = Number(entry.cup) - 1;
  const fixed = promised.faces[cup];
  const fair = fixed
    ? commitment("face", entry.face_salt, entry.face) === fixed
    : derive(String(entry.seed), entropy, "cup", 1, 6)[0] === entry.face;
  const sameCup = commitment("cup", entry.seed) === promised.cups[cup];
  demand(sameCup && fair, "This chit is not the one that was drawn", entry);
}

function checkOpenings(entries: Entry[], promised: Commitments, entropy: string[]): void {
  const seals = new Map<unknown, Entry>();
  for (const entry of entries) {
    const { kind, seat, salt } = entry;
    if (kind === "played" || kind === "chit-shown") checkChit(entry, promised, entropy);
    if (kind === "plan-sealed") seals.set(seat, entry);
    if (kind === "weather" && promised.weather) {
      demand(
        commitment("weather", salt, entry.result) === promised.weather,
        "The weather was changed",
        entry,
      );
    }
    if (kind === "hidden-unit") {
      const opened = commitment("hidden-unit", salt, entry.unit ?? "");
      demand(opened === seals.get(seat)?.hidden_commitment, "This is not the unit that was sealed", entry);
    }
    if (kind === "plan-opened") {
      const lines = (word: string, list: unknown) => (list as string[]).map((line) => `${word} ${line}\n`);
      const plan = [...lines("off-table", entry.off_table_generals), ...lines("item", entry.items)].join("");
      demand(
        commitment("plan", salt, plan) === seals.get(seat)?.commitment,
        "This is not the sealed plan",
        entry,
      );
    }
  }
}

export function audit(entries: Entry[], { commitments, entropy: mine, fingerprint }: Promised): Audit {
  try {
    const created = entries[0]?.commitments;
    demand(canonical(created) === canonical(commitments), "The commitments are not those seen on joining");
    checkChain(entries, fingerprint);
    const seed = String(entries.find(({ kind }) => kind === "seed-opened")?.seed);
    demand(commitment("dice", seed) === commitments.dice, "The dice seed is not the one promised");
    const entropy = ["player1", "player2"].map((seat) =>
      String(entries.find((entry) => entry.seat === seat && entry.entropy)?.entropy),
    );
    demand(!mine || entropy.includes(mine), "Your share in the dice was not used");
    checkOrder(entries);
    checkOpenings(entries, commitments, entropy);
    return { dice: checkDice(entries, seed, entropy) };
  } catch (fault) {
    return { dice: 0, flaw: fault instanceof Flaw ? fault.message : "The log could not be read." };
  }
}
