import type { ReactNode } from "react";
import { AccountCard } from "./AccountCard";
import { CodeWarning, SenderNotice, TroubleNotice } from "./Notices";
import { type Sender, useSender } from "./send/useSender";
import type { Connection } from "./useConnection";
import { type Source, type Trouble, usePolling } from "./usePolling";
import type { Funds, Venue } from "./venue";

/** What lasts from one screen to the next, for one account. */
export interface Session {
  connection: Connection;
  venue: Venue;
  funds: Funds;
  trouble: Trouble | null;
  refreshFunds: () => Promise<void>;
}

interface Screen<View> {
  view: View | null;
  refresh: () => Promise<void>;
  sender: Sender;
  notices: ReactNode;
  accountCard: ReactNode;
}

/** What the list and a game have in common: polling, sending, and the notices of both. */
export function useScreen<View>(session: Session, source: Source<View>): Screen<View> {
  const { connection, venue, funds } = session;
  const { contract, terms } = venue;
  const { view, trouble, refresh } = usePolling(source);
  const refreshAll = () => Promise.all([refresh(), session.refreshFunds()]);
  const sender = useSender(venue, { onSend: connection.keepAccount, refresh: refreshAll });

  const notices = (
    <>
      {!terms.isOurCode && <CodeWarning contract={contract.address} />}
      <TroubleNotice connection={connection} trouble={trouble ?? session.trouble} refresh={refreshAll} />
      <SenderNotice sender={sender} />
    </>
  );
  const accountCard = <AccountCard connection={connection} venue={venue} funds={funds} sender={sender} />;
  return { view, refresh, sender, notices, accountCard };
}
