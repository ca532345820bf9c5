import type { StakeChain } from "@wire";
import { useEffect, useMemo, useState } from "react";
import { type Address, getAddress, toHex } from "viem";
import { stored } from "../storage";
import { Contract } from "./chain/Contract";
import { Rpc } from "./chain/Rpc";
import { explain, explainWallet } from "./explain";
import { usePlayAccount } from "./usePlayAccount";
import { PLAY_MONEY, useWallets, type Wallet } from "./wallets";

// Kept for each tab, so that two tabs can play each other.
const storedWallet = stored("parlor.stake.wallet", "sessionStorage");

const NO_ACCOUNTS: Address[] = [];
const WALLET_EVENTS = ["accountsChanged", "chainChanged"] as const;

export type Connection = ReturnType<typeof useConnection>;

/** Which wallet and account the visitor plays with. On a local chain it starts with a play account. */
export function useConnection(chain: StakeChain) {
  const wallets = [...(chain.local ? [PLAY_MONEY] : []), ...useWallets()];
  const [walletId, setWalletId] = useState(() => storedWallet.get() ?? PLAY_MONEY.id);
  const [known, setKnown] = useState<{ provider: unknown; accounts: Address[] } | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const wallet = wallets.find(({ id }) => id === walletId);
  const provider = wallet?.provider;

  useEffect(() => {
    if (!provider) return;
    let current = true;
    const look = () =>
      accountsOf(provider, "eth_accounts").then(
        (accounts) => current && setKnown({ provider, accounts }),
        (cause) => current && setProblem(explain(cause)),
      );
    // The visitor has acted in the wallet, so what it last refused is no longer news.
    const onChange = () => {
      setProblem(null);
      look();
    };
    look();
    for (const event of WALLET_EVENTS) provider.on?.(event, onChange);
    return () => {
      current = false;
      for (const event of WALLET_EVENTS) provider.removeListener?.(event, onChange);
    };
  }, [provider]);

  const accounts = provider && known?.provider === provider ? known.accounts : NO_ACCOUNTS;
  const contract = useMemo(() => (provider ? new Contract(new Rpc(provider), chain) : null), [chain, provider]);
  const isPlayMoney = wallet === PLAY_MONEY;
  const play = usePlayAccount(isPlayMoney ? contract : null, accounts);
  // A real wallet puts its chosen account first.
  const account = isPlayMoney ? play.account : accounts[0];

  const attempt = (action: () => Promise<unknown>) => {
    setProblem(null);
    return action().catch((cause) => setProblem(explainWallet(cause)));
  };
  return {
    wallets,
    wallet,
    accounts,
    contract,
    account,
    problem,
    isLooking: !!provider && (known?.provider !== provider || isPlayMoney) && !problem,
    connect: ({ id, provider }: Wallet) =>
      attempt(async () => {
        const method = id === PLAY_MONEY.id ? "eth_accounts" : "eth_requestAccounts";
        setKnown({ provider, accounts: await accountsOf(provider, method) });
        storedWallet.set(id);
        setWalletId(id);
      }),
    choose: play.choose,
    /** A play account that was only on offer becomes the visitor's own. */
    keepAccount: () => isPlayMoney && account && play.choose(account),
    switchChain: () =>
      attempt(async () =>
        provider?.request({ method: "wallet_switchEthereumChain", params: [{ chainId: toHex(chain.id) }] }),
      ),
  };
}

async function accountsOf(provider: Wallet["provider"], method: string): Promise<Address[]> {
  return ((await provider.request({ method })) as string[]).map((address) => getAddress(address));
}
