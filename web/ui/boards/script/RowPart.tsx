// biome-ignore-all lint/a11y/useSemanticElements: a fieldset cannot put its legend beside its cells
import type { Cell } from "@wire";
import { classes } from "../../classes";
import { useRoving } from "../useRoving";
import { nameInRow } from "./cellNames";
import { cellProps, homeAmong, isOpen, type Offer } from "./offer";
import { PieceIcon, SeatIcon } from "./Piece";
import { type Row, seatOfColor } from "./picture";
import "./cells.css";
import "./RowPart.css";

/** Dice, cards, chips or buttons. Those with moves are one tab stop. */
export function RowPart({ row, names, offer }: { row: Row; names: readonly string[]; offer: Offer }) {
  const buttons = row.cells.filter((cell) => cell.move);
  const epoch = `${[...offer.legal]} ${offer.suggestion}`;
  const roving = useRoving(buttons.length, buttons.length, homeAmong(buttons, offer), epoch);
  const seat = seatOfColor(row.color);
  // A script does not know who plays, so a row in a seat's colour is given that player's name.
  const owner = seat === null ? undefined : names[seat];
  const heading = [owner, row.label].filter(Boolean).join(", ");

  const item = (cell: Cell, index: number) => {
    const name = nameInRow(cell, names);
    const contents = cell.shape ? (
      <PieceIcon cell={cell} isOwnerNamed={cell.color === row.color} />
    ) : (
      <bdi data-paint={cell.color ?? undefined}>{cell.text}</bdi>
    );
    if (!cell.move) {
      return (
        <span key={index} role="img" {...cellProps(cell, name, offer)}>
          {contents}
        </span>
      );
    }
    const stop = roving.item(buttons.indexOf(cell));
    return (
      <button
        key={index}
        type="button"
        aria-disabled={!isOpen(cell, offer)}
        {...stop}
        {...cellProps(cell, name, offer, stop.onFocus)}
      >
        {contents}
      </button>
    );
  };

  return (
    <div className={classes("script-row", heading && "headed")} role="group" aria-label={heading || undefined}>
      {heading && (
        <div className="row-heading" aria-hidden="true">
          {seat !== null && <SeatIcon seat={seat} />}
          <div>
            {owner && <bdi className="clip">{owner}</bdi>}
            {row.label && (
              <bdi className={classes("row-label", owner && "small")} data-paint={row.color ?? undefined}>
                {row.label}
              </bdi>
            )}
          </div>
        </div>
      )}
      <div className="row-cells">{row.cells.map(item)}</div>
    </div>
  );
}
