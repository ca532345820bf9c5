import type { ReactNode } from "react";
import "./GameLayout.css";

interface GameLayoutProps {
  eyebrow: ReactNode;
  /** Whose turn it is, or who won and why. */
  status: string;
  board: ReactNode;
  /** The column beside the board. */
  children: ReactNode;
}

export function GameLayout({ eyebrow, status, board, children }: GameLayoutProps) {
  return (
    <div className="game-layout">
      <div className="game-status">
        <p className="muted">{eyebrow}</p>
        <h1>{status}</h1>
      </div>
      <div className="card game-board">{board}</div>
      <div className="stack game-side">{children}</div>
    </div>
  );
}
