import { Badge } from "@ui/basics/Badge";
import { Link } from "@ui/basics/Link";
import { Table } from "@ui/basics/Table";
import { RemarkKey } from "@ui/game/RemarkKey";
import { REMARKS } from "@ui/game/remarks";
import { gameName, resultInBrief } from "@ui/game/wording";
import { capitalised } from "@ui/text";
import type { GameSummary, Match } from "@wire";
import { useEffect, useRef } from "react";
import { Loaded } from "../shell/Loaded";
import { reads } from "../store/reads";

const REFRESH_MS = 2000;

/** Every game of a match, each leading to its replay. Those past the number of `games` are its tie-break. */
export function MatchGames({ match, games }: { match: Match; games: number }) {
  const playing = match.state === "playing";
  const read = reads.useMatchQuery(match.id, { pollingInterval: playing ? REFRESH_MS : 0 });
  const wasPlaying = useRef(playing);
  useEffect(() => {
    if (wasPlaying.current && !playing) read.refetch();
    wasPlaying.current = playing;
  }, [playing, read.refetch]);

  const row = ({ id, number, players, result, remark }: GameSummary) => {
    const names = players.map((player) => player.name);
    const brief = result ? resultInBrief({ result, names, remark }) : "In play";
    const label = remark && REMARKS[remark].label;
    return (
      <tr key={id}>
        <th scope="row">
          <Link href={`/${result ? "replay" : "game"}/${id}`}>{capitalised(gameName(number, games))}</Link>
        </th>
        <td>
          {brief} {label && label !== brief && <Badge>{label}</Badge>}
        </td>
      </tr>
    );
  };
  return (
    <Loaded what="games" read={read}>
      {(detail) => (
        <div className="short-list stack tight">
          {detail.games.length > 0 && (
            <Table label="The games of the match">
              <tbody>{detail.games.map(row)}</tbody>
            </Table>
          )}
          <RemarkKey remarks={detail.games.flatMap((game) => game.remark ?? [])} />
        </div>
      )}
    </Loaded>
  );
}
