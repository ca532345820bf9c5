import { Button } from "@ui/basics/Button";
import { TextField } from "@ui/basics/Field";
import { type SubmitEvent, useState } from "react";
import { useNavigate } from "react-router";
import { lobbies } from "../net/commands";
import { failureOf } from "../net/http";

/** People paste the whole link as often as they type the words. */
export function slugOf(typed: string): string {
  const words = typed
    .replace(/^.*\/join\//, "")
    .toLowerCase()
    .match(/[\p{L}\d]+/gu);
  return words?.join("-") ?? "";
}

export function CodeForm() {
  const navigate = useNavigate();
  const [code, setCode] = useState("");
  const [error, setError] = useState<string | null>(null);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const slug = slugOf(code);
    if (!slug) return setError("Type the three words that the host gave you.");
    lobbies.find(slug).then(
      () => navigate(`/join/${slug}`),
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
