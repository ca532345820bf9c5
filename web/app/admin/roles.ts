import type { ManagedPlayer, Role } from "@wire";
import { request } from "../net/http";
import type { Action } from "./action";
import { isAccount } from "./playerActions";
import { playerPath } from "./reads";

export const ROLE_NAMES: Record<Role, string> = {
  admin: "administrator",
  organiser: "organiser",
  unknown: "staff",
};

const POWERS = {
  admin: "They can then do all that you can here, including banning players and taking your role away.",
  organiser: "They can then run leagues, but cannot use these pages.",
};

function grant({ id, name, role: held, ban }: ManagedPlayer, role: keyof typeof POWERS): Action | null {
  if (held === role || ban) return null;
  return {
    label: `Make ${ROLE_NAMES[role]}`,
    question: `Make ${name} an ${ROLE_NAMES[role]}?`,
    consequence: POWERS[role],
    async run() {
      await request("PUT", `${playerPath(id)}/role`, { role });
      return `${name} is now an ${ROLE_NAMES[role]}.`;
    },
  };
}

function revoke({ id, name, role }: ManagedPlayer): Action | null {
  if (!role) return null;
  return {
    label: "Remove the role",
    question: `Remove the role of ${name}?`,
    consequence: `They stop being an ${ROLE_NAMES[role]} at once, and keep their account and their games.`,
    isHarsh: true,
    async run() {
      await request("PUT", `${playerPath(id)}/role`, { role: null });
      return `${name} has no role now.`;
    },
  };
}

/** Only accounts have roles, and nobody can change their own. */
export function roleActions(player: ManagedPlayer, viewer: string | undefined): (Action | null)[] {
  if (!isAccount(player) || player.id === viewer) return [];
  return [grant(player, "organiser"), grant(player, "admin"), revoke(player)];
}
