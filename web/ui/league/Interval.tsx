import type { EntryRecord } from "@wire";
import "./Interval.css";

type Rated = Pick<EntryRecord, "rating" | "margin">;

export interface Scale {
  low: number;
  high: number;
}

/** Spans every rating, with room for the usual margin. One newcomer's wide margin would squeeze all the rest. */
export function scaleOf(records: readonly Rated[]): Scale {
  const ratings = records.flatMap(({ rating }) => rating ?? []);
  const margins = records.flatMap(({ margin }) => margin ?? []).sort((a, b) => a - b);
  const room = 1.25 * (margins[Math.floor(margins.length / 2)] || 1);
  return { low: Math.min(...ratings) - room, high: Math.max(...ratings) + room };
}

/** A rating as a dot, on a bar as wide as its uncertainty. The figures beside it say the same in words. */
export function Interval({ record: { rating, margin }, scale }: { record: Rated; scale: Scale }) {
  const place = (value: number) => {
    const share = (value - scale.low) / (scale.high - scale.low);
    return `${(100 * Math.min(Math.max(share, 0), 1)).toFixed(1)}%`;
  };
  return (
    <svg className="interval" aria-hidden="true">
      <line className="interval-axis" x1="0" x2="100%" y1="50%" y2="50%" />
      {rating !== null && (
        <>
          <line x1={place(rating - (margin ?? 0))} x2={place(rating + (margin ?? 0))} y1="50%" y2="50%" />
          <circle cx={place(rating)} cy="50%" r="4.5" />
        </>
      )}
    </svg>
  );
}
