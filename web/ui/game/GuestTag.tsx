import type { Player } from "@wire";
import { createContext, use } from "react";
import "./GuestTag.css";

/** Whether guests are told apart from accounts, as they are on a site with an administrator. */
export const GuestTagsContext = createContext(false);

/** Goes beside a name. It is nothing for anyone but a guest. */
export function GuestTag({ player }: { player: Pick<Player, "guest"> | undefined }) {
  const areTagged = use(GuestTagsContext);
  if (!areTagged || !player?.guest) return null;
  return (
    <span className="guest-tag" title="A guest has no account, and can take any name">
      guest
    </span>
  );
}

/** Gives "Ann (guest)", for a name in the middle of a sentence. */
export function useTaggedName() {
  const areTagged = use(GuestTagsContext);
  return ({ name, guest }: Pick<Player, "name" | "guest">) => (areTagged && guest ? `${name} (guest)` : name);
}
