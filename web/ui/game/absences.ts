import type { AbsenceRule } from "@wire";

interface Away {
  name: string;
  rule: AbsenceRule;
  /** How much longer they are waited for. */
  seconds: number;
  isTheirTurn: boolean;
  /** The viewer plays against them. */
  isOpponent: boolean;
}

/** What becomes of a player who is away, and when. */
export function absenceLine({ name, rule, seconds, isTheirTurn, isOpponent }: Away): string {
  const isWaitedFor = seconds > 0;
  const away = `${name} is away.`;
  if (rule === "played_for") {
    if (isWaitedFor) return `${away} In ${seconds} s the house starts to play for them, until they are back.`;
    return `${away} The house plays for them until they are back.`;
  }
  if (rule === "forfeit") {
    if (isWaitedFor) return `${away} They have ${seconds} s to come back, or they lose when it is their turn.`;
    return `${away} They lose if they are not back for their turn.`;
  }
  if (rule !== "claim") return away;

  const choice = `${isOpponent ? "you" : "their opponent"} can claim the win or call the game off`;
  if (isWaitedFor) return `${away} In ${seconds} s${isTheirTurn ? "" : ", once it is their turn,"} ${choice}.`;
  return isTheirTurn ? `${name} has gone, so ${choice}.` : `${name} has gone. Once it is their turn, ${choice}.`;
}
