// The sheet that asks an action's choices, shows what it does or would cost, and sends it.
import { useState } from "preact/hooks";
import { ArmyReader } from "../forms/ArmyReader";
import { answersOf, draftsOf } from "../forms/answers";
import { Fields } from "../forms/Fields";
import { Form } from "../forms/Form";
import type { Action, Fields as Given, View } from "../link/wire";
import { Button } from "../ui/Button";
import { Warning } from "../ui/Card";
import { Sheet } from "../ui/Sheet";
import { useGame } from "./game";
import { faceDown } from "./secrets";

// An army or a plan replaces the last one, so its form starts from that.
function entered({ type }: Action, { you, armies, plans }: View): Given {
  if (type === "plan") return { ...plans[you.seat] };
  const army = type === "army" && you.army ? armies?.[you.army] : undefined;
  return { ...army, break_point: army?.base_break_point };
}

function verbFor({ type, label, warnings }: Action): string {
  if (warnings?.length) return "Go on anyway";
  return type === "army" ? "Accept this army" : type === "plan" ? "Save my plan" : label;
}

function Ask({ action: opened }: { action: Action }) {
  const { view, perform, show, session } = useGame();
  const [action, setAction] = useState(opened);
  const [drafts, setDrafts] = useState(() => draftsOf(opened.choices, entered(opened, view)));
  const live = view.actions.find(({ name }) => name === action.name);
  const { choices = [], warnings = [] } = live ?? action;
  const submit = async () => {
    // The stop is the one that was on screen when the sheet opened, so that a moved clock is refused once.
    const answer = await perform({ ...action, choices }, answersOf(choices, drafts));
    if (answer.type === "ok") {
      if (!answer.invite) show(null);
      return undefined;
    }
    setAction(session.view?.actions.find(({ name }) => name === action.name) ?? action);
    return answer;
  };
  return (
    <Sheet title={action.label} close={() => show(null)}>
      {action.help && <p class={action.group === "chit" ? "wording" : "muted"}>{action.help}</p>}
      {action.type === "army" && (
        <ArmyReader ruleset={view.ruleset} fill={(army) => setDrafts(draftsOf(choices, army))} />
      )}
      <Form verb={verbFor(live ?? action)} submit={submit}>
        {(refusal) => (
          <>
            <Fields
              choices={choices}
              drafts={{ ...draftsOf(choices), ...drafts }}
              set={setDrafts}
              fault={refusal?.field}
            />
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
    </Sheet>
  );
}

export function ActionSheet({ action }: { action: Action }) {
  return <Ask key={action} action={action} />;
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
