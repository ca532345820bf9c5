import { MiniBoard } from "@ui/game/MiniBoard";
import { useState } from "react";
import { useWatchedGame } from "../hooks/useLive";

/** A small board that follows a game. When `id` changes it keeps the last picture until the next arrives. */
export function LiveBoard({ id, href }: { id: string; href?: string }) {
  const game = useWatchedGame(id);
  const [shown, setShown] = useState(game);
  if (game && game !== shown) setShown(game);
  return shown ? <MiniBoard game={shown} href={href ?? `/game/${id}`} /> : <div className="picture" />;
}
