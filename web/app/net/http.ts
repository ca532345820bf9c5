import type { ErrorBody, ErrorCode } from "@wire";
import { storedToken } from "../storage";
import { parseAnswer } from "./answers";

export const API = "/api/v1";

const PATIENCE_MS = 30_000;

export interface Failure {
  code: ErrorCode;
  message: string;
}

export class Refusal extends Error implements Failure {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** An administrator has banned the caller. The message holds the reason. */
export class SiteBan extends Refusal {}

export function failureOf(cause: unknown): Failure {
  if (cause instanceof Refusal) return { code: cause.code, message: cause.message };
  return { code: "internal", message: cause instanceof Error ? cause.message : "Something went wrong. Try again." };
}

const unreachable = () =>
  new Refusal("unavailable", "The server cannot be reached. Check your connection and try again.");

/** How the server's parsers begin a complaint, which has the same code as a refusal that is meant for people. */
const PARSER_COMPLAINT = /^(The body |Failed to deserialize)/;

/** The server's sentence, unless that is worded for programmers. */
function plainWords({ code, message }: Failure): string {
  if (code === "unauthorized") {
    return "You are no longer signed in. Choose “Sign in” at the top of the page, or try again.";
  }
  if (code === "bad_request" || PARSER_COMPLAINT.test(message)) {
    return "The server could not make sense of that. Check the address, or what you typed.";
  }
  return message;
}

export const watchers = {
  /** Told when the stored token is refused, whichever page made the request. */
  onUnauthorized: () => {},
};

interface Manner {
  /** In place of the stored one. */
  token?: string | null;
  /** It may be large, so it has no time limit. */
  slow?: boolean;
}

function parse<T>(text: string): T {
  try {
    return parseAnswer<T>(text);
  } catch {
    // Such as a proxy's error page.
    throw unreachable();
  }
}

async function exchange<T>(
  read: (response: Response) => Promise<T>,
  method: string,
  path: string,
  body?: unknown,
  manner: Manner = {},
): Promise<T> {
  const isFile = body instanceof Blob;
  const { token = storedToken.get(), slow = isFile } = manner;
  let response: Response;
  let text: string;
  try {
    response = await fetch(`${API}/${path}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "Content-Type": isFile ? "text/plain" : "application/json" }),
      },
      body: isFile ? body : JSON.stringify(body),
      signal: slow ? null : AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.ok) return await read(response);
    text = await response.text();
  } catch {
    throw unreachable();
  }
  const error = parse<Partial<ErrorBody> | null>(text)?.error;
  if (!error) throw unreachable();
  // The watcher itself asks who the visitor is, and would go round in circles.
  const isLookUp = method === "GET" && path === "me";
  const isTokenRefused = response.status === 401 && error.code !== "wrong_password";
  if (isTokenRefused && !isLookUp) watchers.onUnauthorized();
  if (error.site_ban) throw new SiteBan(error.code, error.message);
  throw new Refusal(error.code, plainWords(error));
}

/** As `request`, but resolves to the answer exactly as it came. */
export function requestText(method: string, path: string, body?: unknown, manner?: Manner): Promise<string> {
  return exchange((response) => response.text(), method, path, body, manner);
}

/** Gets a file of any kind and size. */
export function requestFile(path: string): Promise<Blob> {
  return exchange((response) => response.blob(), "GET", path, undefined, { slow: true });
}

/** Sends a file as it is and anything else as JSON. Every failure is thrown as a `Refusal`. */
export async function request<T = void>(method: string, path: string, body?: unknown, manner?: Manner): Promise<T> {
  const text = await requestText(method, path, body, manner);
  return text === "" ? (undefined as T) : parse<T>(text);
}

/** For requests that are harmless to repeat: rides out a restart of the server. */
export async function insisting<T>(send: () => Promise<T>, attempts = 20, pauseMs = 1000): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await send();
    } catch (cause) {
      if (attempt >= attempts || failureOf(cause).code !== "unavailable") throw cause;
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  }
}
