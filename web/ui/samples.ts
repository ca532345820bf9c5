import type {
  Analysis,
  Contest,
  Lobby,
  Match,
  Member,
  Settings,
  Standing,
  ThreeState,
  TicTacToeState,
  YahtzeeState,
} from "@wire";
import { diagram } from "./boards/diagram";
import { X_FIRST } from "./boards/Mark";
import { LOWER, UPPER } from "./boards/yahtzee/boxes";

/** Made-up data for stories and tests. */

export const ignore = () => {};

export const NAMES = ["guest-12", "minnow"];

export const SEATED = { moves: [], turn: 0, marks: X_FIRST, names: NAMES, legal: [], onMove: ignore };

export const MEMBERS: Member[] = [
  { id: "a", name: "guest-12", kind: "human", away: false },
  { id: "b", name: "minnow", kind: "bot", away: true },
  { id: "c", name: "pike", kind: "bot", away: false, via: "uabc", reclaimed_at: 1_700_000_000_000 },
  { id: "d", name: "House (hard)", kind: "bot", away: false, house: "hard" },
];

export const SETTINGS: Settings = {
  games: 1,
  move_time_ms: null,
  bot_move_time_ms: 1000,
  total_time_ms: null,
  increment_ms: 0,
  grace_ms: 250,
  on_timeout: "lose",
  opening: [],
  opening_plies: null,
  mark: null,
  format: null,
  paced: false,
  concurrency: null,
  rated: false,
};

export const NOUGHTS: TicTacToeState = { size: 3, run: 3, cells: diagram("XX. OO. ..."), line: null };
export const NOUGHTS_WON: TicTacToeState = { ...NOUGHTS, cells: diagram("XXX OO. ..."), line: [0, 1, 2] };

export const THREE: ThreeState = {
  number: 6,
  turn_number: 3,
  input: 19,
  action: -1,
  output: 6,
  steps: [
    { seat: 0, input: 56, action: 1, output: 19 },
    { seat: 1, input: 19, action: -1, output: 6 },
  ],
};

const boxes = (value: number | null) => Object.fromEntries([...UPPER, ...LOWER].map(({ id }) => [id, value]));
const CARD = { boxes: { ...boxes(null), sixes: 24 }, upper: 24, bonus: 0, extra: 0, total: 24 };
const OPTIONS = {
  ...Object.fromEntries([...UPPER.slice(0, 5), ...LOWER].map(({ id }) => [id, 0])),
  twos: 4,
  fives: 15,
  "three-of-a-kind": 19,
  "full-house": 25,
  chance: 19,
};

export const YAHTZEE: YahtzeeState = {
  round: 2,
  dice: [5, 5, 5, 2, 2],
  rolls_left: 2,
  options: OPTIONS,
  cards: [CARD, CARD],
  totals: [24, 24],
};
export const YAHTZEE_LEGAL = ["roll 3,4", "roll 0,1,2,3,4", ...Object.keys(OPTIONS).map((box) => `score ${box}`)];

function match(round: number, bracket: Match["bracket"], players: [number, number], finished = true): Match {
  const id = `${round} ${players}`;
  return {
    id,
    round,
    bracket,
    players,
    state: finished ? "finished" : "playing",
    wins: [finished ? 2 : 1, 0],
    draws: 0,
    winner: finished ? players[0] : null,
    decision: finished ? "games" : null,
    game: id,
  };
}

function standing(player: number, wins: number, losses: number): Standing {
  const games = { games_won: 2 * wins, games_drawn: 0, games_lost: 2 * losses };
  return {
    player,
    rank: player + 1,
    points: wins,
    wins,
    draws: 0,
    losses,
    byes: 0,
    ...games,
    tie_breaks: [2 * (wins - losses)],
    withdrawn: player === 3,
    eliminated: losses === 2,
    absent: false,
  };
}

export const CONTEST: Contest = {
  number: 1,
  state: "playing",
  settings: { ...SETTINGS, games: 2, format: "double-elimination" },
  round: 4,
  expected_rounds: 4,
  expected_matches: 6,
  finished_matches: 5,
  winners: [],
  byes: [],
  departures: [{ player: "d", leaving: "removed" }],
  host_has_stake: false,
  rematch: [],
  started_at: 1_700_000_000_000,
  ended_at: null,
  players: MEMBERS,
  tie_breaks: ["game difference"],
  standings: [standing(0, 2, 0), standing(1, 2, 1), standing(2, 1, 2), standing(3, 0, 2)],
  matches: [
    match(1, "winners", [0, 3]),
    match(1, "winners", [1, 2]),
    match(2, "winners", [0, 1]),
    match(2, "losers", [2, 3]),
    match(3, "losers", [1, 2]),
    match(4, "final", [0, 1], false),
  ],
};

/** Every way in which a match can end but by its games. */
export const TROUBLED_CONTEST: Contest = {
  ...CONTEST,
  state: "stopped",
  round: 3,
  byes: [{ round: 3, player: 2 }],
  standings: [standing(0, 2, 0), standing(1, 1, 1), { ...standing(2, 0, 1), byes: 1, absent: true }, standing(3, 0, 2)],
  matches: [
    { ...match(1, "winners", [0, 3]), wins: [0, 1], decision: "walkover" },
    { ...match(1, "winners", [1, 2]), wins: [3, 1], decision: "tie_break" },
    { ...match(2, "winners", [0, 1]), wins: [3, 3], decision: "seed" },
    { ...match(2, "losers", [2, 3]), wins: [0, 0], no_shows: 2, winner: null, decision: "no_show" },
    { ...match(3, "final", [0, 2]), wins: [1, 1], winner: null, decision: "stopped" },
  ],
};

export const LOBBY: Lobby = {
  id: "lobby",
  code: "kitten sky lamp",
  invitation: null,
  watch_url: "http://localhost/watch/lobby",
  ruleset: "tictactoe",
  title: "",
  host: { id: "a", name: "guest-12", kind: "human" },
  settings: SETTINGS,
  locked: false,
  listed: false,
  waiting: false,
  strangers: false,
  host_deleted: false,
  finished: false,
  players: MEMBERS,
  banned: [],
  departures: [],
  games: [],
  contest: CONTEST,
};

export const ANALYSIS: Analysis = {
  unit: "chances",
  outlooks: [0.5, 0.5, 1].map((chances) => ({ values: [chances, 1 - chances], exact: true, best: "1,1" })),
  decisions: [
    { ply: 0, seat: 0, played: "0,0", best: "1,1", loss: 0, grade: "best" },
    { ply: 1, seat: 1, played: "1,0", best: "1,1", loss: 0.5, grade: "blunder" },
  ],
  splits: [],
};
