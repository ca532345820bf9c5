import { Clock, type ClockProps } from "./Clock";
import "./ClockStrip.css";

interface ClockStripProps {
  clocks: readonly { seat: number; name: string; clock: ClockProps }[];
}

/** The clocks again, above the board of a phone, where the list of players is out of sight. */
export function ClockStrip({ clocks }: ClockStripProps) {
  // Screen readers have them in that list.
  return (
    <div className="clock-strip" aria-hidden="true">
      {clocks.map(({ seat, name, clock }) => (
        <div key={seat}>
          <bdi className="clip small">{name}</bdi>
          <Clock {...clock} />
        </div>
      ))}
    </div>
  );
}
