import { useState } from "react";

/**
 * Whether the viewer's offer has been turned down, which the server shows only by dropping it.
 * Call `withdraw` when they take it back themselves.
 */
export function useRefusal(isStanding: boolean) {
  const [stood, setStood] = useState(isStanding);
  const [isWithdrawn, setWithdrawn] = useState(false);
  if (isStanding && !stood) setStood(true);
  if (!isStanding && isWithdrawn) {
    setStood(false);
    setWithdrawn(false);
  }
  return { isRefused: stood && !isStanding && !isWithdrawn, withdraw: () => setWithdrawn(true) };
}
