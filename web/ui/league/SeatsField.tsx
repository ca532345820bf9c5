import type { RulesetInfo } from "@wire";
import { Select } from "../basics/Field";
import { count, range } from "../text";

export type SeatRange = Pick<RulesetInfo, "fewest_seats" | "most_seats">;

const MOST_SEATS = 6;

/** What a league's `seats` means when it is null. */
export function usualSeats(allowed: SeatRange | undefined): number {
  return allowed ? Math.min(Math.max(2, allowed.fewest_seats), allowed.most_seats) : 2;
}

interface SeatsFieldProps {
  allowed: SeatRange | undefined;
  value: number | null;
  onChange: (seats: number) => void;
}

/** Nothing, for a game that leaves no choice. */
export function SeatsField({ allowed, value, onChange }: SeatsFieldProps) {
  if (!allowed || allowed.fewest_seats === allowed.most_seats) return null;
  const choices = range(Math.min(allowed.most_seats, MOST_SEATS) + 1)
    .slice(allowed.fewest_seats)
    .map((seats) => ({ value: seats, label: seats === 1 ? "Alone, ranked by mean score" : count(seats, "bot") }));
  return <Select label="Seats a game" value={value ?? usualSeats(allowed)} choices={choices} onChange={onChange} />;
}
