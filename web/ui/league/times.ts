import { count, moment } from "../text";

const MINUTE_MS = 60_000;

/** "3 Mar 2026, 14:05 CET", in the viewer's time zone. */
export function zonedMoment(time: number): string {
  const parts = new Intl.DateTimeFormat("en-GB", { timeZoneName: "short" }).formatToParts(time);
  const zone = parts.find(({ type }) => type === "timeZoneName");
  return zone ? `${moment(time)} ${zone.value}` : moment(time);
}

/** Its two largest units, rounded down so that nobody counts on time that they do not have. */
export function timeLeft(ms: number): string {
  const seconds = Math.max(Math.floor(ms / 1000), 0);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (days > 0) return `${count(days, "day")} ${hours % 24} h`;
  if (hours > 0) return `${hours} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}

/** As a `datetime-local` input holds it. */
export function toLocalInput(time: number | null): string {
  if (time === null) return "";
  const offsetMs = new Date(time).getTimezoneOffset() * MINUTE_MS;
  return new Date(time - offsetMs).toISOString().slice(0, "2026-03-03T14:05".length);
}

export function fromLocalInput(text: string): number | null {
  const time = new Date(text).getTime();
  return Number.isNaN(time) ? null : time;
}

export const zoneHint = () => `In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`;
