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
  for (const entry of entries) {
    if (entry.kind === "clock") chapters.push({ title: stopOf(entry), entries: [] });
    else if (!isRoutine(entry)) chapters.at(-1)?.entries.push(entry);
  }
  return chapters.filter((chapter) => chapter.entries.length > 0);
}
