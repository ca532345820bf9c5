import type { Game } from "@wire";
import { useSingleAction } from "../hooks/useSingleAction";
import { showAnswer } from "./showAnswer";

/** Sends a command that answers with the game, and shows that answer. */
export function useGameCommand() {
  const { run, busy } = useSingleAction();
  const send = (command: () => Promise<Game>) => run(() => showAnswer(command));
  return { send, busy };
}
