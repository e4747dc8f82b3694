// Where on the page each of the view's actions goes. Every action has one place, so none can be missed.
import type { Action, View } from "../link/wire";

export type Place =
  | "clock"
  | "now"
  | "report"
  | "dice"
  | "talk"
  | "plan"
  | "armies"
  | "correct"
  | "menu"
  | `chit:${string}`
  | `about:${string}`
  | `aid:${string}`;

const byGroup: Record<string, Place> = {
  clock: "clock",
  setup: "now",
  respond: "now",
  report: "report",
  dice: "dice",
  talk: "talk",
  plan: "plan",
  correct: "correct",
};

const byType: Record<string, Place> = { restate: "armies", "show-item": "plan", "show-roll": "dice" };

function placeOf({ type, group, send = {} }: Action, view: View): Place {
  if (group === "respond") return "now";
  if (group === "chit" || type === "show-chit") return send.chit ? `chit:${send.chit}` : "menu";
  if (group === "aid" && send.aid) return `aid:${send.aid}`;
  if (group === "effect") {
    const listed =
      send.about === "weather" ? view.weather : view.in_force.some(({ chit }) => chit === send.about);
    return listed ? `about:${send.about}` : "now";
  }
  return byType[type] ?? byGroup[group] ?? "menu";
}

export function actionsAt(view: View, place: Place): Action[] {
  return view.actions.filter((action) => placeOf(action, view) === place);
}
