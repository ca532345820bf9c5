import type * as Wire from "@wire";
import { reads, search } from "../store/reads";
import { namedGame, namedGames, namedJobs, namedLeague } from "./naming";
import { apiPath, entryPath } from "./paths";

/** One tag for all, since an act shows in many places: an upload changes a team, the standings and the jobs. */
const providesTags = ["league"] as const;

export const leagueReads = reads.enhanceEndpoints({ addTagTypes: providesTags }).injectEndpoints({
  endpoints: (build) => ({
    // The visitor's id is not sent. It keeps one account's list from being shown to the next.
    leagues: build.query<Wire.LeagueSummary[], string>({ query: () => "leagues", providesTags }),
    leagueSummary: build.query<Wire.LeagueSummary, string>({
      query: (code) => apiPath({ code }, "summary"),
      providesTags,
    }),
    league: build.query<Wire.League, string>({
      query: (code) => apiPath({ code }),
      transformResponse: namedLeague,
      providesTags,
    }),
    practiceLadder: build.query<Wire.League, string>({
      query: (code) => `${apiPath({ code })}?ladder=true`,
      transformResponse: namedLeague,
      providesTags,
    }),
    teams: build.query<Wire.Team[], string>({ query: (code) => apiPath({ code }, "teams"), providesTags }),
    team: build.query<Wire.Team, { code: string; id: string }>({
      query: ({ code, id }) => apiPath({ code }, "teams", id),
      providesTags,
    }),
    entry: build.query<Wire.Entry, string>({ query: entryPath }),
    entryGames: build.infiniteQuery<Wire.EntryGames, string, string | null>({
      infiniteQueryOptions: { initialPageParam: null, getNextPageParam: (page) => page.next },
      query: ({ queryArg: id, pageParam }) => `${entryPath(id)}/games${search({ after: pageParam })}`,
      transformResponse: namedGames,
    }),
    leagueGame: build.query<Wire.LeagueGame, string>({
      query: (id) => `league-games/${encodeURIComponent(id)}`,
      transformResponse: namedGame,
    }),
    runners: build.query<Wire.LeagueRunner[], string>({ query: (code) => apiPath({ code }, "runners"), providesTags }),
    stuckJobs: build.query<Wire.StuckJob[], string>({
      query: (code) => apiPath({ code }, "jobs"),
      transformResponse: namedJobs,
      providesTags,
    }),
  }),
});

export const rereadLeague = () => leagueReads.util.invalidateTags([...providesTags]);
