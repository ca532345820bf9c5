// The contract, as one account reaches it through one wallet.
import type { Address } from "viem";
import type { Contract } from "./chain/Contract";
import { kindOf } from "./chain/failures";
import type { Terms } from "./games";
import { Bookmarks } from "./search/Bookmarks";
import { Journal } from "./search/Journal";
import { LogReader } from "./search/LogReader";

export interface Venue {
  contract: Contract;
  account: Address;
  terms: Terms;
  logs: LogReader;
  journal: Journal;
  bookmarks: Bookmarks;
}

export interface Funds {
  balance: bigint;
  credit: bigint;
  fees: bigint;
}

/** Reads what never changes. */
export async function openVenue(contract: Contract, account: Address): Promise<Venue> {
  const [terms, genesis] = await Promise.all([contract.terms(), genesisOf(contract)]);
  const name = [contract.chain.id, genesis, contract.address, account].join(".");
  const journal = new Journal(name, account);
  const bookmarks = new Bookmarks(name);
  return { contract, account, terms, logs: new LogReader(contract), journal, bookmarks };
}

export async function readFunds(contract: Contract, account: Address): Promise<Funds> {
  const [balance, credit, fees] = await Promise.all([
    contract.rpc.balance(account),
    contract.credit(account),
    contract.fees(),
  ]);
  return { balance, credit, fees };
}

/** A restarted local chain has the same id and addresses, but another first block. Some public nodes have dropped theirs. */
async function genesisOf({ rpc }: Contract): Promise<string> {
  try {
    return (await rpc.block(0))?.hash ?? "";
  } catch (cause) {
    if (kindOf(cause) === "throttled") throw cause;
    return "";
  }
}
