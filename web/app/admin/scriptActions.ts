import type { ManagedScript } from "@wire";
import { request } from "../net/http";
import type { Action } from "./action";

export const LARGEST_KIB = 256;

const retirementOf = (name: string) => `admin/scripts/${encodeURIComponent(name)}/retirement`;

export function upload(file: File): Action {
  return {
    label: "Upload",
    question: `Upload ${file.name}?`,
    consequence:
      "The server checks the script, and then offers its game to everyone. If a script of the same name was uploaded before, new lobbies get this version, and older games keep theirs.",
    async run() {
      if (file.size > LARGEST_KIB * 1024)
        throw new Error(`This file is too large: a script can have ${LARGEST_KIB} KiB.`);
      const { title } = await request<ManagedScript>("POST", "admin/scripts", file);
      return `${title} is on offer.`;
    },
  };
}

export function retire({ name, title }: ManagedScript): Action {
  return {
    label: "Retire",
    question: `Retire ${title}?`,
    consequence:
      "It leaves the home page, and no new lobby can be made for it. Games in play go on, results stay, and you can restore it.",
    isHarsh: true,
    async run() {
      await request("PUT", retirementOf(name), {});
      return `${title} is retired.`;
    },
  };
}

export function restore({ name, title }: ManagedScript): Action {
  return {
    label: "Restore",
    question: `Restore ${title}?`,
    consequence: "It returns to the home page, and anyone can make a lobby for it.",
    async run() {
      await request("DELETE", retirementOf(name));
      return `${title} is on offer again.`;
    },
  };
}
