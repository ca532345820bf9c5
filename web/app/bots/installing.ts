import { pythonOn, type System } from "@ui/system";
import type { Package, Platform } from "@wire";
import { API } from "../net/http";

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
  return `${API}/packages/${name}`;
}

/** Homebrew and most kinds of Linux let pip install only into a virtual environment. */
export function pipCommands(system: System, what: string): string {
  const install = `${pythonOn(system)} -m pip install ${what}`;
  if (system === "windows") return install;
  return ["python3 -m venv parlor-env", "source parlor-env/bin/activate", install].join("\n");
}
