import type { GameRecord, Remark } from "@wire";

interface Wording {
  /** For a badge. */
  label: string;
  /** Why the game counts for less, and where. */
  sentence: string;
}

export const REMARKS: Record<Remark, Wording> = {
  struck: {
    label: "Struck",
    sentence: "The host had this match played again, so this game counts nowhere.",
  },
  called_off: {
    label: "Called off",
    sentence: "This game was called off, so it counts nowhere.",
  },
  no_show: {
    label: "No-show",
    sentence: "Every player forfeited this game, so it counts for nobody.",
  },
  broken: {
    label: "Script failed",
    sentence: "The script of this game failed, through no player's fault, so nobody wins and the game is not rated.",
  },
  removed: {
    label: "Removal",
    sentence: "The host removed a player, so this game counts in its match, but in no record or rating.",
  },
  unplayed: {
    label: "Unplayed",
    sentence: "A player never moved, so this game counts in its match, but in no record or rating.",
  },
  practice: {
    label: "Practice",
    sentence:
      "This game began from a chosen position or had a move undone, so it is practice and counts in no record or rating.",
  },
  same_owner: {
    label: "Same owner",
    sentence: "Two of the players belong to one account, so this game is not rated.",
  },
  repeat: {
    label: "Repeat",
    sentence: "These bots have played the very same game before, so it is not rated again.",
  },
  voided: {
    label: "Voided",
    sentence:
      "An administrator voided a player's rated games, so this one counts in its match, but in no record or rating.",
  },
  unknown: {
    label: "Not rated",
    sentence: "This game counts for less than others, for a reason that this page does not know.",
  },
};

const isRemark = (word: string): word is Remark => Object.hasOwn(REMARKS, word);

/** A record comes from a file, so its remark may be any text at all. */
export function remarkOf({ struck, remark }: Pick<GameRecord, "struck" | "remark">): Remark | null {
  if (struck) return "struck";
  if (!remark) return null;
  return isRemark(remark) ? remark : "unknown";
}
