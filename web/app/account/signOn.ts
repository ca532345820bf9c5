import type { Credentials } from "@wire";
import { accounts } from "../net/commands";
import { stored } from "../storage";
import { adopt } from "../store/identity";

/** What a sign-on is for. It is kept across the visit to the provider, and for another try. */
export interface Purpose {
  /** Where to go afterwards. */
  next: string;
  invite?: string;
  /** It links the provider's user to the account that is signed in. */
  linking?: boolean;
}

/** A tab has its own, so that two sign-ons cannot take each other's key. */
const storedKey = stored("parlor.sign-on-key", "sessionStorage");
const storedPurpose = stored("parlor.sign-on-purpose", "sessionStorage");

/** The visitor may stop the provider's page from loading, and nothing tells of that. */
const LEAVING_MS = 10_000;

/** Keeps a button busy while the browser leaves, and frees it if Back brings this page up again. */
function comingBack(): Promise<unknown> {
  return new Promise((resolve) => {
    addEventListener("pageshow", resolve, { once: true });
    setTimeout(resolve, LEAVING_MS);
  });
}

/** Sends the browser to the provider. Linking takes the account's `password`. */
export async function beginSignOn(purpose: Purpose, password?: string) {
  const { url, key } = await accounts.beginSignOn({ invite: purpose.invite, link_with_password: password });
  storedKey.set(key);
  storedPurpose.set(JSON.stringify(purpose));
  location.assign(url);
  await comingBack();
}

/** Of the latest sign-on that this tab began. */
export function keptPurpose(): Purpose {
  const usual = { next: "/account" };
  try {
    return { ...usual, ...JSON.parse(storedPurpose.get() ?? "{}") };
  } catch {
    return usual;
  }
}

/** Passes on the query with which the provider sent the browser back. Null if no sign-on is under way. */
export async function finishSignOn(query: URLSearchParams): Promise<Credentials | null> {
  const key = storedKey.get();
  if (!key || query.size === 0) return null;
  // A key works once, so nothing may send it again.
  storedKey.set(null);
  const field = (name: string) => query.get(name) ?? undefined;
  const answer = {
    key,
    state: field("state") ?? "",
    code: field("code"),
    error: field("error"),
    error_description: field("error_description"),
  };
  return adopt(accounts.finishSignOn(answer));
}
