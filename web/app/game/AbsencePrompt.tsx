import { Button } from "@ui/basics/Button";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { absenceLine } from "@ui/game/absences";
import { Prompt } from "@ui/game/Prompt";
import { useNow } from "@ui/game/useNow";
import type { Game } from "@wire";
import { useState } from "react";
import { useAnnouncement } from "../hooks/usePage";
import { games } from "../net/commands";
import type { TimedAbsence } from "./useCompany";
import { useGameCommand } from "./useGameCommand";

interface AbsencePromptProps {
  game: Game;
  absence: TimedAbsence;
  /** The viewer is still in the game. */
  isOpponent: boolean;
}

/** Counts down the wait for a player who is away, and then offers their opponent the ways out. */
export function AbsencePrompt({ game, absence: { seat, rule, deadline }, isOpponent }: AbsencePromptProps) {
  const { send, busy } = useGameCommand();
  const [isPatient, setPatient] = useState(false);
  const seconds = Math.max(Math.ceil((deadline - useNow(500)) / 1000), 0);
  const name = game.players[seat]?.name ?? "";
  const isTheirTurn = game.turn === seat;
  const line = absenceLine({ name, rule, seconds, isTheirTurn, isOpponent });
  const mayClaim = rule === "claim" && seconds === 0 && isTheirTurn && isOpponent && game.forfeits.length === 0;
  // A screen reader is spared the count.
  useAnnouncement(seconds > 0 ? `${name} is away.` : line);

  const answers = mayClaim && (
    <>
      <ConfirmButton
        small
        variant="primary"
        busy={busy}
        question="Claim this game?"
        consequence={`It ends at once, and ${name} loses it.`}
        onConfirm={() => send(() => games.claim(game.id))}
      >
        Claim the win
      </ConfirmButton>
      <ConfirmButton
        small
        busy={busy}
        question="Call this game off?"
        consequence="It ends at once with no winner, and so does its match."
        onConfirm={() => send(() => games.callOff(game.id))}
      >
        Call it off
      </ConfirmButton>
      {!isPatient && (
        <Button small onClick={() => setPatient(true)}>
          Wait
        </Button>
      )}
    </>
  );
  const holdsUpTheGame = isTheirTurn && (seconds > 0 || mayClaim);
  return (
    <Prompt pressing={holdsUpTheGame && !isPatient} answers={answers}>
      {isPatient && mayClaim ? `You are waiting for ${name}. Until they are back, you can change your mind.` : line}
    </Prompt>
  );
}
