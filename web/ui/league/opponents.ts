import { LEVELS } from "../lobby/choices";

export const HOUSE_OPPONENTS = LEVELS.map(({ value }) => ({ value: `house:${value}`, label: `House (${value})` }));

export const OPPONENTS_WORDING = {
  label: "Fixed opponents",
  hint: "Every entry plays these, up to 8, and the marks give its score against each.",
};
