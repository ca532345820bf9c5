/** The way back travels in the fragment, which no server sees, since it may hold a code or a host's key. */
const PREFIX = "#next=";

/** The page for signing in, which then leads on to `next`. */
export const signInPath = (next: string) => `/account${PREFIX}${encodeURIComponent(next)}`;

/** Null unless it is a path on this site, so that no link can pass someone on to another. */
export function localPath(path: string): string | null {
  if (!path.startsWith("/")) return null;
  try {
    const { origin, pathname, search, hash } = new URL(path, location.origin);
    // Resolving "/.//host" leaves a path that would be read as a host.
    return origin === location.origin && !pathname.startsWith("//") ? pathname + search + hash : null;
  } catch {
    return null;
  }
}

/** Where the fragment of a `signInPath` leads. */
export function nextIn(fragment: string): string | null {
  return localPath(new URLSearchParams(fragment.slice(1)).get("next") ?? "");
}
