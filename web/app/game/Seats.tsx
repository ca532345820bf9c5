import { familyOf } from "@ui/boards/families";
import { marksFrom } from "@ui/boards/Mark";
import { Clock, type ClockProps } from "@ui/game/Clock";
import { SeatList, type SeatView } from "@ui/game/SeatList";
import { scriptSeat } from "@ui/game/scriptSeat";
import { forfeitText } from "@ui/game/wording";
import { capitalised, count } from "@ui/text";
import type { Frame, Lobby, Player } from "@wire";
import type { LiveGame } from "../store/live";

interface SeatsProps {
  game: LiveGame;
  lobby: Lobby | undefined;
  mine: readonly number[];
  names: readonly string[];
  /** By seat. */
  clocks: readonly (ClockProps | undefined)[];
  /** The position in view. */
  frame: Frame | undefined;
  /** The result is in view. Until then the score must not give it away. */
  over: boolean;
}

export function Seats({ game, lobby, mine, names, clocks, frame, over }: SeatsProps) {
  const { match, result } = game;
  const marks = familyOf(game.ruleset).marked ? marksFrom(game.first_mark) : [];

  const view = (player: Player, seat: number): SeatView => {
    const member = lobby?.players.find(({ id }) => id === player.id);
    const forfeit = (over || !result) && game.forfeits.find((it) => it.seat === seat);
    const wins = (match.wins[seat] ?? 0) - Number(!over && result?.winner === seat);
    const presence = !result && member && !player.house && (member.away ? "Away" : "Connected");
    const clock = clocks[seat];
    return {
      player: { ...player, name: names[seat] ?? player.name },
      href: player.house ? undefined : `/players/${player.id}`,
      mark: marks[seat],
      clock: clock && <Clock {...clock} />,
      notes: [
        mine.includes(seat) ? mine.length === 1 && "You" : presence,
        (match.games > 1 || match.number > 1) && count(wins, "win"),
        forfeit && capitalised(forfeitText(forfeit)),
        !result && game.autoplay[seat] !== "off" && "The house is playing",
      ],
    };
  };
  const seats = game.players.map(view);
  return (
    <SeatList
      seats={game.script ? seats.map((it, seat) => scriptSeat(it, seat, frame)) : seats}
      turn={frame?.turn ?? null}
      winner={over && game.players.length > 1 ? result?.winner : null}
    />
  );
}
