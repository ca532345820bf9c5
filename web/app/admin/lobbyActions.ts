import { request } from "../net/http";
import type { Action } from "./action";

/** What can be done to a lobby. */

interface NamedLobby {
  id: string;
  /** Its title, or failing that its game. */
  name: string;
}

export function unlist({ id, name }: NamedLobby): Action {
  return {
    label: "Unlist",
    question: `Unlist “${name}”?`,
    consequence: "It leaves the public list for good, and its host is told. Play goes on, and its links still work.",
    isHarsh: true,
    async run() {
      await request("DELETE", `admin/lobbies/${id}/listing`);
      return "The lobby is off the public list.";
    },
  };
}

export function removeTitle({ id, name }: NamedLobby): Action {
  return {
    label: "Remove the title",
    question: `Remove the title “${name}”?`,
    consequence: "The lobby goes by the name of its game instead. Play goes on.",
    isHarsh: true,
    async run() {
      await request("DELETE", `admin/lobbies/${id}/title`);
      return "The title is removed.";
    },
  };
}

export function close({ id, name }: NamedLobby): Action {
  return {
    label: "Close the lobby",
    question: `Close “${name}” for good?`,
    consequence:
      "Anything in play is called off, and nobody can play there again. It leaves the public list, and its host and players are told. Finished results keep their pages.",
    isHarsh: true,
    async run() {
      await request("DELETE", `admin/lobbies/${id}`);
      return "The lobby is closed.";
    },
  };
}
