// Steps through the game from the start, one stop of the clock at a time.
import { useState } from "preact/hooks";
import { chaptersOf } from "../record/chapters";
import { IconButton } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { EntryRow } from "./EntryRow";
import { useGame } from "./game";

export function Replay() {
  const { log, show } = useGame();
  const chapters = chaptersOf(log);
  const last = chapters.length - 1;
  const [at, setAt] = useState(0);
  const chapter = chapters[at];
  const go = (to: number) => setAt(Math.max(0, Math.min(last, to)));
  return (
    <Sheet title="The game, step by step" close={() => show(null)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <section key={at} class="replay" tabIndex={0} aria-label="This step">
        <h3>{chapter?.title}</h3>
        <ol>
          {chapter?.entries.map((entry) => (
            <EntryRow key={entry.n} entry={entry} />
          ))}
        </ol>
      </section>
      <div class="link-box">
        <IconButton
          icon="back"
          label="Step back"
          aria-disabled={at === 0}
          data-repeats
          onClick={() => go(at - 1)}
        />
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={chapter?.title}
          max={last}
          value={at}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <IconButton
          icon="next"
          label="Step on"
          aria-disabled={at === last}
          data-repeats
          onClick={() => go(at + 1)}
        />
      </div>
      <p class="hint centred" role="status">
        Step {at + 1} of {last + 1}
      </p>
    </Sheet>
  );
}
