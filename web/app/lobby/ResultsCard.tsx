import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { ContestList } from "@ui/lobby/ContestList";
import type { Contest } from "@wire";
import { API } from "../net/http";
import { Loaded } from "../shell/Loaded";
import { reads } from "../store/reads";
import { contestPath } from "./contest";

/** Every contest of a lobby, each leading to its own page. */
export function ResultsCard({ lobby, latest }: { lobby: string; latest: Contest }) {
  // Only the latest contest can change, and the socket tells of that.
  const stamp = `${latest.number} ${latest.state} ${latest.ended_at}`;
  const read = reads.useContestsInfiniteQuery({ lobby, stamp });
  return (
    <Card
      title="Results"
      aside={
        <LinkButton small icon="download" download="games.jsonl" href={`${API}/lobbies/${lobby}/records`}>
          All records
        </LinkButton>
      }
    >
      <Loaded what="results" read={read}>
        {({ pages }) => (
          <ContestList
            contests={pages.flatMap((page) => page.contests)}
            hrefOf={(number) => contestPath(lobby, number)}
          />
        )}
      </Loaded>
      {read.hasNextPage && (
        <Button busy={read.isFetchingNextPage} onClick={() => read.fetchNextPage()}>
          Show earlier contests
        </Button>
      )}
    </Card>
  );
}
