import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Link } from "@ui/basics/Link";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import { LineChart } from "@ui/charts/LineChart";
import { GuestTag } from "@ui/game/GuestTag";
import { count, day, ratingText } from "@ui/text";
import type { RulesetRecord } from "@wire";
import { useParams } from "react-router";
import { managePath } from "../admin/paths";
import { useTitle } from "../hooks/usePage";
import { ReportButton } from "../report/ReportButton";
import { namesOf } from "../report/targets";
import { Loaded } from "../shell/Loaded";
import { useSite } from "../shell/useSite";
import { reads } from "../store/reads";
import { useMe } from "../store/store";
import { GameHistory } from "./GameHistory";

export default function ProfilePage() {
  const { player: id = "" } = useParams();
  const me = useMe();
  const site = useSite();
  const read = reads.useProfileQuery(id);
  useTitle(read.data?.player.name ?? "Profile");
  return (
    <Loaded page what="player" read={read}>
      {({ player, owner, created_at, records }) => (
        <>
          <PageHeading
            eyebrow={`${player.kind === "bot" ? "Bot" : "Player"} since ${day(created_at)}`}
            title={
              <>
                {player.name} <GuestTag player={player} />
              </>
            }
            actions={
              site?.moderated && (
                <>
                  {me?.role === "admin" && !player.house && (
                    <LinkButton small href={managePath(player.id)}>
                      Manage
                    </LinkButton>
                  )}
                  <ReportButton targets={namesOf([player], me?.id)} />
                </>
              )
            }
          >
            {owner && (
              <>
                Kept by <Link href={`/players/${owner.id}`}>{owner.name}</Link>
              </>
            )}
          </PageHeading>
          {records.length > 0 && (
            <div className="tiles wide">
              {records.map((record) => (
                <RecordCard key={record.ruleset} record={record} />
              ))}
            </div>
          )}
          <GameHistory title="Games" player={id} own={me?.id === id} />
        </>
      )}
    </Loaded>
  );
}

function RecordCard({
  record: { ruleset, script, games, wins, draws, losses, best_score, rating, history },
}: {
  record: RulesetRecord;
}) {
  const values = history.map((point) => point.rating);
  return (
    <Card
      title={titleOf({ ruleset, script })}
      aside={
        rating && <strong title={rating.provisional ? "Provisional" : undefined}>Rated {ratingText(rating)}</strong>
      }
    >
      <p>
        {count(games, "game")}: {wins} won, {draws} drawn, {losses} lost.
        {best_score !== null && ` Best score ${best_score}.`}
      </p>
      {values.length > 1 && (
        <LineChart
          label={`Rating over ${count(values.length, "game")}, from ${Math.round(values[0] ?? 0)} to ${Math.round(values.at(-1) ?? 0)}`}
          series={[{ name: "Rating after each rated game", values }]}
        />
      )}
    </Card>
  );
}
