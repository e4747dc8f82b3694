// The sheet that asks an action's choices, shows what it does or would cost, and sends it.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ArmyReader } from "../forms/ArmyReader";
import { answersOf, type Drafts, draftsOf } from "../forms/answers";
import { Fields } from "../forms/Fields";
import { Form } from "../forms/Form";
import type { Action, Fields as Given, Unit } from "../link/wire";
import { Button } from "../ui/Button";
import { Lines, Warning } from "../ui/Card";
import { Sheet } from "../ui/Sheet";
import { describeUnit } from "../ui/words";
import { useGame } from "./game";
import { faceDown } from "./secrets";

interface AskProps {
  action: Action;
  verb?: string;
  drafts: Drafts;
  setDrafts(drafts: Drafts): void;
  // Choices that are sent as they stand, without being shown.
  unasked?: string[];
  above?: ComponentChildren;
  below?: ComponentChildren;
}

function Ask({ action, verb, drafts, setDrafts, unasked = [], above, below }: AskProps) {
  const { view, perform, show, told, session } = useGame();
  const open = useRef(true);
  useEffect(
    () => () => {
      open.current = false;
    },
    [],
  );
  // The stop that was on screen when the sheet opened, so that a clock that has moved since is refused once.
  const [at, setAt] = useState(action.send?.at);
  const { choices = [] } = action;
  const { warnings = [], label } = view.actions.find(({ name }) => name === action.name) ?? action;
  const submit = async () => {
    const answer = await perform({ ...action, send: { ...action.send, at } }, answersOf(choices, drafts));
    // On a slow link the sheet may have been closed, and another opened, before the answer comes.
    if (!open.current) told(answer);
    else if (answer.type === "ok" && !answer.invite) show(null);
    if (answer.type === "ok") return undefined;
    if (at) setAt(session.view?.at);
    return answer;
  };
  const asked = choices.filter(({ name }) => !unasked.includes(name));
  return (
    <Sheet title={label} close={() => show(null)}>
      {action.help && <p class={action.group === "chit" ? "wording" : "muted"}>{action.help}</p>}
      {above}
      <Form verb={warnings.length > 0 ? "Go on anyway" : (verb ?? label)} submit={submit}>
        {(refusal) => (
          <>
            <Fields choices={asked} drafts={drafts} set={setDrafts} fault={refusal?.field} />
            {below}
            {warnings.map((warning) => (
              <Warning key={warning}>{warning}</Warning>
            ))}
            {action.confirm && <p class="hint">This cannot be taken back.</p>}
            {session.state === "offline" && (
              <Warning>You are offline. This is sent once you are back.</Warning>
            )}
          </>
        )}
      </Form>
      {warnings.length > 0 && <Button onClick={() => show(null)}>Not yet</Button>}
    </Sheet>
  );
}

const gestures: Record<string, string> = {
  seal: "A sealed play is made for you when its moment comes. Until then your opponent sees nothing, and you can lift the seal.",
  answer: "This reports what happened at the table and plays your chit, in one go.",
};

function AskAny({ action }: { action: Action }) {
  const [drafts, setDrafts] = useState(() => draftsOf(action.choices));
  return (
    <Ask
      {...{ action, drafts, setDrafts }}
      above={action.type in gestures && <p class="muted">{gestures[action.type]}</p>}
    />
  );
}

// The form asks for the C-in-C first, and a list may name him anywhere.
function chiefFirst(army: Given = {}): Given {
  const generals = [...((army.generals as Given[]) ?? [])];
  return { ...army, generals: generals.sort((a, b) => Number(b.chief === true) - Number(a.chief === true)) };
}

function AskArmy({ action }: { action: Action }) {
  const { view, session } = useGame();
  const { army: side } = view.you;
  const last = session.entries.filter(({ kind, army }) => kind === "army" && army === side).at(-1);
  const [drafts, setDrafts] = useState(() => draftsOf(action.choices, chiefFirst(last)));
  const [units, setUnits] = useState(side ? view.armies?.[side]?.units : undefined);
  const fill = (army: Given) => {
    const units = army.units as Unit[] | undefined;
    setDrafts(draftsOf(action.choices, { unit_count: units?.length, ...chiefFirst(army) }));
    setUnits(units);
  };
  const listed = units?.length ? units : undefined;
  const list = listed && (
    <details class="fold" open={!last}>
      <summary>The list: {listed.length} units, kept private</summary>
      <Lines lines={listed.map(describeUnit)} />
      <Button look="quiet" icon="close" onClick={() => setUnits(undefined)}>
        Leave the list out
      </Button>
    </details>
  );
  return (
    <Ask
      {...{ drafts, setDrafts }}
      action={{ ...action, send: { ...action.send, units: listed } }}
      verb="Accept this army"
      above={
        <>
          <ArmyReader ruleset={view.ruleset} fill={fill} />
          {list}
        </>
      }
    />
  );
}

// Only some chits ask for a hidden unit, so the question waits until the chit is face up.
function AskPlan({ action }: { action: Action }) {
  const { view, secrets } = useGame();
  const [drafts, setDrafts] = useState(() => draftsOf(action.choices));
  const down = faceDown(view, secrets);
  const turnOver = down.length > 0 && (
    <Button icon="eye" onClick={() => secrets.set(down, true)}>
      Turn my chit over, in case it adds a question
    </Button>
  );
  const unasked = turnOver ? ["hidden_unit"] : [];
  return <Ask {...{ action, drafts, setDrafts, unasked }} verb="Save my plan" below={turnOver} />;
}

const asks: Record<string, typeof AskAny> = { army: AskArmy, plan: AskPlan };

export function ActionSheet({ action }: { action: Action }) {
  const Asking = asks[action.type] ?? AskAny;
  return <Asking key={action} action={action} />;
}

// A warning that came only when something was at stake would betray the chit by appearing. So while a chit
// is face down this is asked every time, in the same words.
export function CoveredSheet({ action }: { action: Action }) {
  const { view, secrets, show, perform, told } = useGame();
  const goOn = () => {
    show(null);
    perform(action).then(told);
  };
  const look = () => {
    secrets.set(faceDown(view, secrets), true);
    if (action.type === "pass") show(null);
    else if (action.warnings?.length) show(<ActionSheet action={action} />);
    else goOn();
  };
  return (
    <Sheet title="Your chit is face down" close={() => show(null)}>
      <p>Turn it over and you will be warned before you lose any of its options.</p>
      <p class="muted">Sharing your screen? Leave it down, and nothing here gives it away.</p>
      <Button look="primary" icon="eye" onClick={look}>
        Turn it over and check
      </Button>
      <Button onClick={goOn}>Go on without looking</Button>
    </Sheet>
  );
}
