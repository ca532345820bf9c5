import type { Game } from "@wire";
import { useSingleAction } from "../hooks/useSingleAction";
import { gameArrived } from "../store/live";
import { useAppDispatch } from "../store/store";

/** Sends a command that answers with the game, and shows that answer. */
export function useGameCommand() {
  const dispatch = useAppDispatch();
  const { run, busy } = useSingleAction();
  const send = (command: () => Promise<Game>) => run(async () => dispatch(gameArrived(await command())));
  return { send, busy };
}
