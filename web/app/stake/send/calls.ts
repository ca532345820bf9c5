// What the page can ask of the contract, and how to recognise that it was done.
import { type Address, isAddressEqual } from "viem";
import type { DecodedLog } from "../chain/events";
import { unpack } from "../games";

export type Call =
  | { functionName: "createGame"; args: [mark: string]; value: bigint }
  | { functionName: "joinGame"; args: [creator: Address]; value: bigint }
  | { functionName: "play"; args: [creator: Address, cell: number] }
  | { functionName: "claimWin"; args: [creator: Address] }
  | { functionName: "withdraw" | "withdrawFees"; args: [to: Address] }
  | { functionName: "cancelGame" };

export const paymentOf = (call: Call) => ("value" in call ? call.value : 0n);

/** Whether a log is what `call` leaves when `account` makes it, under whichever hash. */
export function isEffectOf(call: Call, account: Address, { eventName, args }: DecodedLog): boolean {
  switch (call.functionName) {
    case "createGame":
      return eventName === "GameCreated" && args.creator === account;
    case "joinGame":
      return eventName === "GameJoined" && args.creator === call.args[0] && args.opponent === account;
    case "play": {
      const [creator, cell] = call.args;
      return eventName === "MovePlayed" && args.creator === creator && args.player === account && args.cell === cell;
    }
    case "claimWin":
      return eventName === "GameEnded" && args.creator === call.args[0] && !!unpack(args.creator, args.game)?.onTime;
    case "cancelGame":
      return eventName === "GameEnded" && args.creator === account && unpack(account, args.game)?.phase === "cancelled";
    case "withdraw":
      return eventName === "Withdrawn" && args.player === account && isAddressEqual(args.to, call.args[0]);
    case "withdrawFees":
      return eventName === "FeesWithdrawn" && isAddressEqual(args.to, call.args[0]);
  }
}
