import { decodeErrorResult } from "viem";
import { Refusal } from "../net/http";
import { abi } from "./abi";
import { cluesIn, type FailureKind, kindOf, PlainError, revertDataOf } from "./chain/failures";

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

const NO_ANSWER = "Your wallet could not get an answer from the chain.";

const FAILURES: Record<FailureKind, string> = {
  declined: "You declined in your wallet, so nothing was sent.",
  reverted: "The contract refused that, and gave no reason.",
  tooPoor: "You have too little ether for this and its gas.",
  throttled: "Your wallet’s node is limiting requests for now.",
  tooWide: NO_ANSWER,
  pruned: "Your wallet’s node no longer keeps that part of the chain.",
  unknown: NO_ANSWER,
};

function explainRevert(cause: unknown): string | undefined {
  const data = revertDataOf(cause);
  if (!data) return undefined;
  try {
    return REVERTS[decodeErrorResult({ abi, data }).errorName];
  } catch {
    return undefined;
  }
}

/** By the codes that wallets give when asked to connect or to switch chain. */
const WALLET_REFUSALS = new Map<unknown, string>([
  [-32002, "Your wallet is already asking you. Open it, and answer there."],
  [4902, "Your wallet does not know that chain. Add it in the wallet’s settings, and try again."],
]);

/** As `explain`, for a request that the wallet answers itself. From a node, the same codes mean other things. */
export function explainWallet(cause: unknown): string {
  const refusal = cluesIn(cause).map((clue) => WALLET_REFUSALS.get(clue));
  return refusal.find(Boolean) ?? explain(cause);
}

/** A failure of the wallet, the chain or the contract, in a sentence of our own. */
export function explain(cause: unknown): string {
  if (cause instanceof PlainError || cause instanceof Refusal) return cause.message;
  return explainRevert(cause) ?? FAILURES[kindOf(cause)];
}
