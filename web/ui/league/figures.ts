import type { EntryRecord, Language, LeagueStage, LeagueState } from "@wire";

export const NO_FIGURE = "–";

export const LANGUAGE_NAMES: Record<Language, string> = {
  python: "Python",
  javascript: "JavaScript",
  java: "Java",
  c: "C",
  cpp: "C++",
  rust: "Rust",
  shell: "Shell",
  other: "Other",
};

export const STATE_NAMES: Record<LeagueState, string> = {
  open: "Open",
  final: "In its final",
  finished: "Finished",
  unknown: "Unknown",
};

export const STAGE_NAMES: Record<LeagueStage, string> = {
  ladder: "Ladder",
  final: "Final",
  challenge: "Challenge",
  unknown: "Other",
};

export const ratingName = (isSolo: boolean) => (isSolo ? "Mean score" : "Rating");

/** "1512 ± 40". A mean score keeps one decimal. */
export function ratingWithMargin(record: Pick<EntryRecord, "rating" | "margin"> | null, isSolo: boolean): string {
  if (!record || record.rating === null) return NO_FIGURE;
  const decimals = isSolo ? 1 : 0;
  const rating = record.rating.toFixed(decimals);
  return record.margin === null ? rating : `${rating} ± ${record.margin.toFixed(decimals)}`;
}

/** "62%", for a share from 0 to 1. */
export function percent(share: number | null | undefined): string {
  return typeof share === "number" ? `${Math.round(share * 100)}%` : NO_FIGURE;
}

export const tally = ({ wins, draws, losses }: EntryRecord) => `${wins}–${draws}–${losses}`;

/** "12 KiB". */
export function fileSize(bytes: number): string {
  if (bytes < 2 ** 10) return `${bytes} B`;
  if (bytes < 2 ** 20) return `${Math.round(bytes / 2 ** 10)} KiB`;
  return `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;
}
