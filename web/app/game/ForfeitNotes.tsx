import { Notice } from "@ui/basics/Feedback";
import { forfeitText } from "@ui/game/wording";
import type { Game } from "@wire";

/** What a bot printed or suffered, which its author needs to see. */
export function ForfeitNotes({ game }: { game: Game }) {
  return game.forfeits
    .filter((forfeit) => forfeit.detail)
    .map(({ seat, reason, leaving, detail }) => (
      <Notice key={seat} tone="warn">
        <bdi>{game.players[seat]?.name}</bdi> {forfeitText({ reason, leaving })}:{" "}
        <code className="verbatim">{detail}</code>
      </Notice>
    ));
}
