import { Button } from "@ui/basics/Button";
import { TextField } from "@ui/basics/Field";
import { type SubmitEvent, useState } from "react";
import { useNavigate } from "react-router";
import { lobbies } from "../net/commands";
import { failureOf, request } from "../net/http";

/** People paste the whole link as often as they type the words. */
export function slugOf(typed: string): string {
  const words = typed
    .replace(/^.*\/(?:join|league)\/([^/?#]*).*/, "$1")
    .toLowerCase()
    .match(/[\p{L}\d]+/gu);
  return words?.join("-") ?? "";
}

/** Each resolves to the page for a code, if it is one of that kind. */
const FINDERS = {
  lobby: (slug: string) => lobbies.find(slug).then(() => `/join/${slug}`),
  league: (slug: string) => request("GET", `leagues/${encodeURIComponent(slug)}/summary`).then(() => `/league/${slug}`),
};

type Kind = keyof typeof FINDERS;

/** If it is neither kind, the refusal is the likelier kind's. */
async function findPage(slug: string, first: Kind): Promise<string> {
  try {
    return await FINDERS[first](slug);
  } catch (cause) {
    if (failureOf(cause).code !== "not_found") throw cause;
    const second = first === "lobby" ? "league" : "lobby";
    return FINDERS[second](slug).catch(() => Promise.reject(cause));
  }
}

/** Takes the three words of a lobby or a league. */
export function CodeForm({ first = "lobby" }: { first?: Kind }) {
  const navigate = useNavigate();
  const [code, setCode] = useState("");
  const [error, setError] = useState<string | null>(null);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const slug = slugOf(code);
    if (!slug) return setError("Type the three words that the host gave you.");
    // A team's link has its key.
    const invitation = code.match(/\?team=[\w-]+/)?.[0] ?? "";
    findPage(slug, first).then(
      (path) => navigate(path + invitation),
      (cause) => setError(failureOf(cause).message),
    );
  };
  return (
    <form className="card" onSubmit={submit}>
      <TextField
        label="Have a code?"
        className="code-input"
        placeholder="kitten sky lamp"
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
        value={code}
        error={error}
        onChange={(value) => {
          setCode(value);
          setError(null);
        }}
        action={
          <Button type="submit" variant="primary">
            Join
          </Button>
        }
      />
    </form>
  );
}
