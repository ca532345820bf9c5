import { Badge } from "@ui/basics/Badge";
import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import { GuestTag } from "@ui/game/GuestTag";
import { FORMAT_NAMES } from "@ui/lobby/choices";
import { count } from "@ui/text";
import type { LobbySummary } from "@wire";
import { useNavigate } from "react-router";
import { LiveBoard } from "../game/LiveBoard";
import { createMatch } from "../home/begin";
import { useAction } from "../hooks/useAction";
import { useTitle } from "../hooks/usePage";
import { ListedReportButton } from "../report/ListedReportButton";
import { Loaded } from "../shell/Loaded";
import { useSite } from "../shell/useSite";
import { reads } from "../store/reads";
import { HostTournament } from "./HostTournament";
import "./ListedPage.css";

const MOST_BOARDS = 12;

/** The lobbies that their hosts have listed: all of them, or the tournaments. */
export default function ListedPage({ tournaments }: { tournaments?: boolean }) {
  const title = tournaments ? "Tournaments" : "Watch";
  useTitle(title);
  const navigate = useNavigate();
  const { run, busy } = useAction();
  const read = reads.useListedInfiniteQuery(undefined, { pollingInterval: 5000 });
  const create = (
    <Button
      variant="primary"
      busy={busy}
      onClick={() => run(async () => navigate(await createMatch({ ruleset: "uttt", listed: true })))}
    >
      Create a listed match
    </Button>
  );
  return (
    <>
      <PageHeading title={title} actions={tournaments ? <HostTournament /> : create}>
        {tournaments
          ? "Round robin, double elimination or Swiss, for 2 to 256 people and bots."
          : "Games that their hosts have opened to all."}
      </PageHeading>
      <Loaded what="list" read={read}>
        {({ pages }) => {
          const shown = pages
            .flat()
            .filter((lobby) => !tournaments || lobby.format)
            .sort((a, b) => Number(b.playing) - Number(a.playing));
          if (shown.length > 0)
            return (
              <div className="tiles">
                {shown.map((lobby, place) => (
                  <Tile key={lobby.id} lobby={lobby} pictured={place < MOST_BOARDS} />
                ))}
              </div>
            );
          return (
            <Card>
              <EmptyState title={tournaments ? "No tournament is listed" : "Nothing is on just now"}>
                A lobby appears here when its host ticks “Listed”. An unlisted one can be watched through its link.
              </EmptyState>
            </Card>
          );
        }}
      </Loaded>
      {read.hasNextPage && (
        <Button busy={read.isFetchingNextPage} onClick={() => read.fetchNextPage()}>
          Show older
        </Button>
      )}
    </>
  );
}

function Tile({ lobby, pictured }: { lobby: LobbySummary; pictured: boolean }) {
  const site = useSite();
  const href = `/${lobby.format ? "tournament" : "watch"}/${lobby.id}`;
  const title = lobby.title || titleOf(lobby);
  const facts = [
    lobby.title && titleOf(lobby),
    lobby.format && FORMAT_NAMES[lobby.format],
    count(lobby.players, "player"),
    lobby.rated && "rated",
  ];
  return (
    <Card title={title} aside={lobby.playing && <Badge tone="good">Live</Badge>}>
      <div className="tile-facts">
        <p className="muted small">
          {facts.filter(Boolean).join(" · ")}
          <br />
          Hosted by <bdi>{lobby.host}</bdi> <GuestTag player={{ guest: lobby.host_guest }} />
        </p>
        {site?.moderated && <ListedReportButton id={lobby.id} title={title} />}
      </div>
      {pictured && lobby.game && <LiveBoard id={lobby.game} href={href} />}
      <LinkButton href={href} aria-label={`Watch ${title}`}>
        Watch
      </LinkButton>
    </Card>
  );
}
