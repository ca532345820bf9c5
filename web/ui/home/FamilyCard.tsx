import { Button } from "../basics/Button";
import type { Family } from "../boards/family";
import "./FamilyCard.css";

interface FamilyCardProps {
  family: Family;
  busy?: boolean;
  onPlay: () => void;
  onCreate: () => void;
  onOptions: () => void;
}

export function FamilyCard({ family: { title, blurb, Cover }, busy, onPlay, onCreate, onOptions }: FamilyCardProps) {
  return (
    <section className="card family-card" aria-label={title}>
      <div className="family-cover">
        <Cover />
      </div>
      <div>
        <h2>{title}</h2>
        <p className="muted">{blurb}</p>
      </div>
      <div className="row">
        <Button variant="primary" busy={busy} onClick={onPlay}>
          Play the house
        </Button>
        <Button busy={busy} onClick={onCreate}>
          Create match
        </Button>
      </div>
      <Button
        className="family-options"
        variant="quiet"
        icon="options"
        small
        aria-label={`More ways to play ${title}`}
        onClick={onOptions}
      >
        More
      </Button>
    </section>
  );
}
