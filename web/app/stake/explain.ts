import { BaseError, ContractFunctionRevertedError } from "viem";
import type { abi } from "./abi";

type ErrorName = Extract<(typeof abi)[number], { type: "error" }>["name"];

const REVERTS: Record<ErrorName, string> = {
  InvalidTerms: "Those terms are not allowed.",
  WrongAmount: "The amount sent is not the stake.",
  InvalidMark: "The mark must be X or O.",
  GameStillLive: "Your last game is still live. Finish or cancel it first.",
  NoSuchGame: "That address has created no game.",
  OwnGame: "You cannot join your own game.",
  GameNotStarted: "Nobody has joined that game yet.",
  GameAlreadyStarted: "That game has already started.",
  GameOver: "That game is over.",
  NotAPlayer: "You are not a player in that game.",
  NotYourTurn: "It is not your turn.",
  InvalidCell: "There is no such square.",
  CellTaken: "That square is taken.",
  TimeIsUp: "Your time for this move has run out.",
  TimeIsNotUp: "The player to move still has time.",
  NotOwner: "Only the contract's owner can withdraw its fees.",
  NothingToWithdraw: "There is nothing to withdraw.",
  ZeroAddress: "Ether sent to the zero address would be lost.",
  PaymentRejected: "That address rejects ether. Withdraw to another.",
};

/** EIP-1193's code for a request that the user turned down. */
const DECLINED = 4001;

const isDeclined = (cause: unknown) => (cause as { code?: unknown } | null)?.code === DECLINED;

/** A failure of the wallet, the chain or the contract, in a sentence. */
export function explain(cause: unknown): string {
  if (isDeclined(cause) || (cause instanceof BaseError && cause.walk(isDeclined))) {
    return "You declined in your wallet, so nothing was sent.";
  }
  if (!(cause instanceof BaseError)) {
    return (cause as { message?: string } | null)?.message || "The wallet gave no answer. Try again.";
  }
  const revert = cause.walk((inner) => inner instanceof ContractFunctionRevertedError);
  const name = revert instanceof ContractFunctionRevertedError && revert.data?.errorName;
  return (name && REVERTS[name as ErrorName]) || cause.details || cause.shortMessage;
}
