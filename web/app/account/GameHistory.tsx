import { Badge } from "@ui/basics/Badge";
import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Select } from "@ui/basics/Field";
import { titleOf } from "@ui/boards/families";
import { useTaggedName } from "@ui/game/GuestTag";
import { REMARKS } from "@ui/game/remarks";
import { count, day, listed } from "@ui/text";
import type { GameListing, Player } from "@wire";
import { useSearchParams } from "react-router";
import { useOffered, withRetired } from "../hooks/useRulesets";
import { Loaded } from "../shell/Loaded";
import { reads } from "../store/reads";
import "./GameHistory.css";

const OUTCOMES = {
  unfinished: { label: "Unfinished", tone: "warn" },
  win: { label: "Won", tone: "good" },
  draw: { label: "Drawn", tone: undefined },
  loss: { label: "Lost", tone: "bad" },
  other: { label: "Ended", tone: undefined },
} as const;
const OUTCOME_CHOICES = [
  { value: "", label: "Any outcome" },
  ...Object.entries(OUTCOMES).map(([value, { label }]) => ({ value, label })),
];

function company({ players, seat }: GameListing, nameOf: (player: Player) => string): string {
  const others = players.filter(({ id }) => id !== players[seat]?.id);
  if (others.length > 0) return `Against ${listed(others.map(nameOf))}`;
  return players.length > 1 ? "At a shared screen" : "Solo";
}

/** A player's games, filtered through the address. Others than their owner see only the rated ones. */
export function GameHistory({ player, own, title }: { player: string; own: boolean; title?: string }) {
  const [params, setParams] = useSearchParams();
  const tagged = useTaggedName();
  const offered = useOffered();
  const profile = reads.useProfileQuery(player, { refetchOnMountOrArgChange: false });
  const gameChoices = [{ value: "", label: "Any game" }, ...withRetired(offered.choices(), profile.data?.records)];
  // Anyone can edit an address, so a filter that is not on offer counts as none.
  const ruleset = gameChoices.find(({ value }) => value === params.get("ruleset"))?.value ?? "";
  const outcome = OUTCOME_CHOICES.find(({ value }) => value === params.get("outcome"))?.value ?? "";
  const mayYetBeOffered = !!params.get("ruleset") && !ruleset && (offered.isLoading || profile.isLoading);
  const read = reads.useGamesInfiniteQuery({ player, ruleset, outcome }, { skip: mayYetBeOffered });

  const row = (game: GameListing) => {
    const { label, tone } = OUTCOMES[game.outcome];
    const facts = [
      titleOf(game),
      game.rated && !game.remark && "rated",
      game.score !== null && count(game.score, "point"),
      day(game.started_at),
    ];
    return (
      <li key={game.id}>
        <div>
          <strong>{company(game, tagged)}</strong>
          <p className="muted small">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <Badge tone={tone}>{game.outcome === "other" && game.remark ? REMARKS[game.remark].label : label}</Badge>
        {game.result ? (
          <LinkButton small href={`/replay/${game.id}`}>
            Replay
          </LinkButton>
        ) : (
          <LinkButton small variant="primary" href={`/game/${game.id}`}>
            {own ? "Resume" : "Watch"}
          </LinkButton>
        )}
        {game.remark && <p className="muted small">{REMARKS[game.remark].sentence}</p>}
      </li>
    );
  };

  const empty =
    ruleset || outcome ? (
      <EmptyState title="No games match" action={<Button onClick={() => setParams({})}>Clear the filters</Button>} />
    ) : (
      <EmptyState
        title={own ? "No games yet" : "No games to show"}
        action={
          own && (
            <LinkButton variant="primary" href="/">
              Play one
            </LinkButton>
          )
        }
      >
        {own
          ? "Every game is saved as it is played, so you can leave one and resume it days later."
          : "Only rated games are shown to other people."}
      </EmptyState>
    );
  return (
    <Card title={title}>
      <div className="fields">
        <Select
          label="Game"
          value={ruleset}
          choices={gameChoices}
          onChange={(value) => setParams({ ruleset: value, outcome })}
        />
        <Select
          label="Outcome"
          value={outcome}
          choices={OUTCOME_CHOICES}
          onChange={(value) => setParams({ ruleset, outcome: value })}
        />
      </div>
      <Loaded what="games" read={{ ...read, data: read.currentData }}>
        {({ pages }) => {
          const games = pages.flatMap((page) => page.games);
          return games.length === 0 ? (
            empty
          ) : (
            <ul className="plain-list game-history" aria-label="Games">
              {games.map(row)}
            </ul>
          );
        }}
      </Loaded>
      {read.hasNextPage && (
        <Button busy={read.isFetchingNextPage} onClick={() => read.fetchNextPage()}>
          Show older games
        </Button>
      )}
    </Card>
  );
}
