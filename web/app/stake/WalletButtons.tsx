import { Button } from "@ui/basics/Button";
import { PLAY_MONEY, type Wallet } from "./wallets";

export function WalletButtons({ wallets, onConnect }: { wallets: Wallet[]; onConnect: (wallet: Wallet) => void }) {
  if (wallets.length === 0) return null;
  return (
    <div className="row">
      {wallets.map((wallet) => (
        <Button key={wallet.id} onClick={() => onConnect(wallet)}>
          {wallet === PLAY_MONEY ? "Use a play account" : `Connect ${wallet.name}`}
        </Button>
      ))}
    </div>
  );
}
