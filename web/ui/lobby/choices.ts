import type { Format, Level } from "@wire";
import type { Choice } from "../basics/Field";

export const LEVELS: readonly Choice<Level>[] = [
  { value: "random", label: "Random" },
  { value: "easy", label: "Easy" },
  { value: "medium", label: "Medium" },
  { value: "hard", label: "Hard" },
];

export const FORMAT_NAMES: Record<Format, string> = {
  "round-robin": "Round robin",
  "double-elimination": "Double elimination",
  swiss: "Swiss",
};
