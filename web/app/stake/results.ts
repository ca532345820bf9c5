// What a finished game paid one of its players, in words.
import type { Address } from "viem";
import type { Ending } from "./chain/events";
import { ether, type StakedGame, seatOf, short, type Terms } from "./games";

function payoutOf(game: StakedGame, seat: number | null, terms: Terms): bigint {
  if (game.phase === "cancelled") return terms.stake;
  if (game.winner === null) return terms.refund;
  return game.winner === seat ? terms.prize : 0n;
}

/** "Won on time against 0x7099…79C8". */
export function resultInWords(game: StakedGame, account: Address): string {
  const seat = seatOf(game, account);
  if (!game.opponent) return "Cancelled";
  const other = short(seat === 0 ? game.opponent : game.creator);
  if (game.winner === null) return `Drew with ${other}`;
  return `${game.winner === seat ? "Won" : "Lost"}${game.onTime ? " on time" : ""} against ${other}`;
}

export function payoutInWords({ game, credited }: Ending, account: Address, terms: Terms): string {
  const payout = payoutOf(game, seatOf(game, account), terms);
  if (payout === 0n) return `You lost your stake of ${ether(terms.stake)}.`;
  if (credited.includes(account)) return `${ether(payout)} was credited to you, as your account would not take it.`;
  return `${ether(payout)} was sent to you.`;
}
