import type * as Wire from "@wire";
import { reads, search } from "../store/reads";

const PAGE_LENGTH = 50;

/** For lists that come newest first, each page from before the last id of the one before. */
const BY_LAST_ID = {
  initialPageParam: null,
  getNextPageParam: (page: { id: string }[]) => (page.length < PAGE_LENGTH ? null : page.at(-1)?.id),
};

/** One tag for all, since an act shows in many places: a ban changes a player, their bots, the reports and the log. */
const providesTags = ["admin"] as const;

export const playerPath = (id: string) => `admin/players/${encodeURIComponent(id)}`;

export interface PlayerFilter {
  q: string;
  show: "accounts" | "everyone" | "banned" | "staff";
}

export const adminReads = reads
  .enhanceEndpoints({
    addTagTypes: providesTags,
    endpoints: { server: { providesTags }, listed: { providesTags }, lobby: { providesTags } },
  })
  .injectEndpoints({
    endpoints: (build) => ({
      reports: build.query<Wire.Report[], void>({ query: () => "admin/reports", providesTags }),
      managedPlayers: build.infiniteQuery<Wire.ManagedPlayer[], PlayerFilter, string | null>({
        infiniteQueryOptions: BY_LAST_ID,
        query: ({ queryArg, pageParam }) => `admin/players${search({ ...queryArg, before: pageParam })}`,
        providesTags,
      }),
      managedPlayer: build.query<Wire.ManagedPlayer, string>({ query: playerPath, providesTags }),
      managedBots: build.query<Wire.ManagedPlayer[], string>({ query: (id) => `${playerPath(id)}/bots`, providesTags }),
      invites: build.query<Wire.Invite[], void>({ query: () => "admin/invites", providesTags }),
      managedScripts: build.query<Wire.ManagedScript[], void>({ query: () => "admin/scripts", providesTags }),
      health: build.query<Wire.ServerHealth, void>({ query: () => "admin/health" }),
      log: build.infiniteQuery<Wire.LogEntry[], string | null, string | null>({
        infiniteQueryOptions: BY_LAST_ID,
        query: ({ queryArg: subject, pageParam }) => `admin/log${search({ subject, before: pageParam })}`,
        providesTags,
      }),
    }),
  });

export const rereadAll = () => adminReads.util.invalidateTags([...providesTags]);
