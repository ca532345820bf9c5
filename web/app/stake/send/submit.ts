// Checks a call, and has the wallet send it once.
import { encodeFunctionData, type Hash, type Hex, toHex } from "viem";
import { abi } from "../abi";
import { isOurCode } from "../chain/code";
import { kindOf, PlainError } from "../chain/failures";
import { isDevelopment } from "../chain/networks";
import { ether } from "../games";
import type { Venue } from "../venue";
import { type Call, paymentOf } from "./calls";

/** The cost depends on the block's time and on whether the fees were just emptied. Unused gas is not charged. */
const SPARE_GAS = 25_000n;

export interface Submission {
  call: Call;
  nonce: number;
  /** The last block before it was sent. */
  block: number;
  /** Null when the wallet's answer was lost, and the transaction may or may not be on its way. */
  hash: Hash | null;
}

export class EarlierUnconfirmed extends PlainError {}

/** Throws only when it is certain that nothing was sent. */
export async function submit(venue: Venue, call: Call): Promise<Submission> {
  const { contract, account } = venue;
  const { rpc, chain } = contract;
  const value = paymentOf(call);
  await contract.checkChain();
  if (value > 0n) await checkCode(venue);

  const block = (await rpc.head()).number;
  const nonce = await rpc.nonce(account, block);
  if ((await rpc.nonce(account, "pending")) > nonce) {
    throw new EarlierUnconfirmed("Your last transaction is still unconfirmed, so nothing was sent. Wait for it first.");
  }
  const balance = await rpc.balance(account);
  if (balance <= value) {
    throw new PlainError(`Too little ether: you have ${ether(balance)}, and this needs ${ether(value)} plus gas.`);
  }

  const data = encodeFunctionData({ abi, ...call } as never);
  const draft = { from: account, to: contract.address, data, value: toHex(value) };
  // An idle local chain's latest block is too old to judge a deadline by.
  await rpc.read("eth_call", draft, isDevelopment(chain.id) ? "pending" : "latest");
  const gas = BigInt(await rpc.read<Hex>("eth_estimateGas", draft)) + SPARE_GAS;

  // Of two transactions with one nonce only one can count, even if they come from two tabs.
  const transaction = { ...draft, gas: toHex(gas), nonce: toHex(nonce), chainId: toHex(chain.id) };
  try {
    return { call, nonce, block, hash: await rpc.askOnce<Hash>("eth_sendTransaction", transaction) };
  } catch (cause) {
    const kind = kindOf(cause);
    if (kind === "declined" || kind === "reverted" || kind === "tooPoor") throw cause;
    return { call, nonce, block, hash: null };
  }
}

/** Code that was known to differ has been warned of. This catches code that has changed since. */
async function checkCode({ contract, terms }: Venue) {
  if (!terms.isOurCode || isOurCode(await contract.rpc.code(contract.address), terms)) return;
  throw new PlainError("The contract’s code is no longer Parlor’s, so nothing was sent. Reload the page.");
}
