import type { LobbyOptions } from "@ui/lobby/SettingsFields";
import type { Lobby, LobbyChange } from "@wire";
import { useRef, useState } from "react";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";

/** A lobby's settings as its host edits them: shown at once, saved in order, and taken back if refused. */
export function useOptions(lobby: Lobby) {
  const { run } = useAction();
  const [edits, setEdits] = useState<LobbyChange>({});
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  const { title, listed, locked, settings } = lobby;
  const saved: LobbyOptions = { ...settings, title, listed, locked };

  // Once the lobby shows an edit it is dropped, so that a change from another browser can show too.
  const entries = Object.entries(edits);
  const landed = entries.every(
    ([key, value]) => JSON.stringify(saved[key as keyof LobbyOptions]) === JSON.stringify(value),
  );
  if (entries.length > 0 && landed) setEdits({});

  const change = (edit: LobbyChange) => {
    setEdits((earlier) => ({ ...earlier, ...edit }));
    saving.current = saving.current.then(async () => {
      if (!(await run(() => lobbies.change(lobby.id, edit)))) setEdits({});
    });
  };
  return { options: { ...saved, ...edits } as LobbyOptions, change, allSaved: () => saving.current };
}
