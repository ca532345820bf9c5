import { count, moment } from "@ui/text";
import type { Invite } from "@wire";
import { request } from "../net/http";
import type { Action } from "./action";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
export const WEEK_MS = 7 * DAY_MS;

export const LIVES = [
  { value: HOUR_MS, label: "An hour" },
  { value: DAY_MS, label: "A day" },
  { value: WEEK_MS, label: "A week" },
  { value: 30 * DAY_MS, label: "30 days" },
  { value: 365 * DAY_MS, label: "A year" },
];

type InviteState = "Open" | "Cancelled" | "Used up" | "Expired";

export function stateOf({ cancelled, uses, most_uses, expires_at }: Invite, now: number): InviteState {
  if (cancelled) return "Cancelled";
  if (uses >= most_uses) return "Used up";
  return expires_at <= now ? "Expired" : "Open";
}

export function invite(note: string, uses: number, lifeMs: number, onMade: () => void): Action {
  const accounts = count(uses, "account");
  const life = LIVES.find(({ value }) => value === lifeMs)?.label.toLowerCase();
  return {
    label: "Make the link",
    question: note ? `Invite “${note}”?` : "Make an invitation?",
    consequence: `For ${life}, the link lets whoever has it make ${uses > 1 ? `an account, up to ${accounts} in all` : accounts}. You can cancel it at any time.`,
    async run() {
      const made = await request<Invite>("POST", "admin/invites", { note, most_uses: uses, life_ms: lifeMs });
      onMade();
      const advice = `It can make ${accounts}, until ${moment(made.expires_at)}.`;
      return { title: "The invitation link", url: made.url ?? "", advice };
    },
  };
}

export function cancel({ id, note }: Invite): Action {
  return {
    label: "Cancel the link",
    question: note ? `Cancel the invitation for “${note}”?` : "Cancel this invitation?",
    consequence: "Its link stops working for good. The accounts that it has made stay.",
    isHarsh: true,
    async run() {
      await request("DELETE", `admin/invites/${id}`);
      return "The invitation is cancelled.";
    },
  };
}
