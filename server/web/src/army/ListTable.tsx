// A list's own lines beside what was made of each, with the doubts marked and every row open to change.
import { useState } from "preact/hooks";
import type { Choice } from "../link/wire";
import { Button } from "../ui/Button";
import { Lines } from "../ui/Card";
import { Icon } from "../ui/Icon";
import { RowEditor } from "./RowEditor";
import { armyOf, chiefOf, doubtsOf, freeName, type List, mended, type Row, replaced } from "./rows";

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function Summary({ row: { general, unit, count }, isChief }: { row: Row; isChief: boolean }) {
  if (count === 0) return <span class="muted">{general ? "No general" : "Left out"}</span>;
  const about = general
    ? [general.grade || "no grade", isChief && "C-in-C", general.ally && "ally"]
    : [unit?.quality, unit?.light && "light", unit?.elephant && "elephants"];
  return (
    <span>
      <strong>{general ? general.name : `${count} × ${unit?.name}`}</strong>{" "}
      <span class="muted">{about.filter(Boolean).join(", ")}</span>
    </span>
  );
}

function Mends({ row: { doubt, ...row }, mend }: { row: Row; mend(rows: Row[]): void }) {
  if (!doubt) return null;
  const isRow = row.general || row.unit;
  const isOffered = doubt.mends.some(({ rows }) => JSON.stringify(rows) === JSON.stringify([row]));
  const canStand = row.general?.grade !== "" && !isOffered && (row.count > 0 || !isRow);
  return (
    <fieldset class="doubt">
      <legend>
        <Icon name="warning" /> {doubt.text}
      </legend>
      <div class="buttons">
        {doubt.mends.map(({ label, rows }) => (
          <Button key={label} onClick={() => mend(rows)}>
            {label}
          </Button>
        ))}
        {canStand && <Button onClick={() => mend(isRow ? [row] : [])}>The table is right</Button>}
      </div>
    </fieldset>
  );
}

interface Props {
  list: List;
  generalFields: Choice[];
  unitWord: string;
  set(list: List): void;
}

export function ListTable({ list, generalFields, unitWord, set }: Props) {
  const { rows, lines, qualities } = list;
  const [open, setOpen] = useState(-1);
  const setRows = (rows: Row[]) => set({ ...list, rows });
  const add = (row: Partial<Row>) => {
    setOpen(rows.length);
    setRows([...rows, { line: 0, count: 1, ...row }]);
  };
  const chief = chiefOf(rows);
  const isChief = ({ general }: Row) => general !== undefined && general === chief;
  const { generals, units } = armyOf(rows);
  const standing = doubtsOf(list);
  const shown = rows.map((row, at) => ({ ...row, doubt: standing[at] }));
  const doubts = standing.filter(Boolean).length;

  const lineOf = (line: number, text: string) => {
    const own = [...shown.entries()].filter(([, row]) => row.line === line);
    if (own.length === 0 && !/[^\s,;|-]/.test(text)) return null;
    return (
      <tbody key={line} class={own.some(([, { doubt }]) => doubt) ? "doubted" : undefined}>
        <tr>
          {lines.length > 0 && <th scope="row">{text || <em>Added</em>}</th>}
          <td>
            {own.map(
              ([at, row]) =>
                (row.general || row.unit) && (
                  <button
                    key={at}
                    type="button"
                    aria-expanded={at === open}
                    onClick={() => setOpen(at === open ? -1 : at)}
                  >
                    <Summary row={row} isChief={isChief(row)} /> <span class="hint">Edit</span>
                  </button>
                ),
            )}
          </td>
        </tr>
        {own.map(
          ([at, row]) =>
            (row.doubt || at === open) && (
              <tr key={at}>
                <td colSpan={2}>
                  {at === open ? (
                    <RowEditor
                      {...{ row, generalFields, qualities }}
                      isChief={isChief(row)}
                      replace={(...next) => setRows(replaced(rows, at, next))}
                      close={() => setOpen(-1)}
                    />
                  ) : (
                    <Mends
                      row={row}
                      mend={(next) => {
                        setOpen(-1);
                        setRows(mended(rows, at, next));
                      }}
                    />
                  )}
                </td>
              </tr>
            ),
        )}
      </tbody>
    );
  };

  return (
    <div class="army-list stack">
      <p role="status">
        <strong>
          The list: {counted(units.length, unitWord)} and {counted(generals.length, "general")}.
        </strong>{" "}
        {doubts > 0 ? `${counted(doubts, "doubt")} to settle, marked below.` : "Tap a row to change it."}
      </p>
      <table>
        {lines.length > 0 && (
          <thead>
            <tr>
              <th scope="col">Your text</th>
              <th scope="col">Read as</th>
            </tr>
          </thead>
        )}
        {lines.map((text, i) => lineOf(i + 1, text))}
        {lineOf(0, "")}
      </table>
      <div class="buttons">
        <Button icon="plus" onClick={() => add({ general: { name: freeName(rows), grade: "" } })}>
          Add a general
        </Button>
        <Button icon="plus" onClick={() => add({ unit: { name: "" } })}>
          Add a {unitWord}
        </Button>
      </div>
      <Lines lines={list.notes} />
    </div>
  );
}
