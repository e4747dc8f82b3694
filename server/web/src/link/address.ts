// Links to a seat: HOST/#INVITE, or HOST/#INVITE.KEY to carry a seat that is already held.
import { savedSeat, saveSeat } from "../device/saved";

export function linkTo(invite: string, publicUrl?: string, key?: string): string {
  const base = (publicUrl ?? location.origin + location.pathname).replace(/\/*$/, "/");
  return `${base}#${invite}${key ? `.${key}` : ""}`;
}

// Gives the invite in the address bar. A key beside it is saved and wiped from sight and from history.
export function takeInvite(): string {
  // Chat programs like to count a closing bracket or full stop as part of a link.
  const [, invite = "", key] = /^#([\w-]+)(?:\.(\w+))?/.exec(location.hash) ?? [];
  if (key && !savedSeat(invite).seated) saveSeat(invite, { key });
  if (invite && location.hash !== `#${invite}`) history.replaceState(null, "", `#${invite}`);
  return invite;
}
