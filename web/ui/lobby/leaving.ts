import type { Contest, Departure, Leaving } from "@wire";

interface Wording {
  /** For a badge. */
  label: string;
  /** What follows a player's name. */
  they: string;
  /** What follows "you". */
  you: string;
}

export const LEAVINGS: Record<Leaving, Wording> = {
  left: { label: "Left", they: "left", you: "left" },
  removed: { label: "Removed", they: "was removed by the host", you: "were removed by the host" },
  banned: { label: "Banned", they: "was banned by the host", you: "were banned by the host" },
  deleted: { label: "Deleted", they: "was deleted", you: "were deleted" },
  revoked: { label: "Token revoked", they: "had its token revoked", you: "had your token revoked" },
  moved: { label: "Seat moved", they: "gave up the seat", you: "gave up the seat" },
  expelled: { label: "Expelled", they: "was banned from the site", you: "were banned from the site" },
  unknown: { label: "Withdrawn", they: "was withdrawn", you: "were withdrawn" },
};

/** What a player who has gone from a lobby is told. */
export const FAREWELLS: Record<Leaving, string> = {
  left: "You have left this lobby.",
  removed: "The host has removed you from this lobby.",
  banned: "The host has banned you from this lobby.",
  deleted: "Your account was deleted, so you are no longer in this lobby.",
  revoked: "Your token was revoked, so you are no longer in this lobby.",
  moved: "Your seat has moved to another browser or account, by the host link or by signing in.",
  expelled: "An administrator banned you from the site, so you are no longer in this lobby.",
  unknown: "You are no longer in this lobby.",
};

/** How a player went from a lobby or a contest, if they did. */
export function leavingOf(departures: readonly Departure[], player: string | undefined): Leaving | undefined {
  return departures.findLast((departure) => departure.player === player)?.leaving;
}

/** "minnow was removed by the host", for each of these players of a contest who went before its end. */
export function departureClauses(contest: Pick<Contest, "players" | "departures">, indexes: readonly number[]) {
  return indexes.flatMap((index) => {
    const player = contest.players[index];
    const leaving = leavingOf(contest.departures, player?.id);
    return leaving ? `${player?.name} ${LEAVINGS[leaving].they}` : [];
  });
}
