import type { Cell } from "@wire";
import type { FocusEvent, PointerEvent } from "react";
import { classes } from "../../classes";

/** The moves that the viewer may make, shared by every part of a picture. */
export interface Offer {
  legal: ReadonlySet<string>;
  suggestion?: string | null;
  pending?: string | null;
  /** The move under the pointer or the keyboard, which lights every cell that has it. */
  pointed: string | null;
  onPoint: (move: string | null) => void;
  onMove: (move: string) => void;
}

export const isOpen = ({ move }: Cell, { legal }: Offer) => !!move && legal.has(move);

/** Where the tab stop rests among these cells: on the suggested move, or else on the first that can be made. */
export function homeAmong(cells: readonly Cell[], offer: Offer): number {
  const suggested = cells.findIndex(({ move }) => !!move && move === offer.suggestion);
  return Math.max(suggested >= 0 ? suggested : cells.findIndex((cell) => isOpen(cell, offer)), 0);
}

/** What the element of any cell needs to show and make its move. `onFocus` is the roving tab stop's. */
export function cellProps(cell: Cell, name: string, offer: Offer, onFocus?: () => void) {
  const move = cell.move ?? undefined;
  const open = isOpen(cell, offer);
  const suggested = !!move && move === offer.suggestion;
  const lit = (open && move === offer.pointed) || (!!move && move === offer.pending);
  return {
    className: classes(
      "script-cell",
      cell.fill && "grounded",
      cell.highlight && "highlighted",
      open && "open",
      lit && "lit",
      suggested && "suggested",
    ),
    "data-paint": cell.fill ?? undefined,
    "data-move": move,
    "aria-label": [name, cell.highlight && "highlighted", suggested && "suggested"].filter(Boolean).join(", "),
    onClick: () => open && move && offer.onMove(move),
    onPointerEnter: (event: PointerEvent) => offer.onPoint(event.pointerType === "mouse" ? (move ?? null) : null),
    onPointerLeave: () => offer.onPoint(null),
    onFocus: (event: FocusEvent) => {
      onFocus?.();
      if (event.target.matches(":focus-visible")) offer.onPoint(move ?? null);
    },
    onBlur: () => offer.onPoint(null),
  };
}
