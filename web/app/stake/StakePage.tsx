import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState, Notice, Spinner } from "@ui/basics/Feedback";
import { PageHeading } from "@ui/basics/PageHeading";
import type { StakeChain, StakeInfo } from "@wire";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { type Address, getAddress, isAddress } from "viem";
import { useTitle } from "../hooks/usePage";
import { Loaded } from "../shell/Loaded";
import { reads } from "../store/reads";
import { AccountCard } from "./AccountCard";
import { Hall } from "./Hall";
import { StakedTable } from "./StakedTable";
import { type Connection, useConnection } from "./useConnection";
import { useVenue } from "./useVenue";
import type { Venue } from "./Venue";
import { WalletButtons } from "./WalletButtons";

export default function StakePage() {
  useTitle("Play for ether");
  return (
    <Loaded<StakeInfo> page what="chain" read={reads.useStakeQuery()}>
      {({ chain }) => (chain ? <OnChain chain={chain} /> : <NoChain />)}
    </Loaded>
  );
}

function Page({ children }: { children: ReactNode }) {
  return (
    <div className="stack">
      <PageHeading title="Tic-tac-toe for ether">
        A contract holds both stakes and judges the game. It is unaudited: stake only what you can lose.
      </PageHeading>
      {children}
    </div>
  );
}

function NoChain() {
  const home = (
    <LinkButton href="/" variant="primary">
      Back to the games
    </LinkButton>
  );
  return (
    <EmptyState page title="This server has no games for ether" action={home}>
      Whoever runs it has not set them up. Every other game is free to play.
    </EmptyState>
  );
}

function OnChain({ chain }: { chain: StakeChain }) {
  const connection = useConnection(chain);
  const named = useSearchParams()[0].get("game");
  const creator = named && isAddress(named) ? getAddress(named) : null;
  const { venue, wallet, wallets, problem } = connection;
  if (venue) {
    const key = `${wallet?.id} ${venue.account} ${creator}`;
    return (
      <Connected key={key} connection={connection} venue={venue} creator={creator} isMisnamed={!!named && !creator} />
    );
  }
  return (
    <Page>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {connection.isLooking ? (
        <Spinner>Looking for your account…</Spinner>
      ) : (
        <Card title="Connect a wallet">
          <p>
            {wallets.length > 0
              ? `The games are on chain ${chain.id}. Your wallet asks before every payment, and this server never sees your key.`
              : `This browser has no Ethereum wallet. Install one and reload, or use “parlor stake” on chain ${chain.id}.`}
          </p>
          <WalletButtons wallets={wallets} onConnect={connection.connect} />
        </Card>
      )}
    </Page>
  );
}

interface ConnectedProps {
  connection: Connection;
  venue: Venue;
  creator: Address | null;
  isMisnamed: boolean;
}

function Connected({ connection, venue, creator, isMisnamed }: ConnectedProps) {
  const { snapshot, trouble, refusal, acting } = useVenue(venue, creator);
  const failure = refusal ?? connection.problem;
  const notices = (
    <>
      {trouble && (
        <Notice
          tone="warn"
          action={trouble.isWrongChain && <Button onClick={connection.switchChain}>Switch chain</Button>}
        >
          {trouble.text} {!trouble.isWrongChain && "Still trying."}
        </Notice>
      )}
      {failure && <Notice tone="bad">{failure}</Notice>}
      {acting.busy && <Spinner>Waiting for the transaction…</Spinner>}
    </>
  );
  if (!snapshot) {
    const others = connection.wallets.filter(({ id }) => id !== connection.wallet?.id);
    return (
      <Page>
        {notices}
        {trouble ? (
          <WalletButtons wallets={others} onConnect={connection.connect} />
        ) : (
          <Spinner>Reading the chain…</Spinner>
        )}
      </Page>
    );
  }
  const shared = { venue, snapshot, acting };
  const account = <AccountCard {...shared} connection={connection} />;
  if (snapshot.game) {
    return (
      <StakedTable {...shared} game={snapshot.game} notices={notices}>
        {account}
      </StakedTable>
    );
  }
  return (
    <Page>
      {notices}
      {creator || isMisnamed ? (
        <EmptyState title="This link names no game" action={<LinkButton href="/stake">All games</LinkButton>} />
      ) : (
        <Hall {...shared}>{account}</Hall>
      )}
    </Page>
  );
}
