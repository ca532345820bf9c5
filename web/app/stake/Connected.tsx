import { Spinner } from "@ui/basics/Feedback";
import { useMemo } from "react";
import { useLocation } from "react-router";
import type { Address } from "viem";
import type { Contract } from "./chain/Contract";
import { paceOf } from "./chain/pacing";
import { Hall } from "./Hall";
import { LinkedGame, NoSuchGame, visitOf } from "./LinkedGame";
import { parseLink, queryOf } from "./links";
import { TroubleNotice } from "./Notices";
import { Page } from "./Page";
import type { Connection } from "./useConnection";
import { type Source, usePolling } from "./usePolling";
import { type Funds, openVenue, readFunds, type Venue } from "./venue";
import { WalletButtons } from "./WalletButtons";

function accountSource(contract: Contract, account: Address): Source<{ venue: Venue; funds: Funds }> {
  let venue: Venue | undefined;
  return {
    async poll(show) {
      await contract.checkChain();
      venue ??= await openVenue(contract, account);
      show({ venue, funds: await readFunds(contract, account) });
    },
    pace: () => paceOf("account", contract.chain.id, venue?.terms.moveSeconds ?? null),
  };
}

interface ConnectedProps {
  connection: Connection;
  contract: Contract;
  account: Address;
}

/** Reads the terms and the account's funds, and then shows the list of games or the one in the link. */
export function Connected({ connection, contract, account }: ConnectedProps) {
  const source = useMemo(() => accountSource(contract, account), [contract, account]);
  const polling = usePolling(source);
  const location = useLocation();

  if (!polling.view) {
    const others = connection.wallets.filter(({ id }) => id !== connection.wallet?.id);
    return (
      <Page>
        <TroubleNotice connection={connection} trouble={polling.trouble} refresh={polling.refresh} />
        {polling.trouble ? (
          <WalletButtons wallets={others} onConnect={connection.connect} />
        ) : (
          <Spinner>Reading the chain…</Spinner>
        )}
      </Page>
    );
  }

  const session = { ...polling.view, connection, trouble: polling.trouble, refreshFunds: polling.refresh };
  const query = queryOf(location.search);
  if (!query.has("game")) return <Hall session={session} />;
  const link = parseLink(query);
  if (link) return <LinkedGame key={visitOf(location)} session={session} link={link} />;
  return (
    <Page>
      <NoSuchGame />
    </Page>
  );
}
