import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState, Notice, Spinner } from "@ui/basics/Feedback";
import type { StakeChain, StakeInfo } from "@wire";
import { useTitle } from "../hooks/usePage";
import { Loaded } from "../shell/Loaded";
import { reads } from "../store/reads";
import { Connected } from "./Connected";
import { Page } from "./Page";
import { useConnection } from "./useConnection";
import { WalletButtons } from "./WalletButtons";

export default function StakePage() {
  useTitle("Play for ether");
  return (
    <Loaded<StakeInfo> page what="chain" read={reads.useStakeQuery()}>
      {({ chain }) => (chain ? <OnChain chain={chain} /> : <NoChain />)}
    </Loaded>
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
  const { contract, account, wallet, wallets, problem } = connection;
  if (contract && account) {
    return <Connected key={`${wallet?.id} ${account}`} connection={connection} contract={contract} account={account} />;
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
