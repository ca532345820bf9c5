import type { Game } from "@wire";
import { storedToken } from "../storage";
import { gameArrived } from "../store/live";
import { store } from "../store/store";

/** Shows the game that a command answers with, unless it was made for someone who has since signed in or out. */
export async function showAnswer(command: () => Promise<Game>) {
  const token = storedToken.get();
  const game = await command();
  if (storedToken.get() === token) store.dispatch(gameArrived(game));
}
