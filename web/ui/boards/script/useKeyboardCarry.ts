import { useEffect, useRef } from "react";

const OPEN = '[data-move][aria-disabled="false"]';

/**
 * Keeps whoever plays by keyboard on a move that can be made. Between turns a script may redraw anything,
 * and the focused cell may close or go. `offer` changes with the moves, and is empty while there are none.
 */
export function useKeyboardCarry(offer: string) {
  const board = useRef<HTMLDivElement>(null);
  const isByKeyboard = useRef(false);

  useEffect(() => {
    const note = (event: Event) => {
      const isOnBoard = event.target instanceof Node && !!board.current?.contains(event.target);
      isByKeyboard.current = event.type === "keydown" && isOnBoard;
    };
    const listening = new AbortController();
    for (const type of ["keydown", "pointerdown"]) window.addEventListener(type, note, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  useEffect(() => {
    const focused = document.activeElement;
    if (!offer || !isByKeyboard.current || focused?.matches(OPEN)) return;
    if (focused === document.body || board.current?.contains(focused))
      board.current?.querySelector<HTMLElement>(OPEN)?.focus({ preventScroll: true });
  }, [offer]);

  return board;
}
