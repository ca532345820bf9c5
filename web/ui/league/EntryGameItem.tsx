import type { EntryGame, Outcome, Reason } from "@wire";
import { Item } from "../admin/Items";
import { Badge } from "../basics/Badge";
import { Link } from "../basics/Link";
import { count, listed, moment } from "../text";
import { STAGE_NAMES } from "./figures";

const OUTCOMES: Partial<Record<Outcome, { label: string; tone?: "good" | "bad" }>> = {
  win: { label: "Won", tone: "good" },
  draw: { label: "Drawn" },
  loss: { label: "Lost", tone: "bad" },
};

const FORFEITS: Partial<Record<Reason, string>> = {
  time: "Ran out of time",
  illegal: "Made an illegal move",
  crash: "Crashed",
};

/** One game in an entry's list, which leads to its replay. */
export function EntryGameItem({ game, href }: { game: EntryGame; href: string }) {
  const { players, seat, score, forfeit } = game;
  const others = players.filter((_, place) => place !== seat);
  const isSolo = others.length === 0;
  const outcome = isSolo ? undefined : OUTCOMES[game.outcome];
  const points = score !== null && count(score, "point");
  const title = (
    <>
      {outcome && <Badge tone={outcome.tone}>{outcome.label}</Badge>}
      <Link href={href}>{isSolo ? points || "A game alone" : `Against ${listed(others)}`}</Link>
      {forfeit && <Badge tone="warn">{FORFEITS[forfeit] ?? "Forfeited"}</Badge>}
    </>
  );
  const seating = isSolo ? [] : [`Seat ${seat + 1}`, points];
  return <Item title={title} facts={[STAGE_NAMES[game.stage], ...seating, moment(game.at)]} />;
}
