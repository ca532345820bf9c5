import type { ReactNode } from "react";
import "./GameLayout.css";

interface GameLayoutProps {
  eyebrow: ReactNode;
  /** Whose turn it is, or who won and why. */
  status: string;
  /** Shown under the status. */
  clocks?: ReactNode;
  board: ReactNode;
  /** Any `Prompt`s. They come after the board, so that it never moves under a finger. */
  prompts?: ReactNode;
  /** The column beside the board. */
  children: ReactNode;
}

export function GameLayout({ eyebrow, status, clocks, board, prompts, children }: GameLayoutProps) {
  return (
    <div className="game-layout">
      <div className="game-status">
        <p className="muted">{eyebrow}</p>
        <h1>{status}</h1>
        {clocks}
      </div>
      <div className="card game-board">{board}</div>
      <div className="stack game-side">
        <div className="stack tight game-prompts">{prompts}</div>
        {children}
      </div>
    </div>
  );
}
