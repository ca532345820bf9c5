// Which play account a visitor starts as. Nothing on the server hands them out, so the chain shows which are taken.
import { useEffect, useState } from "react";
import type { Address } from "viem";
import { stored } from "../storage";
import type { Contract } from "./chain/Contract";
import { sleep, untilVisible } from "./chain/pacing";
import { isLive } from "./games";

const RECHECK_MS = 1000;

// A tab keeps its own, so that two tabs can play each other. A new tab starts as the browser's last.
const tabAccount = stored("parlor.stake.account", "sessionStorage");
const browserAccount = stored("parlor.stake.account");

async function usageOf(contract: Contract, account: Address) {
  const [nonce, game] = await Promise.all([contract.rpc.nonce(account), contract.game(account)]);
  return { account, nonce, isBusy: game !== null && isLive(game) };
}

async function leastUsed(contract: Contract, players: Address[]) {
  const usages = await Promise.all(players.map((account) => usageOf(contract, account)));
  return usages.sort((a, b) => Number(a.isBusy) - Number(b.isBusy) || a.nonce - b.nonce)[0];
}

/** Offers the least used account, and another whenever somebody else uses that one first. */
async function keepOffering(
  contract: Contract,
  players: Address[],
  offer: (account: Address) => void,
  signal: AbortSignal,
) {
  let offered: { account: Address; nonce: number } | undefined;
  while (!signal.aborted) {
    try {
      const isFree = offered && (await contract.rpc.nonce(offered.account)) === offered.nonce;
      if (!isFree) offered = await leastUsed(contract, players);
    } catch {
      // With any account the page goes on to say what is wrong with the chain.
    }
    const account = offered?.account ?? players[0];
    if (account && !signal.aborted) offer(account);
    await sleep(RECHECK_MS);
    await untilVisible();
  }
}

/** `contract` is null unless play money is in use. The account is the visitor's for good once it is chosen. */
export function usePlayAccount(contract: Contract | null, accounts: Address[]) {
  const [wanted, setWanted] = useState(() => tabAccount.get() ?? browserAccount.get());
  const [offered, setOffered] = useState<Address>();
  const chosen = accounts.find((account) => account === wanted);

  useEffect(() => {
    if (!contract || accounts.length === 0) return;
    if (chosen) return tabAccount.set(chosen);
    const stop = new AbortController();
    // The first account owns the contract.
    keepOffering(contract, accounts.slice(1), setOffered, stop.signal);
    return () => stop.abort();
  }, [contract, accounts, chosen]);

  const choose = (account: Address) => {
    browserAccount.set(account);
    setWanted(account);
  };
  return { account: chosen ?? offered, choose };
}
