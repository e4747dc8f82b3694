// The links to the other seats, on the device that made them.
import { linkTo } from "../link/address";
import type { Seat } from "../link/wire";
import { Card } from "../ui/Card";
import { LinkBox } from "../ui/LinkBox";
import { Sheet } from "../ui/Sheet";
import { seatNames } from "../ui/words";
import { type Game, useGame } from "./game";

const seats: Seat[] = ["player1", "player2", "umpire", "spectator"];

// Those that can still be used.
export function openInvites({ session, view }: Game): [Seat, string][] {
  return seats.flatMap((seat): [Seat, string][] => {
    const invite = session.saved.invites?.[seat];
    return invite && (seat === "spectator" || view.seats[seat].state === "open") ? [[seat, invite]] : [];
  });
}

function labelFor(seat: Seat, me: Seat): string {
  if (seat === "spectator") return "For anyone who wants to watch";
  if (seat === "umpire") return "For the umpire, who sees every secret";
  return me === "umpire" ? `For ${seatNames[seat].toLowerCase()}` : "For your opponent";
}

function Links() {
  const game = useGame();
  const { publicUrl } = game.session.saved;
  const local = !publicUrl && /^(localhost|127\.|\[::1\])/.test(location.host);
  return (
    <>
      {openInvites(game).map(([seat, invite]) => (
        <LinkBox key={seat} label={labelFor(seat, game.view.you.seat)} link={linkTo(invite, publicUrl)} />
      ))}
      {local && (
        <p class="hint">
          These links work on this computer only. For others, start the server with --listen 0.0.0.0:
          {location.port} and open it by this computer's network address.
        </p>
      )}
    </>
  );
}

export function InviteCard() {
  const game = useGame();
  if (game.view.outcome || openInvites(game).every(([seat]) => seat === "spectator")) return null;
  return (
    <Card title="Send these links">
      <Links />
    </Card>
  );
}

export function Invitations() {
  const { show } = useGame();
  return (
    <Sheet title="Links to this game" close={() => show(null)}>
      <Links />
    </Sheet>
  );
}
