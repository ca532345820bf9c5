// What a Parlor script exports, for your editor. Parlor itself does not read this file.

declare namespace Parlor {
  /** From 0. */
  type Seat = number;

  /** The first state: any JSON value. */
  type Start<State> = (seats: number) => State;
  /** Who is next, or null once the game is over. */
  type Turn<State> = (state: State) => Seat | "chance" | null;
  /** Short lower-case strings. For chance they are equally likely; repeat one to weight it. */
  type Legal<State> = (state: State) => string[];
  /** The next state, for a legal move. It may change and return its argument. */
  type Play<State> = (state: State, move: string) => State;
  /** A number for each seat at the end. The highest wins. */
  type Scores<State> = (state: State) => number[];

  /** What a seat may know, or a watcher if it is null. Exporting it makes the game a hidden one. */
  type View<State, Seen = State> = (state: State, seat: Seat | null) => Seen;
  /** How an entry played in this state reads to that seat. */
  type Shown<State> = (state: State, move: string, seat: Seat | null) => string;
  /** For the house: a state that would give this view. `random(n)` is a whole number below n. */
  type Guess<State, Seen = State> = (view: Seen, seat: Seat, random: (count: number) => number) => State;

  /** The picture, from top to bottom. In a game with no `view` it is given the state, and null. */
  type Draw<Seen> = (view: Seen, seat: Seat | null) => Part | Optional<Part>[];

  type Optional<T> = T | null | undefined | false;
  type Text = string | number;
  type Hue = "red" | "orange" | "yellow" | "green" | "blue" | "purple" | "black" | "white";
  type Color = Seat | Hue | "ink" | "muted";

  type Part =
    | string
    | { text: Text; color?: Optional<Color> }
    | { grid: Cell[][]; fill?: Optional<Color>; columns?: Text[]; rows?: Text[] }
    | { row: Cell[]; label?: Optional<Text>; color?: Optional<Color> };

  /** Null is empty, a seat is its disc, and a string is that text. */
  type Cell =
    | null
    | Seat
    | string
    | {
        shape?: Optional<"disc" | "ring" | "cross" | "square" | "triangle" | "diamond" | "star" | "die" | "card">;
        /** A die or a card with none is face down. */
        text?: Optional<Text>;
        color?: Optional<Color>;
        fill?: Optional<Color>;
        /** What choosing it plays. Several cells may share one. */
        move?: Optional<string>;
        /** For screen readers. */
        label?: Optional<string>;
        highlight?: boolean;
      };
}
