// The line for table talk, under the log.
import { useRef } from "preact/hooks";
import type { Action } from "../link/wire";
import { Button, IconButton } from "../ui/Button";
import { useKept } from "./drafts";
import { useGame } from "./game";
import { actionsAt } from "./places";

export function Talk() {
  const actions = actionsAt(useGame().view, "talk");
  const say = actions.find(({ name }) => name === "say");
  return say ? <TalkLine say={say} others={actions.filter((action) => action !== say)} /> : null;
}

function TalkLine({ say, others }: { say: Action; others: Action[] }) {
  const { begin, perform, told } = useGame();
  const [text, setText] = useKept(say, "text", "");
  // A refusal gives the words back, unless more have been typed since.
  const latest = useRef(text);
  latest.current = text;
  const onSubmit = async (event: Event) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    if (told(await perform(say, { text })).type === "refused") setText(latest.current || text);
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
      {others.map((action) => (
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
