import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { Checkbox } from "@ui/basics/Field";
import { useState } from "react";
import { ether, termsInWords } from "./games";
import type { Sender } from "./send/useSender";
import type { Venue } from "./venue";
import "./StakeButton.css";

interface StakeButtonProps {
  venue: Venue;
  sender: Sender;
  verb: string;
  onConfirm: () => void;
}

/** Pays the stake, after showing the chain and the amount. */
export function StakeButton({ venue: { contract, terms }, sender, verb, onConfirm }: StakeButtonProps) {
  const [acceptsRisk, setAcceptsRisk] = useState(false);
  const where = contract.chain.local
    ? "This is play money, on a local chain."
    : `It goes to the contract ${contract.address} on chain ${contract.chain.id}, and you also pay gas.`;
  const promise = terms.isOurCode ? termsInWords(terms) : "That contract is not Parlor’s, and may never pay you back.";
  return (
    <div className="row stake-button">
      {!terms.isOurCode && (
        <Checkbox
          label="I trust this contract, although it is not Parlor’s"
          checked={acceptsRisk}
          onChange={setAcceptsRisk}
        />
      )}
      <ConfirmButton
        variant="primary"
        disabled={sender.busy || !(terms.isOurCode || acceptsRisk)}
        question={`Stake ${ether(terms.stake)}?`}
        consequence={`${where} ${promise}`}
        onConfirm={onConfirm}
      >
        {`${verb} for ${ether(terms.stake)}`}
      </ConfirmButton>
    </div>
  );
}
