import { Notice } from "../basics/Feedback";

/** Where a game's script went wrong, which its author needs to see. */
export function FailureNotice({ failure }: { failure: string | null | undefined }) {
  if (!failure) return null;
  return (
    <Notice tone="warn">
      For the game's author: <code className="verbatim">{failure}</code>
    </Notice>
  );
}
