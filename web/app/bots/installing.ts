import { pythonOn, type System, systemOf } from "@ui/system";
import type { Package, Platform } from "@wire";

interface Computer {
  value: Platform;
  label: string;
  system: System;
}

const WINDOWS: Computer = { value: "windows-x64", label: "Windows", system: "windows" };
const MAC: Computer = { value: "macos-arm64", label: "macOS, Apple silicon", system: "macos" };
const LINUX: Computer = { value: "linux-x64", label: "Linux", system: "linux" };
const LINUX_ON_ARM: Computer = { value: "linux-arm64", label: "Linux on Arm", system: "linux" };

export const COMPUTERS: Computer[] = [
  WINDOWS,
  { value: "windows-arm64", label: "Windows on Arm", system: "windows" },
  MAC,
  { value: "macos-x64", label: "macOS, Intel", system: "macos" },
  LINUX,
  LINUX_ON_ARM,
];

/** Every Mac's browser claims to be on Intel, so the newer kind is taken. */
export function guessPlatform(userAgent: string): Platform {
  const linux = /aarch64|arm64/.test(userAgent) ? LINUX_ON_ARM : LINUX;
  return { windows: WINDOWS, macos: MAC, linux }[systemOf(userAgent)].value;
}

export function systemOfPlatform(platform: Platform): System {
  return COMPUTERS.find(({ value }) => value === platform)?.system ?? "linux";
}

/** The server lists the one to prefer first. */
export function packagesFor(platform: Platform, packages: Package[]) {
  const own = packages.filter((it) => it.platform === platform);
  return {
    wheel: own.find(({ kind }) => kind === "wheel"),
    archive: own.find(({ kind }) => kind === "archive"),
    source: packages.find(({ kind }) => kind === "source"),
  };
}

export function pathOf({ name }: Package): string {
  return `/api/v1/packages/${name}`;
}

/** Homebrew and most kinds of Linux let pip install only into a virtual environment. */
export function pipCommands(system: System, what: string): string {
  const install = `${pythonOn(system)} -m pip install ${what}`;
  if (system === "windows") return install;
  return ["python3 -m venv parlor-env", "source parlor-env/bin/activate", install].join("\n");
}
