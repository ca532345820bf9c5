import { Card } from "@ui/basics/Card";
import type { Lobby } from "@wire";
import { CloseButton } from "./CloseButton";
import { isLive } from "./contest";
import { RematchButtons } from "./RematchButtons";
import { barToSteering } from "./steering";

/** All that the host of a quick match can do. */
export function StrangersCard({ lobby }: { lobby: Lobby }) {
  const { contest } = lobby;
  return (
    <Card title="Quick match">
      <p className="muted">{barToSteering(lobby)}</p>
      {contest && !isLive(contest) && (
        <RematchButtons lobby={lobby} contest={contest}>
          <CloseButton lobby={lobby} />
        </RematchButtons>
      )}
    </Card>
  );
}
