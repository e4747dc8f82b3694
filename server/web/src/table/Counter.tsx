// A counter, told in order: the two effects, their commanders, the coin if one was needed, and who won.
import type { Counter as Settled } from "../link/wire";
import { Card } from "../ui/Card";
import { capitalised, sideNames } from "../ui/words";
import { useGame } from "./game";

export function Duel({ counter: { sides, winner, by, text } }: { counter: Settled }) {
  return (
    <div class="duel">
      {sides.map(({ army, name, chief, grade }) => (
        <div key={army} class={`duellist ${army} ${army === winner ? "won" : "lost"}`}>
          <small>{sideNames[army]}</small>
          <strong>{name}</strong>
          <p>
            {chief} <small>{capitalised(grade)} C-in-C</small>
          </p>
          <span class="verdict">{army === winner ? "Stands" : "Cancelled"}</span>
        </div>
      ))}
      {by === "coin" ? (
        <span class="coin tossed" role="img" aria-label={`The coin falls for the ${sideNames[winner]}`}>
          {sideNames[winner][0]}
        </span>
      ) : (
        <span class="coin" aria-hidden="true">
          v
        </span>
      )}
      <p class="duel-text">{text.replace(/^Counter! /, "")}</p>
    </div>
  );
}

// It has the stage until the clock moves on, and after that a place in the log.
export function Counter() {
  const { view, log } = useGame();
  const settled = log.filter(({ kind }) => kind === "counter").at(-1);
  if (!view.counter || settled?.at !== view.at) return null;
  return (
    <Card title="Counter!" look="counter">
      <Duel counter={view.counter} />
    </Card>
  );
}
