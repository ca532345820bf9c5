export type System = "windows" | "macos" | "linux";

/** On a phone, the system whose commands are the likeliest to suit its owner's computer. */
export function systemOf(userAgent: string): System {
  if (userAgent.includes("Windows")) return "windows";
  return userAgent.includes("Mac OS") ? "macos" : "linux";
}

/** On Windows, `python3` only points to the Store. */
export function pythonOn(system: System): string {
  return system === "windows" ? "py" : "python3";
}

/** A command that runs a Python bot, as this visitor has to type it. */
export function forOwnSystem(command: string): string {
  return command.replace('"python3 ', `"${pythonOn(systemOf(navigator.userAgent))} `);
}
