import type { Game } from "@wire";
import { Link } from "../basics/Link";
import { familyOf } from "../boards/families";
import { marksFrom } from "../boards/Mark";
import { useTaggedName } from "./GuestTag";
import "./MiniBoard.css";

type Shown = Pick<Game, "ruleset" | "state" | "moves" | "turn" | "first_mark" | "players" | "picture">;

/** A small picture of a game that leads to it. */
export function MiniBoard({ game, href }: { game: Shown; href: string }) {
  const { Picture } = familyOf(game.ruleset);
  const tagged = useTaggedName();
  return (
    <Link className="mini-board" href={href}>
      <Picture {...game} marks={marksFrom(game.first_mark)} />
      <span>{game.players.map(tagged).join(" – ")}</span>
    </Link>
  );
}
