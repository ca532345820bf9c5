// The contract's logs, as the events that begin and end games.
import { type Address, type Hash, isAddressEqual, parseEventLogs, type RpcLog } from "viem";
import { abi } from "../abi";
import { type StakedGame, unpack } from "../games";

/** Where an event stands in the chain. */
export interface Position {
  block: number;
  logIndex: number;
}

export interface Creation extends Position {
  kind: "creation";
  creator: Address;
  tx: Hash;
}

export interface Ending extends Position {
  kind: "ending";
  creator: Address;
  tx: Hash;
  game: StakedGame;
  /** Those whose payment was rejected and became a credit. Only a block's or a receipt's whole logs show it. */
  credited: Address[];
}

export type GameEvent = Creation | Ending;

export const byPosition = (a: Position, b: Position) => a.block - b.block || a.logIndex - b.logIndex;

/** A receipt also holds other contracts' logs, which could pose as ours. */
export function decodeLogs(logs: RpcLog[], contract: Address) {
  const ours = logs.filter((log) => !log.removed && isAddressEqual(log.address, contract));
  return parseEventLogs({ abi, logs: ours });
}

export type DecodedLog = ReturnType<typeof decodeLogs>[number];

/** Oldest first. */
export function gameEventsIn(logs: DecodedLog[]): GameEvent[] {
  const events: GameEvent[] = [];
  for (const [index, log] of logs.entries()) {
    const place = { block: Number(log.blockNumber), logIndex: Number(log.logIndex), tx: log.transactionHash };
    if (log.eventName === "GameCreated") events.push({ kind: "creation", creator: log.args.creator, ...place });
    if (log.eventName !== "GameEnded") continue;
    const game = unpack(log.args.creator, log.args.game);
    if (!game) continue;
    const following = logs.slice(index + 1).filter(({ transactionHash }) => transactionHash === place.tx);
    events.push({ kind: "ending", creator: game.creator, game, credited: creditedIn(game, following), ...place });
  }
  return events.sort(byPosition);
}

/** A player's first payment after an ending is the one for that game. */
function creditedIn(game: StakedGame, following: DecodedLog[]): Address[] {
  const payments = following.filter((log) => log.eventName === "Paid" || log.eventName === "Credited");
  const isCredited = (player: Address) => payments.find(({ args }) => args.player === player)?.eventName === "Credited";
  return [game.creator, game.opponent].filter((player) => player !== null).filter(isCredited);
}
