import { Button } from "@ui/basics/Button";
import { Notice, Spinner } from "@ui/basics/Feedback";
import { bringIntoSight } from "@ui/bringIntoSight";
import type { Address } from "viem";
import { short } from "./games";
import type { Sender } from "./send/useSender";
import type { Connection } from "./useConnection";
import type { Trouble } from "./usePolling";

interface TroubleNoticeProps {
  connection: Connection;
  trouble: Trouble | null;
  refresh: () => unknown;
}

/** Why the wallet or the chain cannot be read. */
export function TroubleNotice({ connection, trouble, refresh }: TroubleNoticeProps) {
  const switchChain = <Button onClick={() => connection.switchChain().then(refresh)}>Switch chain</Button>;
  const checkNow = <Button onClick={refresh}>Check now</Button>;
  return (
    <>
      {trouble && (
        <Notice tone="warn" action={trouble.isWrongChain ? switchChain : checkNow}>
          <span className="verbatim">{trouble.isWrongChain ? trouble.text : `${trouble.text} Still trying.`}</span>
        </Notice>
      )}
      {connection.problem && <Notice tone="bad">{connection.problem}</Notice>}
    </>
  );
}

export function SenderNotice({ sender }: { sender: Sender }) {
  if (sender.busy) return <Spinner>Waiting for the transaction…</Spinner>;
  if (!sender.problem) return sender.hasEarlier && <Spinner>Waiting for your last transaction…</Spinner>;
  return (
    <div ref={bringIntoSight}>
      <Notice tone="bad">{sender.problem}</Notice>
    </div>
  );
}

export function CodeWarning({ contract }: { contract: Address }) {
  return (
    <Notice tone="bad">
      <strong>This is not Parlor’s contract.</strong> The code at {short(contract)} differs from ours. It may keep any
      ether that you send it, whatever this page says of stakes and prizes.
    </Notice>
  );
}
