import { Button } from "../basics/Button";
import "./Stepper.css";

interface StepperProps {
  ply: number;
  last: number;
  playing: boolean;
  onSeek: (ply: number) => void;
  onPlaying: (playing: boolean) => void;
}

/** Step, scrub and play. */
export function Stepper({ ply, last, playing, onSeek, onPlaying }: StepperProps) {
  return (
    <div className="stepper">
      <Button icon="first" aria-label="Go to the start" disabled={ply === 0} onClick={() => onSeek(0)} />
      <Button icon="previous" aria-label="Previous move" disabled={ply === 0} onClick={() => onSeek(ply - 1)} />
      <Button
        variant="primary"
        icon={playing ? "pause" : "play"}
        aria-label={playing ? "Pause" : "Play"}
        onClick={() => onPlaying(!playing)}
      />
      <Button icon="next" aria-label="Next move" disabled={ply === last} onClick={() => onSeek(ply + 1)} />
      <Button icon="last" aria-label="Go to the end" disabled={ply === last} onClick={() => onSeek(last)} />
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Move ${ply} of ${last}`}
        min={0}
        max={last}
        value={ply}
        onChange={(event) => onSeek(event.target.valueAsNumber)}
      />
    </div>
  );
}
