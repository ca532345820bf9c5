import { type BaseQueryFn, createApi } from "@reduxjs/toolkit/query/react";
import type * as Wire from "@wire";
import { type Failure, failureOf, request } from "../net/http";

/** A path to get, or a path and a body to post. */
const baseQuery: BaseQueryFn<string | [string, unknown], unknown, Failure> = async (query) => {
  try {
    return { data: await (typeof query === "string" ? request("GET", query) : request("POST", ...query)) };
  } catch (cause) {
    return { error: failureOf(cause) };
  }
};

export function search(params: Record<string, string | null>): string {
  return `?${new URLSearchParams(Object.entries(params).flatMap(([key, value]) => (value ? [[key, value]] : [])))}`;
}

/** The server's lists leave scripted games out unless asked, since older clients cannot read them. */
const WITH_SCRIPTS = { scripts: "true" };
const LOBBIES_A_PAGE = 50;
const segment = encodeURIComponent;

export interface GamesFilter {
  player: string;
  ruleset: string | null;
  outcome: string | null;
}

interface GameWanted {
  id: string;
  /** Not sent. A hidden game reads differently to each visitor. */
  reader: string | undefined;
}

interface ContestsWanted {
  lobby: string;
  /** Not sent. The list is read again whenever this changes. */
  stamp: string;
}

export const reads = createApi({
  baseQuery,
  keepUnusedDataFor: 0,
  refetchOnMountOrArgChange: true,
  endpoints: (build) => ({
    server: build.query<Wire.ServerInfo, void>({ query: () => "server" }),
    packages: build.query<Wire.Package[], void>({ query: () => "packages" }),
    stake: build.query<Wire.StakeInfo, void>({ query: () => "stake" }),
    lobby: build.query<Wire.Lobby, string>({ query: (codeOrId) => `lobbies/${segment(codeOrId)}` }),
    game: build.query<Wire.Game, GameWanted>({ query: ({ id }) => `games/${segment(id)}` }),
    // A version never changes, so it is read once.
    script: build.query<Wire.ScriptInfo, string>({
      query: (sha256) => `scripts/${segment(sha256)}`,
      keepUnusedDataFor: 3600,
    }),
    record: build.query<Wire.GameRecord, string>({ query: (id) => `games/${segment(id)}/record` }),
    contest: build.query<Wire.Contest, { lobby: string; number: number }>({
      query: ({ lobby, number }) => `lobbies/${lobby}/contests/${number}`,
    }),
    match: build.query<Wire.MatchDetail, string>({ query: (id) => `matches/${segment(id)}` }),
    waiting: build.query<Wire.Waiting[], void>({ query: () => `quick-match${search(WITH_SCRIPTS)}` }),
    frames: build.query<Wire.Frames, Wire.FramesWanted>({ query: (wanted) => ["positions", wanted] }),
    analysis: build.query<Wire.AnalysisProgress, string | Wire.FramesWanted>({
      query: (game) => (typeof game === "string" ? `games/${game}/analysis` : ["analysis", game]),
    }),
    profile: build.query<Wire.Profile, string>({ query: (id) => `players/${segment(id)}${search(WITH_SCRIPTS)}` }),
    rankingSizes: build.query<Wire.RankingSize[], void>({ query: () => "rankings" }),
    rankings: build.query<Wire.Rankings, { ruleset: Wire.Ruleset; page: number }>({
      query: ({ ruleset, page }) => `rankings/${segment(ruleset)}?page=${page}`,
    }),
    bots: build.query<Wire.OwnBot[], void>({ query: () => "me/bots" }),
    listed: build.infiniteQuery<Wire.LobbySummary[], void, string | null>({
      infiniteQueryOptions: {
        initialPageParam: null,
        getNextPageParam: (page) => (page.length < LOBBIES_A_PAGE ? null : page.at(-1)?.id),
      },
      query: ({ pageParam }) => `lobbies${search({ ...WITH_SCRIPTS, before: pageParam })}`,
    }),
    contests: build.infiniteQuery<Wire.ContestPage, ContestsWanted, number | null>({
      infiniteQueryOptions: { initialPageParam: null, getNextPageParam: (page) => page.next },
      query: ({ queryArg: { lobby }, pageParam }) =>
        `lobbies/${lobby}/contests${search({ before: pageParam?.toString() ?? null })}`,
    }),
    games: build.infiniteQuery<Wire.GamePage, GamesFilter, string | null>({
      infiniteQueryOptions: { initialPageParam: null, getNextPageParam: (page) => page.next },
      query: ({ queryArg: { player, ...filter }, pageParam }) =>
        `players/${segment(player)}/games${search({ ...WITH_SCRIPTS, ...filter, after: pageParam })}`,
    }),
  }),
});
