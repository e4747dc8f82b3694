// An army list while its player checks it: rows that he can edit, each with the doubt that it still has.
import type { Doubt, General, ListReading, ListRow, Unit } from "../link/wire";

// A doubt about a whole line, such as a total, has a row with no general or unit.
export type Row = ListRow & { doubt?: Doubt };
export type List = Pick<ListReading, "lines" | "notes" | "qualities"> & {
  rows: Row[];
  // What the server counted, to tell whether its sums still hold.
  counted?: string;
};

const countedIn = (rows: Row[]) =>
  rows
    .flatMap(({ line, count, unit }) => Array(count).fill([line, unit ? Boolean(unit.light) : "general"]))
    .join();

export function listOf({ lines, notes, qualities, rows, doubts }: ListReading): List {
  const doubted = rows.map((row, at) => ({ ...row, doubt: doubts.find((doubt) => doubt.row === at) }));
  const others = doubts.filter(({ row }) => row === undefined);
  return {
    ...{ lines, notes, qualities },
    counted: countedIn(rows),
    rows: [...doubted, ...others.map((doubt) => ({ line: doubt.line, count: 0, doubt }))],
  };
}

// An army that was entered before has no text, so its rows are on line 0.
export function listOfArmy(generals: General[], units: Unit[]): List {
  return {
    lines: [],
    notes: [],
    qualities: [...new Set(units.flatMap(({ quality }) => quality ?? []))],
    rows: [
      ...generals.map((general) => ({ line: 0, count: 1, general })),
      ...units.map((unit) => ({ line: 0, count: 1, unit })),
    ],
  };
}

const generalsIn = (rows: Row[]) => rows.flatMap(({ general, count }) => (general && count ? general : []));

export function chiefOf(rows: Row[]): General | undefined {
  const generals = generalsIn(rows);
  return generals.find(({ chief }) => chief) ?? generals[0];
}

export function freeName(rows: Row[]): string {
  const names = generalsIn(rows).map(({ name }) => name);
  let number = names.length + 1;
  while (names.includes(`General ${number}`)) number++;
  return `General ${number}`;
}

// Puts `next` in the place of a row. A general's units follow his name, and only one is the C-in-C.
export function replaced(rows: Row[], at: number, next: Row[]): Row[] {
  const was = rows[at]?.general;
  const now = next[0]?.general;
  return rows.flatMap((row, i) => {
    if (i === at) return next;
    if (row.general && now?.chief) return { ...row, general: { ...row.general, chief: false } };
    if (!was || row.unit?.general !== was.name) return row;
    return { ...row, unit: { ...row.unit, general: now?.name } };
  });
}

// A mend may add generals with no names.
export function mended(rows: Row[], at: number, next: Row[]): Row[] {
  const all = replaced(rows, at, next);
  for (const [i, row] of all.entries()) {
    if (row.general?.name !== "") continue;
    const others = all.filter(({ general }) => general?.name);
    all[i] = { ...row, general: { ...row.general, name: freeName(others) } };
  }
  return all;
}

export function armyOf(rows: Row[]): { generals: General[]; units: Unit[] } {
  const chief = chiefOf(rows);
  const others = generalsIn(rows).filter((general) => general !== chief);
  return {
    generals: chief ? [{ ...chief, chief: true }, ...others] : [],
    units: rows.flatMap(({ unit, count }) => (unit ? Array<Unit>(count).fill(unit) : [])),
  };
}

// Each row's doubt as the table now stands. A total may be that of one command, so one that is not plainly met
// is left for the player to check.
export function doubtsOf({ rows, counted }: List): (Doubt | undefined)[] {
  if (counted === countedIn(rows)) return rows.map(({ doubt }) => doubt);
  const { generals, units } = armyOf(rows);
  const sugs = units.filter(({ light }) => light).length;
  const sums = { generals: generals.length, units: units.length, tugs: units.length - sugs, sugs };
  return rows.map(({ doubt }) => {
    if (!doubt?.sum) return doubt;
    const { sum, total } = doubt;
    if (total === undefined) return sums[sum] > 0 ? undefined : doubt;
    if (sums[sum] === total) return undefined;
    return { ...doubt, text: `The total is ${total}. The rows have changed, so check it against them.` };
  });
}
