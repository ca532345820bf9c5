import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { ether, termsInWords } from "./games";
import type { Shared } from "./useVenue";
import "./StakeButton.css";

/** Pays the stake, after showing the chain and the amount. */
export function StakeButton({
  venue,
  snapshot: { terms },
  acting,
  verb,
  onConfirm,
}: Shared & { verb: string; onConfirm: () => void }) {
  const { id, local, contract } = venue.chain;
  const where = local
    ? "This is play money, on a local chain."
    : `It goes to the contract ${contract} on chain ${id}, and you also pay gas.`;
  return (
    <div className="row stake-button">
      <ConfirmButton
        variant="primary"
        disabled={acting.busy}
        question={`Stake ${ether(terms.stake)}?`}
        consequence={`${where} ${termsInWords(terms)}`}
        onConfirm={onConfirm}
      >
        {`${verb} for ${ether(terms.stake)}`}
      </ConfirmButton>
    </div>
  );
}
