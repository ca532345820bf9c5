import { Card } from "@ui/basics/Card";
import type { Lobby } from "@wire";
import { CloseButton } from "./CloseButton";
import { isLive } from "./contest";
import { barToSteering } from "./steering";

/** All that the host of a quick match can do. */
export function StrangersCard({ lobby }: { lobby: Lobby }) {
  const { contest } = lobby;
  return (
    <Card title="Quick match">
      <p className="muted">{barToSteering(lobby)}</p>
      {contest && !isLive(contest) && (
        <div className="row">
          <CloseButton lobby={lobby} />
        </div>
      )}
    </Card>
  );
}
