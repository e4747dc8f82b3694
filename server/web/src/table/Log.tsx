// The log with its filters, and table talk.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Entry } from "../link/wire";
import { isRoutine } from "../record/chapters";
import { Button, IconButton } from "../ui/Button";
import { Card } from "../ui/Card";
import { nameOf, players } from "../ui/words";
import { EntryRow } from "./EntryRow";
import { useGame } from "./game";
import { actionsAt } from "./places";

const pageLength = 150;
const nearEndPixels = 80;

function useFilters(): [string, (entry: Entry) => unknown][] {
  const { view } = useGame();
  const filters: ReturnType<typeof useFilters> = [
    ["The game", (entry) => !isRoutine(entry)],
    ["Everything", () => true],
    ["Dice", ({ throws, kind }) => throws || kind === "rolled-secretly"],
    ["Talk", ({ kind }) => kind === "said"],
    ["Chits", ({ chit, kind }) => chit || ["counter", "follow-up", "report"].includes(kind)],
  ];
  if (view.you.seat !== "spectator") filters.push(["Secrets", ({ secret }) => secret]);
  if (view.you.seat === "umpire") {
    for (const player of players) {
      filters.push([nameOf(view, player), ({ seat, owner }) => seat === player || owner === player]);
    }
  }
  return filters;
}

function Talk() {
  const { view, begin, perform, told } = useGame();
  const [text, setText] = useState("");
  const actions = actionsAt(view, "talk");
  const say = actions.find(({ name }) => name === "say");
  if (!say) return null;
  const onSubmit = async (event: Event) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    if (told(await perform(say, { text })).type === "refused") setText((since) => since || text);
  };
  return (
    <form class="link-box" onSubmit={onSubmit}>
      <input
        aria-label="Table talk"
        placeholder="Say to the table…"
        autocomplete="off"
        enterkeyhint="send"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Button type="submit">Say</Button>
      {actions
        .filter((action) => action !== say)
        .map((action) => (
          <IconButton
            key={action.name}
            icon="lock"
            label={action.label}
            data-action={action.name}
            onClick={() => begin(action)}
          />
        ))}
    </form>
  );
}

export function Log({ current }: { current: boolean }) {
  const { log } = useGame();
  const filters = useFilters();
  const [filter, setFilter] = useState(0);
  const [length, setLength] = useState(pageLength);
  const entries = log.filter(filters[filter]?.[1] ?? Boolean);
  const scroller = useRef<HTMLElement>(null);
  // The log follows new entries unless the reader has gone back.
  const following = useRef(true);
  useLayoutEffect(() => {
    const element = scroller.current;
    const follow = () => following.current && element?.scrollTo(0, element.scrollHeight);
    const resizes = new ResizeObserver(follow);
    if (element) resizes.observe(element);
    follow();
    return () => resizes.disconnect();
  }, [entries.length, current]);
  const onScroll = ({ currentTarget: box }: { currentTarget: HTMLElement }) => {
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < nearEndPixels;
  };
  const picker = (
    <select
      aria-label="Show in the log"
      value={filter}
      onChange={(event) => setFilter(Number(event.currentTarget.value))}
    >
      {filters.map(([name], i) => (
        <option key={i} value={i}>
          {name}
        </option>
      ))}
    </select>
  );
  return (
    <Card title="Log" look="log" aside={picker}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <section class="scroller" ref={scroller} tabIndex={0} aria-label="Entries" onScroll={onScroll}>
        {entries.length > length && (
          <Button look="quiet" onClick={() => setLength(length + pageLength)}>
            Show earlier entries
          </Button>
        )}
        {entries.length === 0 && <p class="muted">Nothing of this kind yet.</p>}
        <ol>
          {entries.slice(-length).map((entry) => (
            <EntryRow key={entry.n} entry={entry} />
          ))}
        </ol>
      </section>
      <Talk />
    </Card>
  );
}

// The end of the log, for a phone, where the log itself is behind a tab.
export function Latest({ more }: { more(): void }) {
  const { log, view } = useGame();
  const shownAbove = ["clock", "counter", "reminder", "created", "aid", "played", "weather"];
  const entries = log.filter((entry) => !isRoutine(entry) && !shownAbove.includes(entry.kind)).slice(-3);
  if (entries.length === 0 || view.outcome) return null;
  const aside = (
    <Button look="quiet" onClick={more}>
      Whole log
    </Button>
  );
  return (
    <Card title="Latest" look="latest" aside={aside}>
      <ol>
        {entries.map((entry) => (
          <EntryRow key={entry.n} entry={entry} />
        ))}
      </ol>
    </Card>
  );
}
