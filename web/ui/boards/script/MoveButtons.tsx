// biome-ignore-all lint/a11y/useSemanticElements: a fieldset cannot scroll as a flex box
import { useEffect, useId, useRef, useState } from "react";
import { Button } from "../../basics/Button";
import { classes } from "../../classes";
import { useRoving } from "../useRoving";
import { groupMoves, type Menu } from "./moveGroups";
import type { Offer } from "./offer";
import "./MoveButtons.css";

interface MoveButtonsProps {
  moves: readonly string[];
  offer: Offer;
}

/** A button for each move that the picture has no cell for. */
export function MoveButtons({ moves, offer }: MoveButtonsProps) {
  const { menus, loose } = groupMoves(moves);
  const box = useRef<HTMLDivElement>(null);
  // `scrollIntoView` would move the page too.
  useEffect(() => {
    const suggested = offer.suggestion && box.current?.querySelector<HTMLElement>(".suggested");
    if (box.current && suggested) box.current.scrollTop = suggested.offsetTop - box.current.clientHeight / 2;
  }, [offer.suggestion]);
  return (
    <div ref={box} className="move-buttons" role="group" aria-label="Moves to choose from">
      {menus.map((menu) => (
        // A new set of moves, or a hint, begins the choice afresh.
        <MoveMenu key={`${menu.word} ${offer.suggestion} ${moves}`} menu={menu} offer={offer} />
      ))}
      {loose.length > 0 && <Buttons moves={loose} offer={offer} />}
    </div>
  );
}

function MoveMenu({ menu: { word, groups }, offer }: { menu: Menu; offer: Offer }) {
  const id = useId();
  const suggested = groups.find(({ moves }) => moves.includes(offer.suggestion ?? ""));
  const [chosen, setChosen] = useState((suggested ?? groups[0])?.label);
  return (
    <div className="move-menu">
      <div className="move-starts" role="radiogroup" aria-disabled={offer.legal.size === 0} aria-label={word}>
        <bdi aria-hidden="true">{word}</bdi>
        {groups.map(({ label }) => (
          <label key={label}>
            <input
              type="radio"
              name={id}
              aria-label={`${word} ${label}`}
              checked={label === chosen}
              onChange={() => offer.legal.size > 0 && setChosen(label)}
            />
            {label}
          </label>
        ))}
      </div>
      <Buttons moves={groups.find(({ label }) => label === chosen)?.moves ?? []} offer={offer} />
    </div>
  );
}

function Buttons({ moves, offer }: MoveButtonsProps) {
  const home = Math.max(moves.indexOf(offer.suggestion ?? ""), 0);
  const roving = useRoving(moves.length, moves.length, home, `${offer.suggestion} ${moves}`);
  return (
    <div className="move-choices">
      {moves.map((move, index) => (
        <Button
          key={move}
          className={classes(move === offer.suggestion && "suggested")}
          data-move={move}
          aria-label={move === offer.suggestion ? `${move}, suggested` : undefined}
          aria-disabled={!offer.legal.has(move)}
          disabled={!offer.legal.has(move)}
          busy={move === offer.pending}
          onClick={() => offer.onMove(move)}
          {...roving.item(index)}
        >
          {move}
        </Button>
      ))}
    </div>
  );
}
