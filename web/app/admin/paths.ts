/** A player's page among the admin pages. */
export const managePath = (id: string) => `/admin/players/${encodeURIComponent(id)}`;
