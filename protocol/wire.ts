// What the server sends. Made from the C++ types by scripts/describe.
export type Action = { choices: Array<Choice>; confirm?: boolean; entropy?: boolean; group: Group; help?: string; label: string; name: string; send: Partial<Record<string, null | string | number | number | boolean | Array<string> | Array<Partial<Record<string, string | number | number | boolean>>> | Partial<Record<string, string | number | number | boolean>>>>; type: string; warnings?: Array<string> };
export type AidAnswer = { description: string; id: string; name: string };
export type AidPanel = { id: string; lines: Array<string>; name: string };
export type Army = "roman" | "enemy";
export type ArmyList = { break_point?: number; generals: Array<General>; unit_count?: number; units?: Array<Unit> };
export type Battlefield = { attacker: Army; territory: string };
export type Bid = { points: number; seat: Seat };
export type CardFace = { colour?: string; id: string; label: string; symbol?: string };
export type CardMove = "played" | "laid" | "turned" | "taken-back" | "discarded" | "shown" | "given" | "returned" | "opened";
export type CatalogAnswer = { aids: Array<AidAnswer>; house_rules: Array<ClubRulesAnswer>; password_required: boolean; public_url?: string; rulesets: Array<RulesetAnswer>; version: string };
export type Chit = { army: Army; category: string; effect?: string; face?: number; label: string; name?: string; options?: Array<Option>; sealed?: SealedPlay; shown?: boolean; state: ChitState };
export type ChitOwner = { army: Army; category: string };
export type ChitState = "undrawn" | "held" | "played" | "cancelled";
export type Choice = { default?: null | string | number | number | boolean | Array<string> | Array<Partial<Record<string, string | number | number | boolean>>> | Partial<Record<string, string | number | number | boolean>>; fields?: Array<Choice>; free?: boolean; label: string; max?: number; min?: number; name: string; nested?: boolean; required: boolean; type: ChoiceType; values?: Array<Value> };
export type ChoiceType = "text" | "number" | "decimal" | "boolean" | "select" | "multi" | "lines" | "rows";
export type Claim = { disputed: boolean; seat: Seat; text: string };
export type ClubRulesAnswer = { id: string; name: string; ruleset: string };
export type Code = "limit" | "busy" | "bad-request" | "unauthorized" | "forbidden" | "stale" | "not-your-chit" | "spent" | "not-on-chit" | "too-late" | "too-early" | "no-trigger" | "bad-choice";
export type Commander = { absent: boolean; ally: boolean; cards?: number; chief: boolean; figure: number; grade: string; modifier: number; name: string; text: string };
export type Commitments = { cups: Array<string>; dice: string; faces: Array<string | null>; weather: string | null };
export type Contestant = { army: Army; chief: string; chit: string; effect: string; grade: string; name: string };
export type Counter = { by: Decider; sides: Array<Contestant>; text: string; winner: Army };
export type CreatedAnswer = { game: string; invites: Partial<Record<Seat, string>>; public_url?: string };
export type Decider = "grade" | "coin";
export type Deck = { discarded: number; faces?: Array<CardFace>; id: string; label: string; left: number; mix?: Partial<Record<string, number>>; unconfirmed?: boolean; used?: boolean };
export type DoneAnswer = { invite?: string; note?: number; result?: Record<string, unknown>; seat?: Seat };
export type Doubt = { line: number; mends: Array<Mend>; row?: number; sum?: Summed; text: string; total?: number };
export type DrawnHand = { cards?: Array<string>; count: number; hand: string };
export type Ending = "agreed" | "umpire" | "resigned";
export type ExportAnswer = { record: RecordAnswer };
export type FixedChit = { army: Army; category?: string; face_fixed: boolean };
export type FixedWeather = "none" | "rolled" | "fixed";
export type Flank = "left" | "right";
export type GameResult = { winner: Winner | null };
export type General = { ally?: boolean; chief?: boolean; figure?: number; grade: string; name: string };
export type Group = "clock" | "setup" | "chit" | "respond" | "effect" | "report" | "dice" | "cards" | "combat" | "tally" | "talk" | "plan" | "show" | "aid" | "correct" | "seat" | "end";
export type Hand = { cards?: Array<string>; count: number; deck: string; hand: string; limit?: number; seat: Seat; waiting?: number; waiting_cards?: Array<string> };
export type Happening = "ambush-revealed" | "flank-march-declared" | "unit-broken" | "kab-result" | "order";
export type HouseRules = { differences?: Array<string>; id: string; name: string };
export type InForce = { army: Army; chit: string; details: Array<string>; effect: string; ends: string; name: string; notes: Array<string>; numbers: Partial<Record<string, number>>; on: Army; text: string; wording: string };
export type ListReading = { army: ArmyList; doubts: Array<Doubt>; lines: Array<string>; notes: Array<string>; qualities: Array<string>; rows: Array<ListRow> };
export type ListRow = { count: number; general?: General; line: number; unit?: Unit };
export type Mark = "kept" | "dropped" | "rerolled" | "hit" | "miss";
export type Mend = { label: string; rows: Array<ListRow> };
export type Moves = { foot: number; mounted: number };
export type NamedDie = { colour?: string; faces: Array<string>; id: string; label: string; symbols?: Partial<Record<string, string>>; values?: Partial<Record<string, number>> };
export type Note = { at: Stop; note: number; seat: Seat; text?: string; together?: boolean };
export type Option = { choices: Array<Choice>; deadline: string; effect: string; name: string; notes: Array<string>; status: Status; why: string; wording: string };
export type PeekAnswer = { at: Stop; at_label: string; awaited?: boolean; game: string; name?: string; outcome?: string; players: Array<string>; seat: Seat; seat_name?: string; state: PeekStateAnswer; title: string };
export type PeekStateAnswer = "open" | "taken" | "closed" | "yours";
export type Placed = "ambush" | "camp" | "never";
export type Proposal = { seat: Seat; text: string; type: string };
export type PublicScenario = { effects: Array<FixedChit>; weather: FixedWeather };
export type RecordAnswer = { entries: Array<Entry>; entry_count: number; fingerprint: string; format: number; game: string; last_link: string; result?: GameResult; seat: Seat };
export type Report = { army: Army; awaiting: Array<Army>; event: Happening; flank?: Flank; id: number; order?: string; sug?: boolean; text: string; unit?: string; with_general?: boolean };
export type ResultTable = { dice?: string; either_way?: boolean; id: string; label: string; rows: Array<TableRow> };
export type RuleTables = { categories: Array<string>; dice?: Array<NamedDie>; digest: string; faces: Partial<Record<string, Partial<Record<string, Array<number>>>>>; stage4: Stage4; tables?: Array<ResultTable> };
export type RulesetAnswer = { categories: Array<Value>; default_size: string | null; id: string; name: string; short_name: string; sizes: Array<Value> };
export type SealedPlay = { choices: Record<string, unknown>; effect: string; text: string; when: Stop | null };
export type Seat = "player1" | "player2" | "umpire" | "spectator";
export type Seats = { player1: Sitter; player2: Sitter; umpire: Sitter };
export type SeenPlan = { hidden_unit?: string; items: Array<string>; off_table_generals: Array<string>; sealed: boolean };
export type Side = { base_break_point?: number; break_point?: number; generals?: Array<Commander>; moves?: Moves; seat: Seat; unit_count?: number; units?: Array<Unit> };
export type Sitter = { army: Army | null; name: string | null; online: boolean; ready: boolean; state: Tenure; until?: Stop; until_label?: string; waiting?: boolean };
export type Stage4 = { again: Array<number>; always: Array<Army>; enemy: Array<number>; roman: Array<number> };
export type Status = "open" | "waiting" | "lapsed";
export type Stop = string;
export type Summed = "generals" | "units" | "tugs" | "sugs";
export type TableRow = { from: number; result: string; to: number };
export type Tally = { id: string; label: string; limit: number | null; reached: boolean; seat: Seat; value: number };
export type Tenure = "open" | "taken" | "closed" | "none";
export type Throw = { faces: Array<number>; label: string; sides: number };
export type Unit = { elephant?: boolean; general?: string; light?: boolean; name: string; quality?: string; type?: string };
export type Value = { fills?: Partial<Record<string, number>>; label: string; value: string };
export type Verdict = "upheld" | "rejected" | "withdrawn";
export type View = { actions: Array<Action>; aids: Array<AidPanel>; armies: Partial<Record<Army, Side>>; at: Stop; at_label: string; awaited: Array<Seat>; battlefield: Battlefield | null; bid: Bid | null; chits: Array<Chit>; claim: Claim | null; commitments: Commitments; counter: Counter | null; decks: Array<Deck>; dice?: Array<NamedDie>; fingerprint: string | null; game: string; hands: Array<Hand>; heads?: Array<string>; house_rules: HouseRules | null; in_force: Array<InForce>; moves: string | null; name?: string; next_label: string | null; next_stop: Stop | null; notes?: Array<Note>; outcome: string | null; plans: Partial<Record<Seat, SeenPlan>>; prompt: string; proposals: Array<Proposal>; reports: Array<Report>; result: GameResult | null; ruleset: string; seats: Seats; size: string | null; tallies: Array<Tally>; title: string; unit_word?: string; weather: Weather | null; you: You };
export type Visibility = { cover: number; open: number };
export type Weather = { cleared?: boolean; id?: string; name?: string; note?: string; pending?: boolean; result?: number; text: string; visibility?: Visibility; wind?: string; wording?: string };
export type WelcomeAnswer = { game: string; history_changed?: boolean; public_url?: string; seat: Seat };
export type Winner = "player1" | "player2" | "draw";
export type You = { advice?: string; alerts?: Array<string>; army: Army | null; notices?: boolean; recovery?: boolean; seat: Seat };
export type Envelope = { at: Stop; dice?: Array<number>; kind: string; link: string; mix?: string; n: number; owner?: Seat; secret?: boolean; text: string; throws?: Array<Throw>; time: string };
export type Entry = Envelope & (
  | { kind: "admitted" } & { name: string; seat: Seat }
  | { kind: "aid" } & { aid: string; seat?: Seat }
  | { kind: "army" } & { army: Army; break_point: number; generals: Array<General>; seat: Seat; unit_count: number }
  | { kind: "assigned" } & { points?: number; roman: Seat }
  | { kind: "battlefield" } & { attacker: Army; seat: Seat; territory: string }
  | { kind: "bid" } & { points: number; seat: Seat }
  | { kind: "cards-drawn" } & { deck: string; hands: Array<DrawnHand>; seat: Seat }
  | { kind: "cards-moved" } & { cards?: Array<string>; commitment?: string; count: number; deck: string; hand: string; move: CardMove; purpose?: string; seat: Seat; to_hand?: string; to_seat?: Seat }
  | { kind: "cards-seen" } & { cards: Array<string>; deck: string; seat: Seat }
  | { kind: "chain" } & { head: string }
  | { kind: "chit" } & { army: Army; chit: string; cup: number; face: number }
  | { kind: "chit-shown" } & { chit: string; cup: number; face: number; face_salt?: string; seat: Seat; seed: string }
  | { kind: "claim" } & { seat: Seat }
  | { kind: "claim-closed" } & { seat: Seat; verdict: Verdict }
  | { kind: "claim-disputed" } & { seat: Seat }
  | { kind: "claim-suggested" } & {  }
  | { kind: "clock" } & { from: Stop; to: Stop }
  | { kind: "correction" } & { command: string; reason?: string; seat: Seat }
  | { kind: "counter" } & { by: Decider; sides: Array<Contestant>; winner: Army }
  | { kind: "cp" } & { change: number; figure: number; general: string; seat: Seat; total: number }
  | { kind: "created" } & { aids: Array<string>; commitments: Commitments; game: string; name?: string; roman?: Seat; rules: RuleTables; ruleset: string; scenario: PublicScenario | null; size: string | null; title: string; umpire: boolean }
  | { kind: "deck-set" } & { copies: Array<number>; deck: string; faces: Array<string>; labels: Array<string>; seat?: Seat }
  | { kind: "drawn" } & { army: Army; chit: string; cup: number }
  | { kind: "ended" } & { how: Ending; seat?: Seat; winner?: Winner }
  | { kind: "fog" } & { turn: number }
  | { kind: "follow-up" } & { about: string; choices: Record<string, unknown>; seat: Seat; step: string }
  | { kind: "generals-corrected" } & { army: Army; generals: Array<General> }
  | { kind: "hands-renamed" } & { names: Partial<Record<string, string>>; seat: Seat }
  | { kind: "hidden-unit" } & { placed: Placed; salt: string; seat: Seat; unit: string }
  | { kind: "house-rules" } & { differences: Array<string>; name: string }
  | { kind: "item-shown" } & { item: number; of?: number; seat: Seat; words: string }
  | { kind: "joined" } & { name: string; seat: Seat }
  | { kind: "lapsed" } & { chit: string; effects: Array<string> }
  | { kind: "limit-reached" } & { limit?: number; seat: Seat; tally: string; value: number }
  | { kind: "note-opened" } & { note: number; salt: string; seat: Seat; words: string }
  | { kind: "note-sealed" } & { commitment: string; note: number; seat: Seat; together?: boolean }
  | { kind: "note-written" } & { note: number; seat: Seat; words: string }
  | { kind: "pass" } & { report: number; seat: Seat }
  | { kind: "pick-opened" } & { chit: string; effect: string }
  | { kind: "plan" } & { hidden_unit?: string; items?: Array<string>; off_table_generals?: Array<string>; seat: Seat }
  | { kind: "plan-opened" } & { items: Array<string>; off_table_generals: Array<string>; salt: string; seat: Seat }
  | { kind: "plan-sealed" } & { commitment: string; hidden_commitment: string; seat: Seat }
  | { kind: "played" } & { army: Army; chit: string; choices: Record<string, unknown>; cup: number; effect: string; face: number; face_salt?: string; name: string; notes: Array<string>; pick_numbers?: Array<number>; picks?: Array<string>; report?: number; sealed: boolean; seat: Seat; seed: string; wording: string }
  | { kind: "proposed" } & { command: string; reason?: string; seat: Seat }
  | { kind: "ready" } & { entropy?: string; seat: Seat; skip: boolean; until?: Stop }
  | { kind: "recovered" } & { seat: Seat }
  | { kind: "reissued" } & { seat: Seat }
  | { kind: "rekeyed" } & { seat: Seat }
  | { kind: "reminder" } & { changes: Array<string>; lines: Array<string> }
  | { kind: "renamed" } & { name: string; seat: Seat }
  | { kind: "report" } & { army: Army; event: Happening; flank?: Flank; order?: string; report: number; seat: Seat; sug?: boolean; unit?: string; with_general?: boolean }
  | { kind: "reshuffled" } & { count: number; deck: string; seat: Seat }
  | { kind: "restated" } & { army: Army; break_point: number; seat: Seat; unit_count: number }
  | { kind: "restored" } & {  }
  | { kind: "roll-shown" } & { against?: string; against_from?: number; against_total?: number; choices?: Record<string, unknown>; combat?: string; faces?: Array<string>; kinds?: Array<string>; loser?: Seat; margin?: number; marks?: Array<Mark>; modifier?: number; notes?: Array<string>; outcome?: string; purpose?: string; result?: string; roll: number; seat: Seat; side?: Seat; spec: string; table?: string; total: number }
  | { kind: "rolled" } & { against?: string; against_from?: number; against_total?: number; choices?: Record<string, unknown>; combat?: string; faces?: Array<string>; kinds?: Array<string>; loser?: Seat; margin?: number; marks?: Array<Mark>; modifier?: number; notes?: Array<string>; outcome?: string; purpose?: string; result?: string; roll: number; seat: Seat; side?: Seat; spec: string; table?: string; total: number }
  | { kind: "rolled-secretly" } & { against?: string; roll: number; seat: Seat; spec: string; table?: string }
  | { kind: "said" } & { seat: Seat; to?: Seat; words: string }
  | { kind: "sealed" } & { chit: string; choices: Record<string, unknown>; effect: string; when?: Stop }
  | { kind: "seed-opened" } & { seed: string }
  | { kind: "stage4" } & { chits: Array<ChitOwner>; weather: boolean }
  | { kind: "stage4-roll" } & {  }
  | { kind: "stirred" } & { entropy: string; head: string; seat: Seat }
  | { kind: "tally" } & { by: Seat; change: number; limit?: number; seat: Seat; tally: string; unit?: string; value: number }
  | { kind: "umpire-closed" } & { seat: Seat }
  | { kind: "units" } & { army: Army; units: Array<Unit> }
  | { kind: "unready" } & { seat: Seat }
  | { kind: "unsealed" } & { chit: string; effect: string }
  | { kind: "voided" } & { chit: string }
  | { kind: "weather" } & { result: number; salt?: string }
  | { kind: "wind" } & { turn: number }
  | { kind: "withdrawn" } & { command: string; reason?: string; seat: Seat }
);
export type Frame =
  | { type: "closing" } & { code: Code; message: string }
  | { type: "ok" } & { aids?: Array<AidAnswer>; army?: ArmyList; at?: Stop; at_label?: string; awaited?: boolean; doubts?: Array<Doubt>; game?: string; history_changed?: boolean; house_rules?: Array<ClubRulesAnswer>; id: string; invite?: string; invites?: Partial<Record<Seat, string>>; lines?: Array<string>; name?: string; note?: number; notes?: Array<string>; outcome?: string; password_required?: boolean; players?: Array<string>; public_url?: string; qualities?: Array<string>; record?: RecordAnswer; result?: Record<string, unknown>; rows?: Array<ListRow>; rulesets?: Array<RulesetAnswer>; seat?: Seat; seat_name?: string; state?: PeekStateAnswer; title?: string; version?: string }
  | { type: "refused" } & { aids?: Array<AidAnswer>; army?: ArmyList; at?: Stop; at_label?: string; awaited?: boolean; code: Code; doubts?: Array<Doubt>; field?: string; game?: string; history_changed?: boolean; house_rules?: Array<ClubRulesAnswer>; id: string; invite?: string; invites?: Partial<Record<Seat, string>>; lines?: Array<string>; message: string; name?: string; note?: number; notes?: Array<string>; outcome?: string; password_required?: boolean; players?: Array<string>; public_url?: string; qualities?: Array<string>; record?: RecordAnswer; result?: Record<string, unknown>; rows?: Array<ListRow>; rulesets?: Array<RulesetAnswer>; seat?: Seat; seat_name?: string; state?: PeekStateAnswer; title?: string; version?: string }
  | { type: "update" } & { entries: Array<Entry>; view?: View };
