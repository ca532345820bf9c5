import { type System, systemOf } from "@ui/system";
import type { Platform } from "@wire";

export const COMPUTERS: Record<Platform, { label: string; system: System }> = {
  "windows-x64": { label: "Windows", system: "windows" },
  "windows-arm64": { label: "Windows on Arm", system: "windows" },
  "macos-arm64": { label: "macOS, Apple silicon", system: "macos" },
  "macos-x64": { label: "macOS, Intel", system: "macos" },
  "linux-x64": { label: "Linux", system: "linux" },
  "linux-arm64": { label: "Linux on Arm", system: "linux" },
};

export const COMPUTER_CHOICES = (Object.keys(COMPUTERS) as Platform[]).map((value) => ({
  value,
  label: COMPUTERS[value].label,
}));

export function guessPlatform(userAgent: string): Platform {
  const system = systemOf(userAgent);
  if (system === "windows") return "windows-x64";
  // Every Mac's browser claims to be on Intel, so the newer kind is taken.
  if (system === "macos") return "macos-arm64";
  return /aarch64|arm64/.test(userAgent) ? "linux-arm64" : "linux-x64";
}
