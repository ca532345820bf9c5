import type { Level, NewLobby, Ruleset, Start } from "@wire";
import { stored } from "../storage";

export interface Table {
  level: Level;
  /** How many house players to seat; none for solo play. */
  opponents: number;
  /** The visitor's seat. */
  seat: number;
}

/** A way to begin, as plain data, so that it can wait while the visitor signs in. */
export type Plan =
  | { kind: "match"; lobby: NewLobby }
  | { kind: "house"; lobby: NewLobby; table: Table; start: Start }
  | { kind: "stranger"; ruleset: Ruleset; rated: boolean };

/** Single sign-on leaves the page, so memory would not do. */
const storedPlan = stored("parlor.plan", "sessionStorage");

export const keepPlan = (plan: Plan) => storedPlan.set(JSON.stringify(plan));

/** Gives it once only, so that Back and reload begin nothing. */
export function takePlan(): Plan | null {
  const text = storedPlan.get();
  storedPlan.set(null);
  return text ? JSON.parse(text) : null;
}
