// The army's form. With a list of units, its table takes the place of the generals and the count.
import { ArmyReader } from "../army/ArmyReader";
import { ListTable } from "../army/ListTable";
import { armyOf, doubtsOf, type List, listOf, listOfArmy } from "../army/rows";
import { UsedArmies } from "../army/UsedArmies";
import { draftsOf } from "../forms/answers";
import type { Action, ArmyList, General, ListReading } from "../link/wire";
import { Button } from "../ui/Button";
import { Ask } from "./Ask";
import { useDrafts, useKept } from "./drafts";
import { useGame } from "./game";

function unsettled(list: List): string | undefined {
  if (!doubtsOf(list).some(Boolean)) return undefined;
  const doubt = document.querySelector(".army-list .doubted");
  doubt?.scrollIntoView({ block: "center" });
  doubt?.querySelector<HTMLElement>(".doubt button")?.focus({ preventScroll: true });
  return "Settle each marked doubt first.";
}

export function ArmySheet({ action }: { action: Action }) {
  const { view } = useGame();
  const { choices = [] } = action;
  const generalsChoice = choices.find(({ name }) => name === "generals");
  const entered = view.you.army ? view.armies[view.you.army]?.units : undefined;
  const [drafts, setDrafts] = useDrafts(action);
  const [list, setList] = useKept<List | null>(
    action,
    "list",
    entered?.length ? listOfArmy((generalsChoice?.default ?? []) as General[], entered) : null,
  );
  const fill = (reading: ListReading) => {
    setDrafts(draftsOf(choices, reading.army));
    setList(listOf(reading));
  };
  const reuse = (army: ArmyList) => {
    setDrafts(draftsOf(choices, army));
    setList(army.units?.length ? listOfArmy(army.generals, army.units) : null);
  };
  const reader = (
    <>
      {!list && <UsedArmies view={view} pick={reuse} />}
      <ArmyReader action={action} ruleset={view.ruleset} hasList={list !== null} fill={fill} />
    </>
  );
  const verb = "Accept this army";
  if (!list) return <Ask {...{ action, drafts, setDrafts, verb }} above={reader} />;

  const { generals, units } = armyOf(list.rows);
  const unitWord = view.unit_word ?? "unit";
  const listed = units.length > 0;
  const leaveOut = () => {
    const counted = listed ? String(units.length) : drafts.unit_count;
    setDrafts({ ...drafts, generals: draftsOf(choices, { generals }).generals, unit_count: counted });
    setList(null);
  };
  const fromTable = listed ? ["generals", "unit_count"] : ["generals"];
  return (
    <Ask
      {...{ drafts, setDrafts, verb }}
      action={{
        ...action,
        choices: choices.filter(({ name }) => !fromTable.includes(name)),
        send: { ...action.send, generals, units: listed ? units : undefined },
      }}
      check={() => unsettled(list)}
      above={
        <>
          {reader}
          <ListTable
            list={list}
            set={setList}
            generalFields={generalsChoice?.fields ?? []}
            unitWord={unitWord}
          />
        </>
      }
      below={
        <Button look="quiet" icon="close" onClick={leaveOut}>
          Leave the list out
        </Button>
      }
    />
  );
}
