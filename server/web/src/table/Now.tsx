// Where the clock stands, who is awaited, and what is asked of this seat.
import { useEffect } from "preact/hooks";
import type { Action, Entry, Seat, View } from "../link/wire";
import { isRoutine } from "../record/chapters";
import { Button } from "../ui/Button";
import { Card, Lines } from "../ui/Card";
import { Icon } from "../ui/Icon";
import { capitalised, nameOf, players } from "../ui/words";
import { Actions } from "./Actions";
import { EntryRow } from "./EntryRow";
import { useGame } from "./game";
import { actionsAt } from "./places";

const stages: [string, RegExp][] = [
  ["Gather", /^lobby/],
  ["Bid", /^bidding/],
  ["Armies", /^armies/],
  ["Terrain", /^terrain/],
  ["Deploy", /deploy/],
  ["Battle", /^turn/],
];

function Stages({ at }: { at: string }) {
  const now = stages.findIndex(([, stops]) => stops.test(at));
  return (
    <ol class="stages" aria-label="Stages of the game">
      {stages.map(([name], i) => (
        <li key={name} class={i < now ? "done" : undefined} aria-current={i === now ? "step" : undefined}>
          {name}
        </li>
      ))}
    </ol>
  );
}

function standingOf(view: View, seat: Exclude<Seat, "spectator">): string {
  const { state, ready, online } = view.seats[seat];
  if (state !== "taken") return "not here yet";
  const doing = ready ? "ready" : view.awaited.includes(seat) ? "awaited" : "";
  return [doing, !online && "away"].filter(Boolean).join(", ") || "here";
}

function Sitters({ view }: { view: View }) {
  const umpire = ["open", "taken"].includes(view.seats.umpire.state) ? (["umpire"] as const) : [];
  return (
    <ul class="sitters">
      {[...players, ...umpire].map((seat) => {
        const { army, ready, online, state } = view.seats[seat];
        const role = army ? capitalised(army) : seat === "umpire" && state === "taken" ? "Umpire" : "";
        return (
          <li key={seat} class={`${army ?? ""} ${online ? "" : "away"}`}>
            <span class="token" aria-hidden="true">
              {ready ? <Icon name="check" /> : state === "taken" && [...nameOf(view, seat)][0]}
            </span>
            <span class="sitter">
              {" "}
              <strong>{nameOf(view, seat)}</strong>
              {seat === view.you.seat && " (you)"}
              <small>{capitalised([role, standingOf(view, seat)].filter(Boolean).join(" · "))}</small>
            </span>
          </li>
        );
      })}
    </ul>
  );
}

// What this turn opened with.
function Reminder() {
  const { log, view } = useGame();
  const reminder = log.filter(({ kind }) => kind === "reminder").at(-1);
  const turnOf = (at: string) => at.replace("turn-start", "turn");
  if (!reminder || turnOf(reminder.at) !== turnOf(view.at)) return null;
  return <Lines lines={reminder.changes} />;
}

function isDone({ type }: Action, { you, armies, battlefield }: View): boolean {
  if (type === "army") return Boolean(you.army && armies?.[you.army]?.generals);
  return type === "battlefield" && battlefield !== null;
}

// A new stop, a question, a play or what came of it appears at the top, which may have been scrolled out of sight.
function useAttention({ at, actions, chits, claim, you }: View, log: Entry[]): void {
  const spent = chits.filter(({ name }) => name).length;
  const followed = log.filter(({ kind, seat }) => kind === "follow-up" && seat === you.seat).length;
  const asked = Boolean(claim) || actions.some(({ group }) => group === "respond");
  useEffect(() => {
    scrollTo(0, 0);
  }, [at, spent, followed]);
  useEffect(() => {
    if (asked) scrollTo(0, 0);
  }, [asked]);
}

export function Now() {
  const { view, log } = useGame();
  useAttention(view, log);
  const { bid, claim, reports, proposals, awaited, you } = view;
  const mine = awaited.includes(you.seat);
  const actions = actionsAt(view, "now");
  const urgent = mine
    ? actions.find(
        (action) =>
          ["setup", "respond"].includes(action.group) && action.type !== "pass" && !isDone(action, view),
      )
    : undefined;
  const matters = [...reports, ...(claim ? [claim] : []), ...proposals]
    .map(({ text }) => text)
    .filter((text) => !view.prompt.includes(text));
  if (view.at === "lobby" && view.seats.umpire.state === "open")
    matters.push("The umpire's seat closes if it is still empty when the game begins.");
  if (bid && view.at === "bidding") matters.push(`${nameOf(view, bid.seat)} has bid ${bid.points} points.`);
  return (
    <section class="card now stack" aria-label="The clock">
      {view.ruleset !== "open" && !view.outcome && <Stages at={view.at} />}
      <div>
        <h1>{view.at_label}</h1>
        <p class="prompt">{view.outcome ?? view.prompt}</p>
      </div>
      <Reminder />
      {matters.map((text) => (
        <p key={text} class="matter">
          {text}
        </p>
      ))}
      <Actions actions={actions} look={(action) => (action === urgent ? "primary" : "plain")} />
      <Sitters view={view} />
    </section>
  );
}

const newsTitles: Record<string, string> = { played: "Just played", "follow-up": "Just now" };

// A play or a follow-up has the stage until a few more things have happened. On a phone nothing else would tell of it.
export function JustPlayed() {
  const { log, view } = useGame();
  const recent = log.filter((entry) => !entry.secret && !isRoutine(entry)).slice(-4);
  const news = recent
    .filter(({ kind }) => kind in newsTitles || kind === "counter" || kind === "voided")
    .at(-1);
  const title = news && newsTitles[news.kind];
  if (!title || news.at !== view.at) return null;
  return (
    <Card title={title} look="latest">
      <ol>
        <EntryRow entry={news} />
      </ol>
    </Card>
  );
}

export function NextBar() {
  const { view, begin } = useGame();
  const actions = actionsAt(view, "clock");

  if (actions.length === 0) return null;
  return (
    <div class="next-bar">
      {[...actions].reverse().map((action) => {
        const [verb, stop] = action.label.split(/: (.*)/);
        const isNext = action.name === "next";
        return (
          <Button
            key={action.name}
            look={isNext ? "primary" : "plain"}
            data-action={action.name}
            onClick={() => begin(action)}
          >
            <span>
              {verb} {stop && <small>{stop}</small>}
            </span>
            {isNext && <Icon name="next" />}
          </Button>
        );
      })}
    </div>
  );
}
