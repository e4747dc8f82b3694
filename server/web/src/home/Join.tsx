// What a link opens on. No seat is taken until Join is pressed.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { prefer, preferences, savedSeat, saveSeat } from "../device/saved";
import { Field } from "../forms/Fields";
import { Form } from "../forms/Form";
import { randomHex } from "../link/socket";
import type { Choice, Peek, Seat } from "../link/wire";
import { Button } from "../ui/Button";
import { Warning } from "../ui/Card";
import { Brand, Mosaic } from "../ui/Mosaic";
import { matchOf } from "../ui/words";
import { isPassing, useAnswer } from "./asking";

export const nameChoice: Choice = { name: "name", label: "Your name", type: "text", required: true };

const welcomes: Record<Seat, string> = {
  player1: "You are invited to play",
  player2: "You are invited to play",
  umpire: "You are invited to umpire",
  spectator: "You are invited to watch",
};

export function Doorway({ title, children }: { title: string; children?: ComponentChildren }) {
  useEffect(() => {
    document.title = `${title} · Tessera`;
  }, [title]);
  return (
    <main class="doorway">
      <Brand />
      <div class="card stack">
        <Mosaic />
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

interface Props {
  invite: string;
  // Why the table turned this device away, if it just did.
  why: string;
  sit(): void;
}

function NameForm({ invite, why, sit }: Props) {
  const [name, setName] = useState(savedSeat(invite).name ?? preferences().name ?? "");
  const join = () => {
    prefer({ name: name.trim() });
    // Never a key that came with the link: its sender could then look through this seat. But if another tab
    // has joined since this one opened, its key is the only one that fits.
    if (!savedSeat(invite).seated) saveSeat(invite, { key: randomHex(), name: name.trim(), game: undefined });
    sit();
    return undefined;
  };
  return (
    <Form verb="Join" submit={join}>
      {() => (
        <>
          <Field choice={nameChoice} draft={name} set={(draft) => setName(String(draft))} />
          {why && <Warning>{why}</Warning>}
        </>
      )}
    </Form>
  );
}

export function Join({ invite, why, sit }: Props) {
  const peek = useAnswer<Peek>({ type: "peek", invite, key: savedSeat(invite).key });
  const mine = peek?.type === "ok" && peek.state === "yours" && peek.seat !== "spectator";
  useEffect(() => {
    if (mine && !why) sit();
  }, [mine]);
  if (!peek || (mine && !why)) return <Doorway title="Finding the game…" />;
  if (peek.type === "refused") {
    return (
      <Doorway title={isPassing(peek) ? "Trying to reach the game…" : "This link does not work"}>
        <p role="alert">{why || peek.message}</p>
      </Doorway>
    );
  }
  const about = <p class="muted">{[peek.title, matchOf(peek.players)].filter(Boolean).join(" · ")}</p>;
  if (peek.seat === "spectator" || mine) {
    return (
      <Doorway title={welcomes[peek.seat]}>
        {about}
        {why && <Warning>{why}</Warning>}
        <Button look="primary" onClick={sit}>
          {mine ? "Try again" : "Watch"}
        </Button>
      </Doorway>
    );
  }
  if (peek.state === "open") {
    return (
      <Doorway title={welcomes[peek.seat]}>
        {about}
        {peek.seat === "umpire" && (
          <p>The umpire sees every secret, so both players will see who sits here.</p>
        )}
        <NameForm invite={invite} why={why} sit={sit} />
      </Doorway>
    );
  }
  return (
    <Doorway title={peek.state === "closed" ? "This seat is closed" : "This seat is taken"}>
      {about}
      <p>
        {peek.state === "closed"
          ? "The game began without an umpire. Both players together can give the seat a new link."
          : "If it is yours, open the menu on the device where you joined and choose “Carry my seat”. If that device is lost, or someone else took the seat, the umpire or the server's host can give it a new link."}
      </p>
    </Doorway>
  );
}
