import type { ErrorBody, ErrorCode } from "@wire";
import { storedToken } from "../storage";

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

export function failureOf(cause: unknown): Failure {
  if (cause instanceof Refusal) return { code: cause.code, message: cause.message };
  return { code: "internal", message: cause instanceof Error ? cause.message : "Something went wrong. Try again." };
}

const unreachable = () =>
  new Refusal("unavailable", "The server cannot be reached. Check your connection and try again.");

/** Sends a file as it is and anything else as JSON. Every failure is thrown as a `Refusal`. */
export async function request<T = void>(method: string, path: string, body?: unknown): Promise<T> {
  const token = storedToken.get();
  const isFile = body instanceof Blob;
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(`${API}/${path}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "Content-Type": isFile ? "text/plain" : "application/json" }),
      },
      body: isFile ? body : JSON.stringify(body),
      signal: isFile ? null : AbortSignal.timeout(PATIENCE_MS),
    });
    answer = response.status === 204 ? undefined : await response.json();
  } catch {
    throw unreachable();
  }
  if (response.ok) return answer as T;
  const error = (answer as Partial<ErrorBody> | null)?.error;
  throw error ? new Refusal(error.code, error.message) : unreachable();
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
