import { Badge } from "@ui/basics/Badge";
import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Select, TextField } from "@ui/basics/Field";
import { useState } from "react";
import { type Address, isAddress } from "viem";
import { ether, short } from "./games";
import type { Sender } from "./send/useSender";
import type { Connection } from "./useConnection";
import type { Funds, Venue } from "./venue";
import { WalletButtons } from "./WalletButtons";
import { PLAY_MONEY } from "./wallets";

/** A balance is shown to four decimals. */
const SHOWN_WEI = 10n ** 14n;

interface AccountCardProps {
  connection: Connection;
  venue: Venue;
  funds: Funds;
  sender: Sender;
}

export function AccountCard({ connection, venue, funds, sender }: AccountCardProps) {
  const { account, terms } = venue;
  const { chain } = venue.contract;
  const { balance, credit, fees } = funds;
  const choices = connection.accounts.map((value, index) => ({
    value,
    label: `${index === 0 ? "The owner" : `Player ${index}`} (${short(value)})`,
  }));
  const others = connection.wallets.filter(({ id }) => id !== connection.wallet?.id);
  return (
    <Card title="Your account" aside={<Badge>{chain.local ? "Play money" : `Chain ${chain.id}`}</Badge>}>
      {connection.wallet === PLAY_MONEY && (
        <Select
          label="Play account"
          hint="Choose another, here or in a second tab, to take the other side."
          value={account}
          choices={choices}
          onChange={connection.choose}
        />
      )}
      <p>
        {short(account)} has <strong>{ether(balance - (balance % SHOWN_WEI))}</strong>.
      </p>
      {credit > 0n && (
        <Withdrawal
          account={account}
          sender={sender}
          functionName="withdraw"
          what={`your credit of ${ether(credit)}`}
        />
      )}
      {fees > 0n && account === terms.owner && (
        <Withdrawal account={account} sender={sender} functionName="withdrawFees" what={`${ether(fees)} of fees`} />
      )}
      <WalletButtons wallets={others} onConnect={connection.connect} />
    </Card>
  );
}

interface WithdrawalProps {
  account: Address;
  sender: Sender;
  functionName: "withdraw" | "withdrawFees";
  what: string;
}

function Withdrawal({ account, sender, functionName, what }: WithdrawalProps) {
  const [typed, setTyped] = useState<string>(account);
  const to = typed.trim();
  return (
    <TextField
      label={`Send ${what} to`}
      value={typed}
      onChange={setTyped}
      spellCheck={false}
      error={isAddress(to) ? null : "That is no address, or it has a typing mistake."}
      action={
        <Button
          variant="primary"
          disabled={sender.busy || !isAddress(to)}
          onClick={() => isAddress(to) && sender.send({ functionName, args: [to] })}
        >
          Withdraw
        </Button>
      }
    />
  );
}
