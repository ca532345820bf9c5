interface Amount {
  label: string;
  hint: string;
  min: number;
  max: number;
}

/** A league's settings that are whole numbers, in words, with the server's bounds. */
export const AMOUNTS = {
  move_time_ms: { label: "Time a move, in ms", hint: "A bot's own CPU time.", min: 1, max: 60_000 },
  memory_mib: { label: "Memory, in MiB", hint: "For each bot.", min: 16, max: 16_384 },
  team_size: { label: "Members of a team", hint: "At most. A roster may have larger teams.", min: 1, max: 20 },
  submissions_a_day: { label: "Submissions a day", hint: "For each team, in any 24 hours.", min: 1, max: 500 },
  challenges_a_day: { label: "Challenges a day", hint: "For each team. They count for nothing.", min: 0, max: 500 },
  ladder_games: {
    label: "Ladder games to settle",
    hint: "An entry that has this many asks for no more.",
    min: 2,
    max: 10_000,
  },
  final_games: { label: "Final games a pair", hint: "Against each other team that is met.", min: 1, max: 100 },
  final_games_against: {
    label: "Final games a fixed opponent",
    hint: "In a solo league, the games alone.",
    min: 1,
    max: 1000,
  },
} satisfies Record<string, Amount>;

export type AmountName = keyof typeof AMOUNTS;
