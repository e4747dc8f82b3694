// The log cut into the stops of the clock, for telling the game afterwards.
import type { Entry } from "../link/wire";

export interface Chapter {
  title: string;
  entries: Entry[];
}

const routine = ["ready", "unready", "seed-opened"];

export const isRoutine = ({ kind }: Entry) => routine.includes(kind);

export const stopOf = (clock: Entry) => clock.text.replace(/\.$/, "");

export function chaptersOf(entries: Entry[]): Chapter[] {
  const chapters: Chapter[] = [{ title: "Gathering", entries: [] }];
  // What happens at a skipped stop, such as a turn's opening, is logged before the clock's arrival.
  let onTheWay: Entry[] = [];
  let stop: unknown = "lobby";
  for (const entry of entries.filter((entry) => !isRoutine(entry))) {
    if (entry.kind === "clock") {
      chapters.push({ title: stopOf(entry), entries: onTheWay });
      onTheWay = [];
      stop = entry.to;
    } else if (entry.at === stop) chapters.at(-1)?.entries.push(entry);
    else onTheWay.push(entry);
  }
  chapters.at(-1)?.entries.push(...onTheWay);
  return chapters.filter((chapter) => chapter.entries.length > 0);
}
