// Each deck in use: this seat's hands as cards to tap, what the others hold, and what was played last.
import { useEffect, useState } from "preact/hooks";
import type { Action, Entry, Seat } from "../link/wire";
import { useGame } from "../table/game";
import { useTap } from "../table/useTap";
import { Button, IconButton } from "../ui/Button";
import { Card } from "../ui/Card";
import { Icon } from "../ui/Icon";
import { Sheet } from "../ui/Sheet";
import { nameOf, players } from "../ui/words";
import { actionsOn, type Deck, decksInUse, type Hand, handsOpen, lookOf, takesCards } from "./decks";
import { MixSheet, useRememberedMixes } from "./Mix";
import { Backs, countOf, Face, Faces } from "./PlayingCard";
import { Selection } from "./Selection";

const holders = [...players, "umpire"] as const;
const oneTap = ["deal", "draw"];

// A card is known by its place in a hand as that hand stood, so a change to the hand puts it down again.
const cardKey = ({ deck, seat, hand, cards }: Hand, i: number) =>
  JSON.stringify([deck, seat, hand, cards, i]);

interface Picking {
  picked: string[];
  pick(picked: string[]): void;
}

function HandRow({ deck, hand, picked, pick }: Picking & { deck: Deck; hand: Hand }) {
  const { view, log, secrets } = useGame();
  const { seat, count, limit, cards = [] } = hand;
  const playable = seat === view.you.seat && !view.outcome;
  const shown = secrets.shown("cards") || view.outcome !== null;
  const toggle = (key: string) =>
    pick(picked.includes(key) ? picked.filter((other) => other !== key) : [...picked, key]);
  const faceUp = playable ? (
    <span class="fan">
      {cards.map((face, i) => {
        const key = cardKey(hand, i);
        return (
          <button key={key} type="button" aria-pressed={picked.includes(key)} onClick={() => toggle(key)}>
            <Face look={lookOf(deck, face, log)} />
          </button>
        );
      })}
    </span>
  ) : (
    <Faces deck={deck} cards={cards} />
  );
  const covered = (
    <button type="button" class="covered-hand" onClick={() => secrets.set(["cards"], true)}>
      <Backs count={count} />
      <small>
        <Icon name="eye" /> Tap to look
      </small>
    </button>
  );
  return (
    <fieldset class="hand" aria-label={hand.hand || (playable ? "My hand" : nameOf(view, seat))}>
      {hand.hand && <strong>{hand.hand}</strong>}
      {count === 0 ? <small>No cards</small> : shown ? faceUp : covered}
      {limit !== undefined && count > limit && <p class="matter">Discard down to {limit}.</p>}
    </fieldset>
  );
}

// It goes when the opponent lays his, so it stands below the hands, where only the turned cards take its place.
function Laid({ deck, hand: { seat, hand, waiting, waiting_cards } }: { deck: Deck; hand: Hand }) {
  const { view, secrets } = useGame();
  const tap = useTap();
  if (!waiting) return null;
  const shown = secrets.shown("cards") || view.outcome !== null;
  const back = seat === view.you.seat && actionsOn(view, deck).find(({ type }) => type === "take-back");
  return (
    <p class="laid">
      {shown && waiting_cards ? <Faces deck={deck} cards={waiting_cards} /> : <Backs count={waiting} />}
      <small>Face down on the table{hand && ` from ${hand}`}, until both have played.</small>
      {back && (
        <Button aria-label={back.label} data-action={back.name} onClick={() => tap(back)}>
          Take back
        </Button>
      )}
    </p>
  );
}

function Holder({ deck, seat, ...picking }: Picking & { deck: Deck; seat: Exclude<Seat, "spectator"> }) {
  const { view } = useGame();
  const hands = view.hands.filter((hand) => hand.deck === deck.id && hand.seat === seat);
  if (hands.length === 0) return null;
  const army = view.seats[seat].army ?? (seat === "player2" ? "enemy" : "roman");
  if (seat === view.you.seat || hands.some(({ cards }) => cards)) {
    return (
      <div class={`holder ${army}`}>
        {seat !== view.you.seat && <h3>{nameOf(view, seat)}</h3>}
        {hands.map((hand) => (
          <HandRow key={hand.hand} {...{ deck, hand }} {...picking} />
        ))}
        {hands.map((hand) => (
          <Laid key={hand.hand} {...{ deck, hand }} />
        ))}
      </div>
    );
  }
  const waiting = hands.reduce((sum, { waiting = 0 }) => sum + waiting, 0);
  return (
    <p class={`counts ${army}`}>
      <strong>{nameOf(view, seat)}</strong>
      {hands.map(({ hand, count }) => (
        <span key={hand}>
          {hand} <span class="count">{count}</span>
          <span class="unseen"> in hand</span>
        </span>
      ))}
      {waiting > 0 && <span class="tag waiting">{countOf(waiting)} face down</span>}
    </p>
  );
}

// Cards that were turned up together, or played from several hands at once, have an entry for each hand.
function lastPlay(moves: Entry[]): Entry[] {
  const play: Entry[] = [];
  for (const entry of [...moves].reverse()) {
    const joins = ({ move, at, seat, hand }: Entry) =>
      entry.move === move &&
      entry.at === at &&
      (entry.seat === seat ? entry.hand !== hand : move === "turned");
    if (!play.every(joins)) break;
    if (entry.cards) play.unshift(entry);
  }
  return play;
}

function LastPlayed({ deck }: { deck: Deck }) {
  const { log, view } = useGame();
  const play = lastPlay(log.filter((entry) => entry.deck === deck.id && entry.kind === "cards-moved"));
  if (play.length === 0 || view.outcome) return null;
  return (
    <ul class="played" aria-label="Last played">
      {play.map(({ n, cards = [], text }) => (
        <li key={n}>
          <Faces deck={deck} cards={cards} />
          <p>{text}</p>
        </li>
      ))}
    </ul>
  );
}

// Opens the whole form of one of a deck's actions.
export function useDeckForm(deck: Deck): (action: Action) => void {
  const { show, begin } = useGame();
  return (action) => {
    show(action.type === "set-deck" ? <MixSheet deck={deck} action={action} /> : null);
    if (action.type !== "set-deck") begin(action);
  };
}

function DeckCard({ deck, picked, pick }: Picking & { deck: Deck }) {
  const { view, show, secrets } = useGame();
  const tap = useTap();
  const ask = useDeckForm(deck);
  const actions = actionsOn(view, deck).filter((action) => !takesCards(action));
  const isDealt = view.hands.some((hand) => hand.deck === deck.id && hand.limit !== undefined);
  const main = deck.unconfirmed
    ? actions.find(({ type }) => type === "set-deck")
    : ["deal", ...(isDealt ? [] : ["draw"])].flatMap((type) =>
        actions.filter((each) => each.type === type),
      )[0];
  const more = (
    <Sheet title={deck.label} close={() => show(null)}>
      <p class="muted">
        {deck.left} left in the deck, and {deck.discarded} discarded. {handsOpen}
      </p>
      {actions.map((action) => (
        <Button key={action.name} data-action={action.name} onClick={() => ask(action)}>
          {action.label}
          {action.choices.length > 0 && "…"}
        </Button>
      ))}
    </Sheet>
  );
  const aside = (
    <div class="buttons">
      <small>{deck.left} left</small>
      {main && (
        <Button
          look="primary"
          data-action={main.name}
          onClick={() => (oneTap.includes(main.type) ? tap(main) : ask(main))}
        >
          {main.label}
        </Button>
      )}
      {actions.length > 0 && (
        <IconButton icon="more" label={`More: ${deck.label}`} onClick={() => show(more)} />
      )}
    </div>
  );
  const taken = view.hands
    .filter((hand) => hand.deck === deck.id && hand.seat === view.you.seat)
    .map((hand) => ({
      hand: hand.hand,
      cards: hand.cards?.filter((_, i) => picked.includes(cardKey(hand, i))) ?? [],
    }))
    .filter(({ cards }) => cards.length > 0);
  const mineFirst = [...holders].sort((a, b) => Number(b === view.you.seat) - Number(a === view.you.seat));
  // Cards of one deck at a time.
  const pickHere = (keys: string[]) => pick(keys.filter((key) => JSON.parse(key)[0] === deck.id));
  return (
    <Card title={deck.label} look="deck" aside={aside}>
      <div class="holders">
        {mineFirst.map((seat) => (
          <Holder key={seat} {...{ deck, seat, picked }} pick={pickHere} />
        ))}
      </div>
      {deck.mix && !view.outcome && <p class="hint">{handsOpen}</p>}
      <LastPlayed deck={deck} />
      {taken.length > 0 && secrets.shown("cards") && (
        <Selection {...{ deck, taken }} clear={() => pick([])} />
      )}
    </Card>
  );
}

export function Hands() {
  const { view } = useGame();
  const [picked, pick] = useState<string[]>([]);
  const held = view.hands.flatMap((hand) => hand.cards?.map((_, i) => cardKey(hand, i)) ?? []);
  useEffect(() => pick((picked) => picked.filter((key) => held.includes(key))), [held.join()]);
  useRememberedMixes();
  return (
    <>
      {decksInUse(view).map((deck) => (
        <DeckCard key={deck.id} {...{ deck, picked, pick }} />
      ))}
    </>
  );
}
