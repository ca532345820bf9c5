// Staked games, as the page holds them.
import type { MarkName } from "@ui/boards/Mark";
import { count } from "@ui/text";
import { type Address, formatEther, zeroAddress } from "viem";

export interface Terms {
  owner: Address;
  stake: bigint;
  /** What a winner is sent, and what a draw returns to each. */
  prize: bigint;
  refund: bigint;
  moveSeconds: number;
  /** As the contract tells it, which on some chains is not by their own numbers. */
  firstBlock: number;
  /** Whether the contract's code is exactly ours. If not, none of these terms binds it. */
  isOurCode: boolean;
}

export interface StakedGame {
  creator: Address;
  opponent: Address | null;
  /** By seat; the creator has seat 0. */
  marks: readonly MarkName[];
  phase: "open" | "playing" | "over" | "cancelled";
  /** The cells played, 0 to 8, in order. */
  cells: number[];
  turn: number | null;
  /** The last second, in the chain's time, in which the move counts. */
  deadline: number;
  winner: number | null;
  onTime: boolean;
}

/** In the order of the contract's `State`. */
const STATES = [
  null,
  { phase: "open" },
  { phase: "playing" },
  { phase: "over", winner: 0 },
  { phase: "over", winner: 1 },
  { phase: "over" },
  { phase: "over", winner: 0, onTime: true },
  { phase: "over", winner: 1, onTime: true },
  { phase: "cancelled" },
] as const;

const marksOf = (creatorIsX: boolean): MarkName[] => (creatorIsX ? ["X", "O"] : ["O", "X"]);

/** The contract's `Game`. */
interface PackedGame {
  opponent: Address;
  deadline: number;
  moves: number;
  state: number;
  creatorIsX: boolean;
}

export function unpack(creator: Address, packed: PackedGame): StakedGame | null {
  const { opponent, deadline, moves, creatorIsX } = packed;
  const state = STATES[packed.state];
  if (!state) return null;
  // Each move is a hexadecimal digit, its cell plus one, and the first is the lowest.
  const cells = moves ? [...moves.toString(16)].reverse().map((digit) => Number(digit) - 1) : [];
  return {
    creator,
    opponent: opponent === zeroAddress ? null : opponent,
    marks: marksOf(creatorIsX),
    cells,
    turn: state.phase === "playing" ? cells.length % 2 : null,
    deadline,
    winner: null,
    onTime: false,
    ...state,
  };
}

export const isLive = ({ phase }: StakedGame) => phase === "open" || phase === "playing";

/** How many stakes the contract holds for a live game. */
export const stakesIn = ({ opponent }: StakedGame) => (opponent ? 2n : 1n);

export function seatOf({ creator, opponent }: StakedGame, account: Address): number | null {
  if (account === creator) return 0;
  return account === opponent ? 1 : null;
}

export const ether = (wei: bigint) => `${formatEther(wei)} ether`;

export const short = (address: Address) => `${address.slice(0, 6)}…${address.slice(-4)}`;

const UNITS = [
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
] as const;

/** A deadline that costs money is never rounded. */
function exactly(seconds: number): string {
  const [size, unit] = UNITS.find(([size]) => seconds % size === 0) ?? [1, "second"];
  return count(seconds / size, unit);
}

export const termsInWords = ({ prize, refund, moveSeconds }: Terms) =>
  `A win pays ${ether(prize)}, and a draw returns ${ether(refund)}. Taking over ${exactly(moveSeconds)} for a move loses.`;
