import type { Choice } from "@ui/basics/Field";

/** A link with a key in it, which the server gives only once. */
export interface SecretLink {
  title: string;
  url: string;
  /** What it is, if it is not "the link". */
  what?: string;
  advice: string;
}

/** Something that an administrator, or anyone in a league, can do, with the words that ask them first. */
export interface Action {
  /** On the button that offers it, and on the one that goes ahead. */
  label: string;
  question: string;
  consequence: string;
  /** It takes something away from somebody. */
  isHarsh?: boolean;
  /** What must be typed for it, if anything. */
  field?: { label: string; hint: string; type?: string; maxLength?: number; required?: boolean };
  /** Or what must be chosen for it. */
  menu?: { label: string; choices: readonly Choice<string>[] };
  /** What the field or the menu holds at first. */
  initial?: string;
  /** Resolves to a sentence that says what was done, or to a link to hand on. */
  run: (typed: string) => Promise<string | SecretLink>;
}
