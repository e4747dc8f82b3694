// The frames as the tests read them. The schema is what checks them, so these types name only the usual fields.

// biome-ignore lint/suspicious/noExplicitAny: tests reach into frames that the schema has already checked
export type Fields = Record<string, any>;

export type Seat = "player1" | "player2" | "umpire" | "spectator";

export interface Request extends Fields {
  type: string;
  id?: string;
}

export interface Frame extends Fields {
  type: string;
}

export interface Entry extends Fields {
  n: number;
  kind: string;
  text: string;
}

export interface Action extends Fields {
  type: string;
  name: string;
  send: Fields;
  choices: Fields[];
}

export interface View extends Fields {
  at: string;
  chits: Fields[];
  actions: Action[];
}
