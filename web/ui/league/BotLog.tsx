import type { GameLog } from "@wire";
import { useEffect, useRef } from "react";
import { Scroller } from "../basics/Table";
import "./BotLog.css";

interface BotLogProps {
  logs: readonly GameLog[];
  /** How many moves lead to the position in view. */
  ply: number;
  /** The length of the game. */
  last: number;
  /** By seat. Leave them out when every line is from one bot. */
  names?: readonly string[];
}

/** What bots logged, with the lines for the latest move in view marked and scrolled to. */
export function BotLog({ logs, ply, last, names }: BotLogProps) {
  const list = useRef<HTMLOListElement>(null);
  // A forfeit comes after the last move, and so is in view at the end.
  const current = logs.findLastIndex((log) => Math.min(log.ply + 1, last) <= ply);
  // `scrollIntoView` would move the page too.
  useEffect(() => {
    const item = list.current?.children[Math.max(current, 0)];
    const frame = list.current?.parentElement;
    if (frame && item instanceof HTMLElement) frame.scrollTop = item.offsetTop;
  }, [current]);

  const item = (log: GameLog, index: number) => (
    <li key={index} aria-current={index === current || undefined}>
      <span className="small">
        {log.ply < last ? `Move ${log.ply + 1}` : "At the end"}
        {names && ` · ${names[log.seat]}`}
      </span>
      <pre className="verbatim">{log.text.trimEnd()}</pre>
    </li>
  );
  return (
    <Scroller label="Log" className="bot-log">
      <ol ref={list} className="plain-list">
        {logs.map(item)}
      </ol>
    </Scroller>
  );
}
