// Choosing one or several of a list of values.
import { useId, useState } from "preact/hooks";
import type { Value } from "../link/wire";
import { Button } from "../ui/Button";

interface Props {
  label: string;
  hint?: string;
  values: (Value & { detail?: string })[];
  picked: string[];
  pick(picked: string[]): void;
  many?: boolean;
  max?: number;
  required?: boolean;
  // Values of the user's own may be added.
  free?: boolean;
}

export function Hint({ text }: { text?: string }) {
  return text ? <span class="hint"> {text}</span> : null;
}

function Another({ label, add }: { label: string; add(value: string): void }) {
  const [text, setText] = useState("");
  const commit = () => {
    if (text.trim()) add(text.trim());
    setText("");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    commit();
  };
  return (
    <div class="link-box">
      <input
        aria-label={`Add to: ${label}`}
        placeholder="Type a name"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={commit}
      />
      <Button icon="plus" onClick={commit}>
        Add
      </Button>
    </div>
  );
}

export function Picks({ label, hint, values, picked, pick, many, max, required, free }: Props) {
  const group = useId();
  const own = picked.filter((value) => value && !values.some((known) => known.value === value));
  const offered: Props["values"] = [...values, ...own.map((value) => ({ value, label: value }))];
  const full = many && max !== undefined && picked.length >= max;
  const toggled = (value: string) =>
    picked.includes(value) ? picked.filter((other) => other !== value) : [...picked, value];
  return (
    <fieldset class="field">
      <legend>
        {label}
        <Hint text={hint} />
      </legend>
      <div class={values.some(({ detail }) => detail) ? "picks detailed" : "picks"}>
        {offered.map(({ value, label, detail }) => (
          <label key={value} class="pick">
            <input
              type={many ? "checkbox" : "radio"}
              name={group}
              required={required && !many}
              checked={picked.includes(value)}
              disabled={full && !picked.includes(value)}
              onChange={() => pick(many ? toggled(value) : [value])}
            />
            <span>
              {label}
              {detail && <small> {detail}</small>}
            </span>
          </label>
        ))}
      </div>
      {free && !full && <Another label={label} add={(value) => pick([...new Set([...picked, value])])} />}
    </fieldset>
  );
}

type SuggestionsProps = Pick<Props, "label" | "hint" | "values" | "required"> & {
  text: string;
  set(text: string): void;
};

// One of the values, or any text.
export function Suggestions({ label, hint, values, required, text, set }: SuggestionsProps) {
  const [typing, setTyping] = useState(!values.some(({ value }) => value === text));
  const answer = (text: string, typed: boolean) => {
    setTyping(typed);
    set(text);
  };
  return (
    <div class="suggestions">
      <Picks
        {...{ label, hint, values }}
        picked={typing ? [] : [text]}
        pick={([value = ""]) => answer(value, false)}
      />
      <input
        aria-label={`${label}: another`}
        placeholder="Or type another"
        autocomplete="off"
        required={required && typing}
        value={typing ? text : ""}
        onInput={(event) => answer(event.currentTarget.value, true)}
      />
    </div>
  );
}
