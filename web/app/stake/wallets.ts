// Ways to reach the chain: the browser's wallets, and a local chain's play accounts.
import type { ChainAnswer } from "@wire";
import { useEffect, useState } from "react";
import { request } from "../net/http";

/** The part of EIP-1193 that the page uses. */
export interface Provider {
  request(call: { method: string; params?: unknown }): Promise<unknown>;
  on?(event: "accountsChanged" | "chainChanged", listener: () => void): void;
  removeListener?(event: "accountsChanged" | "chainChanged", listener: () => void): void;
}

export interface Wallet {
  id: string;
  name: string;
  provider: Provider;
}

/** Anvil holds these accounts' keys, and the server passes requests on to it. */
export const PLAY_MONEY: Wallet = {
  id: "play",
  name: "Play money",
  provider: {
    async request({ method, params }) {
      const { result, error } = await request<ChainAnswer>("POST", "stake/rpc", { method, params });
      if (error) throw error;
      return result;
    },
  },
};

/** The wallets that announce themselves (EIP-6963), or else the one at `window.ethereum`. */
export function useWallets(): Wallet[] {
  const [announced, setAnnounced] = useState<Wallet[]>([]);
  useEffect(() => {
    const hear = (event: Event) => {
      const { info, provider } = (event as CustomEvent).detail ?? {};
      if (!info || !provider) return;
      const wallet = { id: String(info.rdns), name: String(info.name), provider };
      setAnnounced((known) => (known.some(({ id }) => id === wallet.id) ? known : [...known, wallet]));
    };
    window.addEventListener("eip6963:announceProvider", hear);
    window.dispatchEvent(new Event("eip6963:requestProvider"));
    return () => window.removeEventListener("eip6963:announceProvider", hear);
  }, []);
  const provider = (window as { ethereum?: Provider }).ethereum;
  return announced.length > 0 || !provider ? announced : [{ id: "injected", name: "your wallet", provider }];
}
