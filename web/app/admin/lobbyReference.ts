import { slugOf } from "../home/CodeForm";

/** A lobby's code or id, or the id of one of its games. */
type LobbyReference = { lobby: string } | { game: string };

const LINK = /\/(join|lobby|watch|tournament|game|replay)\/([\w-]+)/;
const CODE_OR_ID = /^[\w-]+$/;

/** Reads three words, an id, or a link to any page of a lobby. Null if nothing is typed. */
export function lobbyReference(typed: string): LobbyReference | null {
  const text = typed.trim();
  const [, page, key] = text.match(LINK) ?? [];
  if (key) return page === "game" || page === "replay" ? { game: key } : { lobby: key };
  const lobby = CODE_OR_ID.test(text) ? text : slugOf(text);
  return lobby ? { lobby } : null;
}
