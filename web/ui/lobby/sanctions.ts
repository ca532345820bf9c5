/** What an administrator has done to a lobby, for its host and players. */
export const SANCTIONS = {
  unlisted: "An administrator has taken this lobby off the public list, and it cannot be listed again.",
  closed: "An administrator has closed this lobby. Anything that was in play is called off.",
};
