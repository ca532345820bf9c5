import { Notice } from "@ui/basics/Feedback";
import { FORFEITS } from "@ui/game/wording";
import type { Game } from "@wire";

/** What a bot printed or suffered, which its author needs to see. */
export function ForfeitNotes({ game }: { game: Game }) {
  return game.forfeits
    .filter((forfeit) => forfeit.detail)
    .map(({ seat, reason, detail }) => (
      <Notice key={seat} tone="warn">
        <bdi>{game.players[seat]?.name}</bdi> {FORFEITS[reason]}: <code className="verbatim">{detail}</code>
      </Notice>
    ));
}
