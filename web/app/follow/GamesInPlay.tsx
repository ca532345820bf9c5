import { Card } from "@ui/basics/Card";
import { Link } from "@ui/basics/Link";
import { familyOf, titleOf } from "@ui/boards/families";
import { marksFrom } from "@ui/boards/Mark";
import { useTaggedName } from "@ui/game/GuestTag";
import { type OwnItem, OwnList } from "@ui/home/OwnList";
import { capitalised } from "@ui/text";
import type { Game, Player } from "@wire";
import { useAppSelector } from "../store/store";
import { byUrgency, companyOf, isPressing, isTurnOf } from "./ownGames";

function itemOf(game: Game, player: string, nameOf: (rival: Player) => string): OwnItem {
  const { Picture } = familyOf(game.ruleset);
  const isTheirTurn = isTurnOf(game, player);
  const mover = game.players[game.turn ?? -1];
  const facts = [
    titleOf(game),
    game.forfeits.some(({ seat }) => game.players[seat]?.id === player) && "you are out",
    game.rated && "rated",
    isTheirTurn && game.clock && "your clock is running",
    mover && mover.id !== player && `waiting for ${mover.name}`,
  ];
  return {
    href: `/game/${game.id}`,
    title: capitalised(companyOf(game, player, nameOf)),
    detail: facts.filter(Boolean).join(" · "),
    call: isTheirTurn && isPressing(game, player) ? "Your turn" : undefined,
    picture: <Picture {...game} marks={marksFrom(game.first_mark)} />,
  };
}

interface GamesInPlayProps {
  player: string;
  /** How many casual games to show, alone or against the house. Those in which somebody waits are all shown. */
  mostCasual?: number;
}

/** The visitor's games in play, their turn first. */
export function GamesInPlay({ player, mostCasual = Infinity }: GamesInPlayProps) {
  const tagged = useTaggedName();
  const inPlay = useAppSelector((state) => state.following.games);
  const games = byUrgency(Object.values(inPlay), player);
  const leftOut = games.filter((game) => !isPressing(game, player)).slice(mostCasual);
  const items = games.filter((game) => !leftOut.includes(game)).map((game) => itemOf(game, player, tagged));
  if (items.length === 0) return null;
  return (
    <Card title="Your games in play" aside={leftOut.length > 0 && <Link href="/my-games">{leftOut.length} more</Link>}>
      <OwnList label="In play" items={items} />
    </Card>
  );
}
