// Generated from docs/openapi.json by `npm run generate`. Do not edit.

/** A player who is away from their game. */
export type Absence = {
  /** What becomes of them, once the wait is over and it is their turn. */
  rule: AbsenceRule;
  /** Their seat. */
  seat: Seat;
  /** How much longer they are waited for; null if only their clock limits that. */
  wait_ms: number | null;
};

/** What becomes of a player who stays away. */
export type AbsenceRule = "clock" | "forfeit" | "claim" | "played_for" | "unknown";

/** What an administrator has done. */
export type Act = "rename" | "ban" | "pardon" | "reset_link" | "grant_role" | "revoke_role" | "void_games" | "unlist_lobby" | "clear_title" | "close_lobby" | "upload_script" | "retire_script" | "restore_script" | "invite" | "cancel_invite" | "dismiss_report" | "change_site" | "unknown";

/** Something that a person may do in a game, whoever's turn it is. */
export type Action = "draw" | "call_off" | "undo" | "unknown";

/** A game, or its first plies, looked over by the engine. */
export type Analysis = {
  /** One for each move by a seat. */
  decisions: Decision[];
  /** One for the start and one after each ply. */
  outlooks: Outlook[];
  /** For each seat when the unit is points, and otherwise empty. */
  splits: Split[];
  /** What the values and losses are measured in. */
  unit: Unit;
};

/** As much of an analysis as is ready. Ask again until it is `complete`. */
export type AnalysisProgress = Analysis & {
  /** Whether every position has been analysed. */
  complete: boolean;
  /** The positions that the whole analysis has outlooks for. */
  positions: number;
};

/** Why a request was refused. A refused request changes nothing. */
export type ApiError = {
  /** For programs to tell refusals apart by. */
  code: ErrorCode;
  /** A sentence for people that says what to do. */
  message: string;
  /** An administrator has banned the caller from the site. The message gives any reason. */
  site_ban?: boolean;
};

/** How long the house plays for a player. */
export type Autoplay = "off" | "turn" | "game";

/** Asks the house to play for the caller, or to stop. */
export type AutoplayChange = {
  /** For how long. */
  mode: Autoplay;
};

/** A ban from the whole site. */
export type Ban = {
  /** When it began, in milliseconds since 1970. */
  at: number;
  /** What the player is told; may be empty. */
  reason: string;
  /** It is the ban of the bot's owner, and ends with that. */
  through_owner: boolean;
};

/** The part of a double elimination that a match belongs to. */
export type Bracket = "winners" | "losers" | "final";

/** A round that a player sat out. */
export type Bye = {
  /** The player's index in seeding order. */
  player: number;
  /** From 1. */
  round: number;
};

/** A place that may hold a piece or a text, and may stand for a move. */
export type Cell = {
  color?: Color | null;
  fill?: Color | null;
  /** Whether it stands out, as the last move or a winning line does. */
  highlight?: boolean;
  /** What a screen reader says in place of its own description. */
  label?: string | null;
  /** What choosing it plays, while that is legal. */
  move?: string | null;
  shape?: Shape | null;
  /** On the piece, or alone. A die or a card with none is face down. */
  text?: string | null;
};

/** The chain's answer: one of the two. */
export type ChainAnswer = {
  /** Null if the call succeeded. */
  error?: unknown;
  /** Null if the call failed. */
  result?: unknown;
};

/** An Ethereum JSON-RPC request. */
export type ChainRequest = {
  /** Such as `eth_call`. */
  method: string;
  /** The method's arguments, in order. */
  params?: unknown[];
};

/** Names an entry to play against. */
export type Challenge = {
  /** A team's entry from the standings, a fixed opponent, or any good entry of the caller's own. */
  entry: string;
};

/** Makes the caller a lobby's host. */
export type Claim = {
  /** One of the lobby's host keys. */
  key: string;
  /** Whether to leave the present host their seat. By default it passes to the caller too. */
  leave_seat?: boolean;
};

/** One text frame from a client. Each is answered by one `ok` or `error`, in order. */
export type ClientMessage = Command & {
  /** Any number, handed back in the answer. */
  id?: number | null;
};

/** The time of the player who is to move. */
export type Clock = {
  /** Present on a total clock, where `remaining_ms` is for the whole game: what each move adds. */
  increment_ms?: number | null;
  /** The mover's time for any one move. On a total clock, what they can safely spend on this one. */
  move_time_ms: number;
  /** What was left when this view was made: with the first move's extra time and any wait for a lost connection, without the network grace. */
  remaining_ms: number;
};

/** One of the theme's colours: a seat's, that of text, that of faint text, or a hue. */
export type Color = "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "ink" | "muted" | "red" | "orange" | "yellow" | "green" | "blue" | "purple" | "black" | "white";

/** In these, `lobby` is a lobby's code or its id. */
export type Command = {
  /** The player's token. */
  token: string;
  type: "hello";
} | {
  /** The lobby's code or id. */
  lobby: string;
  type: "play";
} | {
  /** The lobby's code or id. */
  lobby: string;
  type: "stop_playing";
} | {
  /** The lobby's code or id. */
  lobby: string;
  type: "watch_lobby";
} | {
  /** The lobby's code or id. */
  lobby: string;
  type: "unwatch_lobby";
} | {
  /** The game's id. */
  game: GameId;
  type: "watch_game";
} | {
  /** The game's id. */
  game: GameId;
  type: "unwatch_game";
} | {
  /** The game's id. */
  game: GameId;
  /** The move, in the ruleset's notation. */
  move: string;
  /** The length of `moves` in the position being answered. */
  ply: number;
  type: "move";
} | {
  type: "ping";
} | {
  type: "follow";
};

/** Who is at a game. It changes with no move, so it is no part of the game's view. */
export type Company = {
  /** The players who are away, while it is in play. */
  absences: Absence[];
  /** The sockets that watch it, other than its players'. */
  watchers: number;
};

/** The caller's password, for a step that cannot be undone. */
export type Confirmation = {
  /** The account's present password. An account that has none sends any text, within ten minutes of signing on. */
  password: string;
};

/** What one start set going: a single match, or a tournament. */
export type Contest = {
  /** The rounds that players sat out, in a Swiss or a double elimination. */
  byes: Bye[];
  /** Those who went before its end, in that order. */
  departures: Departure[];
  /** When it finished or was stopped; null until then. */
  ended_at: number | null;
  /** How many matches it is likely to take in all. */
  expected_matches: number;
  /** How many rounds it is likely to take in all. */
  expected_rounds: number;
  /** How many matches are over. */
  finished_matches: number;
  /** The host has a stake in it, and so cannot pause it, stop it, replay a match or remove others. */
  host_has_stake: boolean;
  /** Those paired so far, in order of round; at most the latest 2,048. */
  matches: Match[];
  /** Counts the lobby's starts from 1. */
  number: number;
  /** Matches and standings name players by their index here. */
  players: Player[];
  /** Those who have asked for a rematch of a single match that is over. */
  rematch: number[];
  /** The latest round that has been paired, from 1. */
  round: number;
  /** As fixed at the start. `format` is null for a single match. */
  settings: Settings;
  /** Best first. Empty for a single match. */
  standings: Standing[];
  /** When it began, in milliseconds since 1970. */
  started_at: number;
  /** How far it is. */
  state: ContestState;
  /** The names of each standing's `tie_breaks`, in the order in which they apply. */
  tie_breaks: string[];
  /** Who came first, once it is finished: several if nothing parts them, none if nobody earned it. */
  winners: number[];
};

/** A page of a lobby's contests, newest first. */
export type ContestPage = {
  /** At most 20. */
  contests: ContestSummary[];
  /** Pass this as `before` for the next page; null on the last. */
  next: number | null;
};

/** How far a contest is. */
export type ContestState = "playing" | "paused" | "waiting" | "finished" | "stopped";

/** One line of a lobby's list of contests. */
export type ContestSummary = {
  decision?: MatchDecision | null;
  /** When it finished or was stopped; null until then. */
  ended_at: number | null;
  format: Format | null;
  /** Counts the lobby's starts from 1. */
  number: number;
  /** How many took part. */
  players: number;
  /** Whether it was started as rated. */
  rated: boolean;
  /** When it began, in milliseconds since 1970. */
  started_at: number;
  /** How far it is. */
  state: ContestState;
  /** As the contest's own `winners`. */
  winners: Player[];
};

/** A player, and the token with which to act as them. */
export type Credentials = {
  /** Whom the token belongs to. */
  player: Player;
  /** Sent as `Authorization: Bearer TOKEN`. The server keeps only its hash. */
  token: string;
};

/** One move by a seat, beside the engine's choice. */
export type Decision = {
  /** The move that the engine prefers. */
  best: string;
  /** How bad that loss is. */
  grade: Grade;
  /** What the move gave up. */
  loss: number;
  /** The move that was made. */
  played: string;
  /** Its index in `moves`. */
  ply: number;
  /** Who moved. */
  seat: Seat;
};

/** Someone who has gone from a lobby or a contest. */
export type Departure = {
  /** How they went. */
  leaving: Leaving;
  /** Their id. */
  player: PlayerId;
};

/** A place where an account is signed in. */
export type Device = {
  /** Its token opens only the tic-tac-toe REST API. */
  boards_only: boolean;
  /** It is the one that asks. */
  current: boolean;
  /** Names it. It is no secret. */
  id: string;
  /** When it signed in, in milliseconds since 1970; null if that was not recorded. */
  signed_in_at: number | null;
  /** When it was last used, to within a day, in milliseconds since 1970. */
  used_at: number;
  /** What its browser or program called itself at sign-in; may be empty. */
  user_agent: string;
};

/** How players ended a game, other than by moving or forfeiting. */
export type Ending = "agreed_draw" | "aborted" | "claimed" | "deserted" | "unknown";

/** One version of a team's bot. Only that team and the staff see it. */
export type Entry = {
  /** The name of the file that was sent. */
  file_name: string;
  /** The entry's id. */
  id: string;
  language: Language | null;
  /** One line on how its check went, and then the compiler's or the program's own words. */
  log: string;
  record: EntryRecord | null;
  /** Of that file. */
  sha256: string;
  /** In bytes. */
  size: number;
  /** Whether it can play. */
  state: EntryState;
  /** When it arrived, in milliseconds since 1970. */
  submitted_at: number;
  /** Its team's id. */
  team: string;
  /** Which of the team's entries it is, from 1. */
  version: number;
};

/** One game in an entry's list. */
export type EntryGame = {
  /** When the result came, in milliseconds since 1970. */
  at: number;
  forfeit: Reason | null;
  /** The game's id, for `/league-games/{id}`. */
  id: string;
  /** How it went for the entry. */
  outcome: Outcome;
  /** In seat order. */
  players: string[];
  /** Its points, in a game that has points. */
  score: number | null;
  /** The entry's seat. */
  seat: Seat;
  /** What it was played for. */
  stage: LeagueStage;
};

/** A page of an entry's games: the losses, then the draws, then the wins, each newest first. */
export type EntryGames = {
  /** At most 50. */
  games: EntryGame[];
  /** Pass this as `after` for the next page; null on the last. */
  next: string | null;
};

/** How an entry has done. At a table of three or more, a game is a win, draw or loss against each of the others. */
export type EntryRecord = {
  /** The same against each fixed opponent, or null before they have met. In a solo league, its mean over that opponent's. */
  against: (number | null)[];
  /** Those drawn. */
  draws: number;
  /** Those of the games that it forfeited. */
  forfeits: number;
  /** Games that count. */
  games: number;
  /** Those lost. */
  losses: number;
  /** Half the width of the rating's 95% interval. */
  margin: number | null;
  /** On the Elo scale, or in a solo league the mean score. Null before its first game. */
  rating: number | null;
  /** Its share of the points, from 0 to 1. In a solo league, its mean as a share of the best. */
  score: number;
  /** Those won. */
  wins: number;
};

/** Whether an entry can play. */
export type EntryState = "queued" | "ready" | "failed" | "unknown";

/** The body of every answer that is no success. */
export type ErrorBody = {
  /** What was wrong. */
  error: ApiError;
};

/** The kind of a refusal. Each goes with one HTTP status. */
export type ErrorCode = "bad_request" | "unauthorized" | "wrong_password" | "forbidden" | "not_host" | "not_a_player" | "lobby_locked" | "banned" | "not_found" | "method_not_allowed" | "stale_move" | "not_your_turn" | "name_taken" | "email_taken" | "lobby_full" | "lobby_finished" | "already_started" | "conflict" | "too_large" | "illegal_move" | "invalid" | "rate_limited" | "internal" | "unavailable" | "unknown";

/** A lobby in which runners play a league's entries. */
export type Exhibition = {
  game: GameId | null;
  /** The lobby's id. The caller is its host. */
  lobby: LobbyId;
};

/** How far a final has come. */
export type FinalProgress = {
  /** Its matches that are over. */
  done: number;
  /** At the pace so far. Null before there is one, and at the end. */
  time_left_ms: number | null;
  /** All its matches. */
  total: number;
};

/** A seat that lost other than by the rules. */
export type Forfeit = {
  /** Such as the line that a bot printed in place of a move; may be empty. */
  detail: string;
  leaving?: Leaving | null;
  /** Why it lost. */
  reason: Reason;
  /** The seat that lost. */
  seat: Seat;
};

/** How a tournament pairs its players. */
export type Format = "round-robin" | "double-elimination" | "swiss";

/** The position after the first `ply` moves. */
export type Frame = {
  /** The moves open to that seat. */
  legal: string[];
  picture?: Picture | null;
  /** How many moves and chance entries lead here. */
  ply: number;
  result: GameResult | null;
  /** For a script: each seat's score, once the rules have ended the game. */
  scores?: number[] | null;
  /** The board, with nothing hidden. A script's is any JSON value. */
  state: State;
  turn: Seat | null;
};

/** The positions that a list of moves passes through. */
export type Frames = {
  /** One for each ply from `from` up to and with the length of `moves`. */
  frames: Frame[];
  /** The moves in canonical form. */
  moves: string[];
};

/** A list of moves to replay or analyse. */
export type FramesWanted = {
  /** The first ply wanted. */
  from?: number;
  /** Every move and chance entry from the start. */
  moves: string[];
  /** `/analysis` does not grade this many first moves, which no player chose. */
  opening_plies?: number | null;
  /** If chance is next after these moves, `/positions` draws its entry and adds it to them. */
  roll?: boolean;
  /** What is played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
  seat?: Seat | null;
  /** By default the ruleset's fewest. */
  seats?: number | null;
};

/** A whole view of one game. */
export type Game = PositionView & {
  /** What each seat may do now, other than move or resign. */
  actions?: Action[][];
  /** Whether "play for me" is on offer: not in tournaments or rated games. */
  assisted: boolean;
  /** The plies at which the house moved for a player. */
  automatic: number[];
  /** For each seat. */
  autoplay: Autoplay[];
  clock: Clock | null;
  draw_offer?: Seat | null;
  ended_by?: Seat | null;
  ending?: Ending | null;
  /** Seat 0's mark. */
  first_mark: Mark;
  /** The seats that have lost other than by the rules. */
  forfeits: Forfeit[];
  /** Whether hints are on offer: in unrated games against the house alone, or solo. */
  hints: boolean;
  /** The game's id. */
  id: GameId;
  /** The lobby in which it is played. */
  lobby: LobbyId;
  /** Where it stands in its match. */
  match: MatchProgress;
  /** In seat order. */
  players: Player[];
  /** Whether it counts for the rankings. */
  rated: boolean;
  remark?: Remark | null;
  /** When it began, in milliseconds since 1970. */
  started_at: number;
  /** On a total clock, what each seat had left when this view was made. */
  time_left_ms?: number[] | null;
  /** Whether it belongs to a tournament. */
  tournament?: boolean;
  /** Grows with every change. Drop a view whose version is below one already seen. */
  version: number;
};

/** Names a game. Its holder may watch. */
export type GameId = string;

/** One game in a player's list. */
export type GameListing = {
  /** The game's id. */
  id: GameId;
  /** How it went for the player whose list this is. */
  outcome: Outcome;
  /** In seat order. */
  players: Player[];
  /** Whether it counts for the rankings. */
  rated: boolean;
  remark?: Remark | null;
  result: GameResult | null;
  /** What is played. */
  ruleset: Ruleset;
  /** Their points, in a finished game that has points. */
  score: number | null;
  script?: ScriptRef | null;
  /** The seat of the player whose list this is. */
  seat: Seat;
  /** When it began, in milliseconds since 1970. */
  started_at: number;
};

/** What a bot wrote to standard error for one move, or the report of its forfeit. */
export type GameLog = {
  /** The move's place in the game, from 0. For a forfeit it may be the length of the game. */
  ply: number;
  /** Whose it is. */
  seat: Seat;
  /** Plain text. */
  text: string;
};

/** A page of one player's games: the unfinished first, then the latest. */
export type GamePage = {
  /** At most 20. */
  games: GameListing[];
  /** Pass this as `after` for the next page; null on the last. */
  next: string | null;
};

/** The outcome of a game. */
export type GameResult = {
  /** Each seat's rank, from 1. Seats that tie share the better rank. */
  ranks: number[];
  /** Why the game ended. */
  reason: Reason;
  winner: Seat | null;
};

/** One game of a match. */
export type GameStats = {
  /** It has a result. */
  finished: boolean;
  /** Its number within the match. */
  id: number;
  /** Its moves, chance entries included. */
  moves: string[];
  /** How long it took, in milliseconds. */
  timing: number;
  /** Who won it. */
  winner: Winner;
};

/** One game of a match, without its moves. */
export type GameSummary = {
  /** The game's id. */
  id: GameId;
  /** From 1, within its match. */
  number: number;
  /** In seat order. */
  players: Player[];
  remark?: Remark | null;
  result: GameResult | null;
};

/** How much a move gave up, from least to most. */
export type Grade = "best" | "inaccuracy" | "mistake" | "blunder";

/** A player's best rated solo game. */
export type HighScore = {
  /** When it was scored, in milliseconds since 1970. */
  at: number;
  /** The game's id. */
  game: GameId;
  owner?: Player | null;
  /** Who played it. */
  player: Player;
  /** Their points. */
  score: number;
};

/** The secret that makes its holder a lobby's host. */
export type HostKey = {
  /** The secret. */
  key: string;
};

/** What came of importing a roster or a course's download. Importing the same again adds nothing. */
export type Imported = {
  /** Students who were new to the league. */
  added: number;
  /** New entries. */
  entries: number;
  /** Students who were in it already. */
  matched: number;
  /** What was left out, and why, as sentences. */
  notes: string[];
};

/** How to join a lobby. */
export type Invitation = {
  /** The command with which a bot joins. */
  connect: string;
  /** The server listens on loopback, so other machines cannot join. */
  local_only: boolean;
  /** The page at which a person joins. */
  url: string;
};

/** A link that lets people make an account. */
export type Invite = {
  /** An administrator has ended it early. */
  cancelled: boolean;
  /** When it ends, in milliseconds since 1970. */
  expires_at: number;
  /** Names it. It is no secret. */
  id: string;
  /** How many it may make. */
  most_uses: number;
  /** Whom it is for. */
  note: string;
  /** The link, which ends in the key. It is given only when the invitation is made. */
  url?: string | null;
  /** How many accounts it has made. */
  uses: number;
};

/** Work that is leased to one runner. */
export type Job = {
  /** By side. Side 0 has seat 0 in the first game, and seats move on by one each game. */
  entries: JobEntry[];
  /** How many games to play. */
  games: number;
  /** Whether it has been leased before. */
  is_retry: boolean;
  /** What it is. */
  kind: JobKind;
  /** Names this lease, which ends unless it is renewed. */
  lease: string;
  /** How long it lasts from each renewal. */
  lease_ms: number;
  /** A bot's memory, in MiB. */
  memory_mib: number;
  /** A bot's CPU time for a move. */
  move_time_ms: number;
  /** The random moves that open each game. */
  opening_plies: number;
  /** What is played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
  /** Decides the openings and the dice. It is in decimal, since not every reader of JSON has 64 bits. */
  seed: string;
  visit: Visit | null;
};

/** One player of a job. */
export type JobEntry = {
  /** The name of its file, or for the house such as `house:easy`. */
  file_name: string;
  /** The entry's id. */
  id: string;
  /** Of its file. Null for the house. */
  sha256: string | null;
};

/** What a job is. */
export type JobKind = "check" | "visit" | "challenge" | "final" | "ladder" | "unknown";

/** How a job went. */
export type JobResult = {
  /** Whether its protocol can carry an opening. */
  takes_openings: boolean;
  type: "ready";
} | {
  /** One line, and then the compiler's or the program's own words. */
  log: string;
  type: "failed";
} | {
  /** The games. */
  games: PlayedGame[];
  type: "played";
} | {
  /** Why not. */
  problem: string;
  type: "unable";
};

/** Joins a lobby. Joining again is harmless. */
export type Join = {
  /** A name for this lobby, in place of the caller's nickname. */
  name?: string | null;
  /** A bot says that it can begin a game from an opening. It holds from the next start. */
  takes_openings?: boolean;
};

/** Joins a league. Joining again is harmless, and may change the team or the student id. */
export type JoinLeague = {
  /** The caller's id at their school, for the marks. */
  student_id?: string | null;
  /** The key of the team to join. Without one, a new member is a team of their own. */
  team_key?: string | null;
};

/** Whether a player is a person or a program, which decides the clock that they get. */
export type Kind = "human" | "bot";

/** What an entry is written in. */
export type Language = "python" | "javascript" | "java" | "c" | "cpp" | "rust" | "shell" | "other";

/** A league, as one of its members or staff sees it. */
export type League = LeagueSettings & {
  /** Such as `kitten sky lamp`. */
  code: string;
  final_progress: FinalProgress | null;
  /** The games behind these standings. */
  games: number;
  /** The versions of the house that played in them, lowest first. With more than one, results against it may not be comparable. */
  house_versions: number[];
  /** The league's id. */
  id: string;
  /** Checks and matches that are under way or wait for a runner. */
  jobs: number;
  /** Why some or all of its games cannot be played just now, as sentences. */
  missing: string[];
  /** The server's clock, which judges the deadline, in milliseconds since 1970. */
  now: number;
  /** The same for the fixed opponents, in the order of `against`. */
  opponents: LeagueStanding[];
  /** What is played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
  /** Who run it. */
  staff: Player[];
  /** Every team that has an entry in play, best first: on the ladder while it is open, and then in the final. */
  standings: LeagueStanding[];
  /** Where it stands. */
  state: LeagueState;
  /** The caller's team, if they are a member. */
  team: string | null;
  /** Whether the caller is one of them. */
  you_are_staff: boolean;
};

/** Settings to change. Those left out stay as they are. */
export type LeagueChange = {
  /** Up to 8 fixed opponents: `house:easy` and the like, or the ids of the staff's own entries. */
  against?: string[];
  /** How often a team may challenge in 24 hours. */
  challenges_a_day?: number;
  /** When entries freeze and the final is played, in milliseconds since 1970; null for never. */
  deadline_at?: number | null;
  /** In the final, the games against each other team that is met. */
  final_games?: number;
  /** In the final, the games against each fixed opponent, or in a solo league the games alone. */
  final_games_against?: number;
  /** An entry is settled, and asks for no more games on the ladder, once it has this many. */
  ladder_games?: number;
  /** Those that entries may be written in; empty for any. */
  languages?: Language[];
  /** A bot's memory, in MiB. */
  memory_mib?: number;
  /** A bot's CPU time for a move. */
  move_time_ms?: number;
  /** Whether uploads and the ladder go on after the final. They do not change its marks. */
  practice?: boolean;
  /** The seats in each game. Null is two, or as near to that as the ruleset allows. */
  seats?: number | null;
  /** Whether members see the names of other teams, or only their numbers. */
  show_names?: boolean;
  /** How often a team may submit in 24 hours. */
  submissions_a_day?: number;
  /** The most members of a team, unless the staff import a larger one. */
  team_size?: number;
  /** At most 80 characters. */
  title?: string;
};

/** A game of a league. */
export type LeagueGame = {
  /** The game's id. */
  id: string;
  /** The league's code. */
  league: string;
  /** What the caller's own bots logged, in order. The staff see every bot's. */
  logs: GameLog[];
  /** The seats whose logs the caller may see. */
  own_seats: Seat[];
  /** With its players named as the caller may see them. */
  record: GameRecord;
  /** What it was played for. */
  stage: LeagueStage;
};

/** A student in a league. */
export type LeagueMember = {
  account: Player | null;
  /** Their account's address. Only the staff see it. */
  email: string | null;
  /** Names them in this league. */
  id: string;
  /** From the roster or the download, or else their nickname on joining. */
  name: string;
  /** Whether they are a student of the roster. */
  on_roster: boolean;
  /** Their id at their school; may be empty. */
  student_id: string;
};

/** A token for runners, and when one last used it. */
export type LeagueRunner = {
  /** Whether that was recent enough for it to count as running. */
  at_work: boolean;
  /** Names it. It is no secret. */
  id: string;
  /** What it could build and run then. */
  languages: Language[];
  /** It is a server's own, and cannot be revoked. */
  local: boolean;
  /** What the staff call it. */
  name: string;
  /** When it last asked for work, in milliseconds since 1970. */
  seen_at: number | null;
  /** For `PARLOR_RUNNER_TOKEN`. It is given only when it is made. */
  token?: string | null;
};

/** What a league's staff choose. Once the final has begun, only the title, the quotas, `ladder_games`, `show_names` and `practice` can change. */
export type LeagueSettings = {
  /** Up to 8 fixed opponents: `house:easy` and the like, or the ids of the staff's own entries. */
  against: string[];
  /** How often a team may challenge in 24 hours. */
  challenges_a_day: number;
  /** When entries freeze and the final is played, in milliseconds since 1970; null for never. */
  deadline_at: number | null;
  /** In the final, the games against each other team that is met. */
  final_games: number;
  /** In the final, the games against each fixed opponent, or in a solo league the games alone. */
  final_games_against: number;
  /** An entry is settled, and asks for no more games on the ladder, once it has this many. */
  ladder_games: number;
  /** Those that entries may be written in; empty for any. */
  languages: Language[];
  /** A bot's memory, in MiB. */
  memory_mib: number;
  /** A bot's CPU time for a move. */
  move_time_ms: number;
  /** Whether uploads and the ladder go on after the final. They do not change its marks. */
  practice: boolean;
  /** The seats in each game. Null is two, or as near to that as the ruleset allows. */
  seats: number | null;
  /** Whether members see the names of other teams, or only their numbers. */
  show_names: boolean;
  /** How often a team may submit in 24 hours. */
  submissions_a_day: number;
  /** The most members of a team, unless the staff import a larger one. */
  team_size: number;
  /** At most 80 characters. */
  title: string;
};

/** What a league game was played for. */
export type LeagueStage = "ladder" | "final" | "challenge" | "unknown";

/** One entry's line in a league's standings. */
export type LeagueStanding = EntryRecord & {
  /** The entry's id. */
  entry: string;
  /** The team's name, or its number where names are hidden. */
  name: string;
  /** From 1. Equals share one. It is 0 for a fixed opponent. */
  rank: number;
  /** The team's id. */
  team: string;
  /** Which of the team's entries it is, from 1. It is 0 for the house. */
  version: number;
};

/** Where a league stands. */
export type LeagueState = "open" | "final" | "finished" | "unknown";

/** What anyone who has its code may know of a league. */
export type LeagueSummary = {
  /** Such as `kitten sky lamp`. */
  code: string;
  /** When entries freeze, in milliseconds since 1970. */
  deadline_at: number | null;
  /** The league's id. */
  id: string;
  /** Whether the caller is a member. */
  member: boolean;
  /** What is played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
  /** Whether the caller is one of its staff. */
  staff: boolean;
  /** Where it stands. */
  state: LeagueState;
  /** The most members of a team. */
  team_size: number;
  /** May be empty. */
  title: string;
};

/** The answer to a runner that asks for a job. */
export type Lease = {
  job: Job | null;
};

/** Asks for a job. The answer waits up to 20 s for one. */
export type LeaseWish = {
  /** The kinds of job that it has room for. */
  kinds: JobKind[];
  /** What the runner can build and run. */
  languages: Language[];
  /** Whether its entries can import the Python module `parlor_games`. */
  python_module?: boolean;
};

/** How a player went. */
export type Leaving = "left" | "removed" | "banned" | "deleted" | "revoked" | "moved" | "expelled" | "unknown";

/** The strength of a house player. */
export type Level = "random" | "easy" | "medium" | "hard";

/** A whole view of a lobby: where players gather under a code. */
export type Lobby = {
  /** Those whom the host keeps out. */
  banned: Player[];
  /** Such as `kitten sky lamp`. Null for a watcher who holds only the id. */
  code: string | null;
  contest: Contest | null;
  /** The latest 32 who have gone and not come back, oldest first. */
  departures: Departure[];
  /** The host has closed the lobby for good. */
  finished: boolean;
  /** Oldest first: the latest 10,000 over HTTP, the latest 100 over the socket. */
  games: GameId[];
  /** Who runs the lobby. They need not play. */
  host: Player;
  /** The host is deleted, or banned from the site. The lobby closes once what is in play has ended. */
  host_deleted: boolean;
  /** The lobby's id, which lets its holder watch. */
  id: LobbyId;
  invitation: Invitation | null;
  /** Shown to everyone among the listed lobbies. */
  listed: boolean;
  /** Nobody new may join. */
  locked: boolean;
  /** In order of joining. */
  players: Member[];
  /** What is played. */
  ruleset: Ruleset;
  sanction?: Sanction | null;
  script?: ScriptRef | null;
  /** How the next start is played, unless it says otherwise. */
  settings: Settings;
  /** A quick match has been made here, so its host has no say over the other player. */
  strangers: boolean;
  /** The host's heading for the lobby; may be empty. */
  title: string;
  /** A quick match that still waits for a stranger. */
  waiting: boolean;
  /** The page at which anyone may watch. */
  watch_url: string;
};

/** What to change in a lobby. Whatever is left out stays as it is. */
export type LobbyChange = SettingsChange & {
  /** Whether to show it among the listed lobbies. */
  listed?: boolean | null;
  /** Whether to let nobody new join. */
  locked?: boolean | null;
  /** At most 80 characters. */
  title?: string | null;
};

/** Names a lobby. Its holder may watch, but not join. */
export type LobbyId = string;

/** A listed lobby, which anyone may watch. */
export type LobbySummary = {
  format: Format | null;
  game: GameId | null;
  /** The host's name. */
  host: string;
  /** Whether the host is a guest. */
  host_guest?: boolean;
  /** The lobby's id, which lets its holder watch. */
  id: LobbyId;
  /** How many have joined. */
  players: number;
  /** Whether a match or a tournament is under way. */
  playing: boolean;
  /** Whether its games count for the rankings. */
  rated: boolean;
  /** What is played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
  /** The host's heading for the lobby; may be empty. */
  title: string;
};

/** One act of an administrator, or of the operator. */
export type LogEntry = {
  /** What was done. */
  act: Act;
  actor: PlayerId | null;
  /** Their name at the time; empty for the operator. */
  actor_name: string;
  /** When it was done, in milliseconds since 1970. */
  at: number;
  /** Each act says what this holds; for the others it is empty. */
  detail: string;
  /** Later entries have later ids. */
  id: string;
  /** The id of the player, lobby or invitation, or the script's name; empty for the site. */
  subject: string;
  /** Its name, title or note at the time. */
  subject_name: string;
};

/** A player, as an administrator sees them. */
export type ManagedPlayer = Player & {
  ban: Ban | null;
  /** When they were made, in milliseconds since 1970. */
  created_at: number;
  /** Null for a guest or a bot. */
  email: string | null;
  /** Whether they can sign in with a password. */
  has_password: boolean;
  /** Whether they can sign in by single sign-on. */
  has_sign_on: boolean;
  owner: Player | null;
  role: Role | null;
};

/** A script that the site has, whether or not it is on offer. */
export type ManagedScript = ScriptInfo & {
  /** Where it comes from. */
  origin: ScriptOrigin;
  /** No new lobby can be made for it. */
  retired: boolean;
};

/** How a seat is drawn. Marks are for display only. */
export type Mark = "x" | "o";

/** One match of a contest, and its tally. */
export type Match = {
  bracket: Bracket | null;
  decision?: MatchDecision | null;
  /** Games drawn. */
  draws: number;
  game: GameId | null;
  /** The match's id. */
  id: MatchId;
  /** Games that every player forfeited. */
  no_shows?: number;
  /** Indexes into the contest's `players`. */
  players: number[];
  /** From 1. */
  round: number;
  /** How far it is. */
  state: MatchState;
  /** An index into the contest's `players`; null unless somebody has won the match. */
  winner: number | null;
  /** Games won, in the order of `players`. */
  wins: number[];
};

/** What settled a match. */
export type MatchDecision = "games" | "tie_break" | "seed" | "walkover" | "no_show" | "stopped" | "unknown";

/** A match's games and their results. */
export type MatchDetail = {
  /** Oldest first. */
  games: GameSummary[];
  /** The match's id. */
  id: MatchId;
  /** The lobby in which it is played. */
  lobby: LobbyId;
};

/** Names a match. Its holder may watch. */
export type MatchId = string;

/** Where a game stands in its match. */
export type MatchProgress = {
  decision?: MatchDecision | null;
  /** Games drawn. */
  draws: number;
  /** The games in the match, before any tie-break. */
  games: number;
  /** The match's id. */
  id: MatchId;
  next: GameId | null;
  /** Games that every player forfeited. */
  no_shows?: number;
  /** This game's number, from 1. Past `games` it is a tie-break. */
  number: number;
  winner: Seat | null;
  /** Games won by the player in each seat, this game included once it is over. */
  wins: number[];
};

/** How far a match is. */
export type MatchState = "finished" | "playing" | "upcoming";

/** One match. */
export type MatchStats = {
  /** The games begun so far. */
  games: GameStats[];
  /** Unique within the statistics. */
  id: string;
  /** Who plays it. */
  players: PlayerStats[];
  /** How far it is. */
  state: MatchState;
  /** Who took the match. */
  winner: Winner;
};

/** The caller, as only they may see themselves. */
export type Me = Player & {
  /** Null for a guest or a bot. It is empty for an account whose provider gave none. */
  email: string | null;
  /** Whether the account can be entered by single sign-on. */
  has_sign_on?: boolean;
  /** An account that was made by single sign-on has no password. */
  no_password?: boolean;
  role?: Role | null;
};

/** A player in a lobby, under a name that is unique there. */
export type Member = Player & {
  /** They have no socket playing in this lobby, and have not polled lately. */
  away: boolean;
  /** When that client last took the seat back by its name alone. */
  reclaimed_at?: number | null;
  /** A bot has said that it can begin a game from an opening. */
  takes_openings?: boolean;
  /** The foreign client that holds the seat, such as `uabc`. */
  via?: string | null;
};

/** What the staff correct about a member. */
export type MemberChange = {
  /** Their id at their school, or empty for none. They stay the same student, whoever else has that id. */
  student_id?: string | null;
  /** The id of the team to move them to; null for one of their own. Entries stay with their teams. */
  team?: string | null;
};

/** Says that a member with an account is an imported student who has not joined. */
export type MergeMember = {
  /** Whether the account stays in its team. If not, it goes to the student's. */
  keep_team: boolean;
  /** That student's id as a member. The account takes their name and student id. */
  with: string;
};

/** Bans a player from the site. */
export type NewBan = {
  /** What the player is told. */
  reason?: string;
};

/** A new bot for the caller's account. */
export type NewBot = {
  /** The nickname that others see. */
  name: string;
};

/** Puts a league's best entries into a lobby, for a double elimination. */
export type NewBracket = {
  /** How many, from 2 to 16. */
  size: number;
};

/** Gives up a game: the caller loses. */
export type NewForfeit = {
  /** Shown with the result, cut to 500 characters. */
  detail?: string | null;
  /** `resign`, `illegal` or `crash`; or `abandoned`, from a runner that cannot carry the game on. */
  reason: Reason;
};

/** A new player who has no account. */
export type NewGuest = {
  /** A person by default. */
  kind?: Kind;
  /** 1 to 40 characters, in any script. */
  name: string;
};

/** Asks for a [`HostKey`]. */
export type NewHostKey = {
  /** Whether the earlier keys stay good. By default the new one replaces them. */
  keep_earlier?: boolean;
};

/** Adds a house player to a lobby. */
export type NewHousePlayer = {
  /** How well it plays. */
  level: Level;
};

/** A new link that lets people make an account. */
export type NewInvite = {
  /** How long it lasts, up to a year; a week by default. */
  life_ms?: number | null;
  /** How many accounts it may make; 1 by default. */
  most_uses?: number | null;
  /** Whom it is for. Only administrators see it. */
  note?: string;
};

/** A new league. */
export type NewLeague = LeagueChange & {
  /** What is played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
};

/** A new lobby, of which the caller is the host but not yet a player. */
export type NewLobby = LobbyChange & {
  /** What is played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
};

/** A move by the caller. Sending it again is harmless. */
export type NewMove = {
  /** The move, in the ruleset's notation. */
  move: string;
  /** The length of `moves` in the position being answered. */
  ply: number;
};

/** Tells the administrators of a name, or with only `lobby`, of that lobby's title. */
export type NewReport = {
  lobby?: LobbyId | null;
  player?: PlayerId | null;
  /** What is wrong with it; may be empty. */
  reason?: string;
};

/** Makes a token with which machines can run one league's jobs. */
export type NewRunner = {
  /** What the staff call it. */
  name?: string;
};

/** Begins a single sign-on. */
export type NewSignOn = {
  /** The key of an invitation, for a new account on a site that asks for one. */
  invite?: string | null;
  /** The caller's password, to link the provider's user to the caller's own account. */
  link_with_password?: string | null;
};

/** What happens to a player who runs out of time. */
export type OnTimeout = "lose" | "auto";

/** How a game went for one player. */
export type Outcome = "unfinished" | "win" | "draw" | "loss" | "other";

/** A position's worth with best play from there on. */
export type Outlook = {
  /** A best move, if a seat is to move. */
  best: string | null;
  /** The values are proven or calculated, not estimated. */
  exact: boolean;
  /** For each seat: its expected final score in a game with points, and otherwise its winning chances from 0 to 1, a draw counting half. */
  values: number[];
};

/** A bot that belongs to the caller's account. */
export type OwnBot = Player & {
  /** An administrator has banned it, so it can be given no token. */
  banned?: boolean;
  /** False once its token is revoked. */
  has_token: boolean;
};

/** An open lobby that the caller hosts or sits in. */
export type OwnLobby = {
  format: Format | null;
  /** The host's name. */
  host: string;
  /** Whether the host is a guest. */
  host_guest?: boolean;
  /** Whether the caller is the host. */
  hosting: boolean;
  /** The lobby's id. */
  id: LobbyId;
  /** How many have joined. */
  players: number;
  /** Whether someone else there has offered the caller a rematch. */
  rematch_offered: boolean;
  /** What is played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
  /** Whether the caller is one of its players. */
  seated: boolean;
  state: ContestState | null;
  /** The host's heading for the lobby; may be empty. */
  title: string;
};

/** A file from which Parlor can be installed. */
export type Package = {
  /** What it holds. */
  kind: PackageKind;
  /** Its file's name, by which it is fetched. */
  name: string;
  platform: Platform | null;
  /** In bytes. */
  size: number;
};

/** What a package holds. */
export type PackageKind = "wheel" | "archive" | "source";

/** One band of a picture. */
export type Part = {
  color?: Color | null;
  kind: "text";
  /** What it says. */
  text: string;
} | {
  /** Rows of one length, from the top. */
  cells: Cell[][];
  /** A label for each column. */
  columns?: string[];
  fill?: Color | null;
  kind: "grid";
  /** A label for each row. */
  rows?: string[];
} | {
  /** From the left. */
  cells: Cell[];
  color?: Color | null;
  kind: "row";
  /** What they are, or whose. */
  label?: string | null;
};

/** Replaces the caller's password, and revokes their other tokens. */
export type PasswordChange = {
  /** 8 to 1,024 characters. */
  new: string;
  /** The present password. */
  old: string;
};

/** Sets a new password by a reset link, and signs the account out everywhere else. */
export type PasswordReset = {
  /** What follows the `#` in the link. */
  key: string;
  /** 8 to 1,024 characters. */
  password: string;
};

/** A script's board, for one audience. */
export type Picture = {
  /** From top to bottom. */
  parts: Part[];
};

/** An operating system on a kind of processor. */
export type Platform = "windows-x64" | "windows-arm64" | "macos-x64" | "macos-arm64" | "linux-x64" | "linux-arm64";

/** A turn that ended with no legal move. */
export type PlayedForfeit = {
  /** `time`, `illegal` or `crash`. */
  reason: Reason;
  /** Whose it was. */
  seat: Seat;
};

/** One game of a job. */
export type PlayedGame = {
  /** In the order in which they happened. */
  forfeits: PlayedForfeit[];
  /** What the bots logged. */
  logs: GameLog[];
  /** With its result. */
  record: GameRecord;
};

/** A person or a bot, as anyone may see them. */
export type Player = {
  /** They have no account and belong to none. It is said only on a site that has an administrator, and in a match it is as at the start. */
  guest?: boolean;
  house?: Level | null;
  /** The player's id. It is no secret. */
  id: PlayerId;
  /** Whether they are a person or a bot. */
  kind: Kind;
  /** Their nickname, or within a lobby the name that they have there. */
  name: string;
};

/** Changes the caller's nickname. */
export type PlayerChange = {
  /** The nickname for lobbies joined from now on. */
  name: string;
};

/** Names a player. It is no secret. */
export type PlayerId = string;

/** A Glicko-2 rating. */
export type PlayerRating = {
  /** How uncertain that is, as a standard deviation. */
  deviation: number;
  /** Rated games played. */
  games: number;
  /** Too few games stand behind it. */
  provisional: boolean;
  /** The estimate of their strength; more is stronger. */
  rating: number;
};

/** One player of a match. */
export type PlayerStats = {
  /** Games won in this match. */
  gamesWon: number;
  /** The display name, never a secret. */
  token: string;
};

/** A position as JSON, for one audience. */
export type PositionView = {
  /** How a script failed, which ended the game with no winner. */
  failure?: string | null;
  /** The moves open to that seat. In a hidden game, only that seat is told. */
  legal: string[];
  /** For a script: who made each entry of `moves`; null for chance. */
  movers?: (Seat | null)[] | null;
  /** Every move and chance entry so far, as shown to the reader. Its length is the ply. */
  moves: string[];
  picture?: Picture | null;
  result: GameResult | null;
  /** What is played. */
  ruleset: Ruleset;
  /** For a script: each seat's score, once the rules have ended the game. */
  scores?: number[] | null;
  script?: ScriptRef | null;
  /** For a script: how many play. */
  seats?: number | null;
  /** The board. A script's is any JSON value, and in a hidden game in play the reader's view. */
  state: State;
  turn: Seat | null;
};

/** What anyone may see of a player. */
export type Profile = {
  /** When the player was made, in milliseconds since 1970. */
  created_at: number;
  owner: Player | null;
  /** Whose profile this is. */
  player: Player;
  /** One for each ruleset that they have finished a game of. */
  records: RulesetRecord[];
};

/** Asks for a game against whoever has waited longest, or else to wait. */
export type QuickMatch = {
  lobby?: LobbyId | null;
  /** The opening, if the stranger asks for the same or the caller takes the house instead. */
  opening?: string[];
  /** Whether to meet only someone who wants a rated game too. It takes an account. */
  rated?: boolean;
  /** What to play. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
};

/** One line of a ruleset's ratings. */
export type RankedPlayer = PlayerRating & {
  owner?: Player | null;
  /** Who is rated. */
  player: Player;
};

/** How many are ranked at one ruleset. */
export type RankingSize = {
  /** Ratings and high scores together. */
  lines: number;
  /** What is played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
};

/** A page of a ruleset's rankings: 100 of each list. */
export type Rankings = {
  /** Each player's best rated solo game, in a ruleset that has those. */
  high_scores: HighScore[];
  /** Pass this as `page` for more; null on the last. */
  next: number | null;
  /** Settled ratings first, then provisional ones. */
  ratings: RankedPlayer[];
};

/** A player's rating after one game. */
export type RatingPoint = {
  /** When the game ended, in milliseconds since 1970. */
  at: number;
  /** The rating that it left them with. */
  rating: number;
};

/** Why a game ended. */
export type Reason = "rules" | "time" | "illegal" | "crash" | "resign" | "abandoned";

/** One game, stored as one line of JSON. */
export type GameRecord = {
  /** The plies at which the house moved for a player. */
  automatic?: number[];
  /** What the mover said with each entry of `moves`; empty where they said nothing. */
  comments?: string[] | null;
  /** Which start of its lobby it belongs to, from 1. */
  contest?: number | null;
  /** How a script failed, which ended the game with no winner. */
  failure?: string | null;
  /** The version of this shape: 1. */
  format: number;
  /** The version of the house, if it played as a fixed opponent. */
  house_version?: number | null;
  /** What the games of its match have in common. */
  match_id?: string | null;
  /** Every move and chance entry. */
  moves: string[];
  /** How many of its first moves were set before the players took over. */
  opening_plies?: number | null;
  /** In seat order. */
  players: RecordPlayer[];
  /** A server's word for why it counts for less than other games. */
  remark?: string | null;
  result: GameResult | null;
  /** The round of its match, from 1. */
  round?: number | null;
  /** What was played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
  /** Decides the order in which a CodinGame bot was given its legal moves. */
  shuffle_seed?: number | null;
  /** Whether its match was struck, to be played again. Only a server says. */
  struck?: boolean | null;
  /** The milliseconds taken over each entry of `moves`. */
  times_ms?: number[] | null;
};

/** Who sat in a seat. */
export type RecordPlayer = {
  /** The name under which they played. */
  name: string;
};

/** Why a game is left out of its players' ratings, and perhaps of their records. */
export type Remark = "struck" | "called_off" | "no_show" | "removed" | "unplayed" | "practice" | "same_owner" | "repeat" | "broken" | "voided" | "unknown";

/** Offers a rematch, or accepts one. */
export type Rematch = {
  /** The `number` of the match to play again, so that asking twice starts one. */
  contest: number;
};

/** A name or a title that has been reported, by one or by many. */
export type Report = {
  /** When it was first reported, in milliseconds since 1970. */
  at: number;
  /** How many have reported it, up to 20. */
  count: number;
  /** Names it, for dismissing it. */
  id: string;
  lobby: LobbyId | null;
  /** Whose name it is, or the lobby's host. */
  player: ManagedPlayer;
  /** What they wrote, oldest first. */
  reasons: string[];
  /** The name or title, as it was when it was reported. */
  text: string;
};

/** The key of a password-reset link. */
export type ResetKey = {
  /** What follows the `#`. */
  key: string;
};

/** A link with which an account can be given a new password, once. */
export type ResetLink = {
  /** When it ends, in milliseconds since 1970. */
  expires_at: number;
  /** The link. Its key follows the `#`. */
  url: string;
};

/** What an account may do besides play. */
export type Role = "admin" | "organiser" | "unknown";

/** Gives an account a role, in place of any other. */
export type RoleChange = {
  role: Role | null;
};

/** What is played: one of the examples, which are built in, or a script's name. */
export type Ruleset = string;

/** A ruleset that a server offers. */
export type RulesetInfo = {
  /** The fewest who can play one game. */
  fewest_seats: number;
  /** The most who can play one game. */
  most_seats: number;
  /** Its name in commands, routes and records. */
  name: Ruleset;
  /** Whether its games may be rated. */
  ratable: boolean;
  /** Its name for people. */
  title: string;
};

/** How a player has done at one ruleset. */
export type RulesetRecord = {
  /** Their most points in a game; null if they have no score. */
  best_score: number | null;
  /** Games drawn. */
  draws: number;
  /** Games finished. */
  games: number;
  /** The rating after each of their latest 500 rated games, oldest first. */
  history: RatingPoint[];
  /** Games lost. */
  losses: number;
  rating: PlayerRating | null;
  /** What was played. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
  /** Games won. */
  wins: number;
};

/** What an administrator has done to a lobby. */
export type Sanction = "unlisted" | "closed" | "unknown";

/** One version of a script. */
export type ScriptInfo = {
  /** Whether chance came in any of a few random games. */
  chance: boolean;
  /** The fewest who can play one game. */
  fewest_seats: number;
  /** Whether a seat may know less than the whole state. */
  hidden: boolean;
  /** The most who can play one game. */
  most_seats: number;
  /** Its name in commands, routes and records. */
  name: string;
  /** Whether its games may be rated. */
  ratable: boolean;
  /** A few lines of plain text on how it is played. */
  rules: string | null;
  /** Of its text. */
  sha256: string;
  /** Its text, when this version alone was asked for. */
  source?: string | null;
  /** Its name for people. */
  title: string;
};

/** Where a script comes from. */
export type ScriptOrigin = "bundled" | "folder" | "upload" | "unknown";

/** One script, or one version of it. */
export type ScriptRef = {
  /** The same as `ruleset`. */
  name: string;
  /** Of its text. A request without one means the version that is on offer. */
  sha256?: string | null;
  /** Its text, where the reader may have no other way to it: in the first record of a file, and in a bot's turn. */
  source?: string | null;
  /** Its name for people. */
  title?: string | null;
};

/** A place in a game, from 0. Seat 0 moves first. */
export type Seat = number;

/** Asks to be the one copy of a bot that plays its seat in a lobby. */
export type SeatHolder = {
  /** What tells this copy from others: 1 to 64 letters, digits or hyphens. */
  copy: string;
};

/** How the server is doing. Figures are of the node that answers, unless they say otherwise. */
export type ServerHealth = {
  /** On the whole site. */
  accounts: number;
  /** `SQLite` or `PostgreSQL`. */
  database: string;
  /** Those of them that failed by a fault of the server or its database. */
  failures: number;
  /** On the whole site. */
  games_in_play: number;
  /** Since it started. */
  moves: number;
  /** The nodes that serve this database. */
  nodes: number;
  /** What is wrong, as sentences. It is empty when all is well. */
  problems: string[];
  /** Requests since it started. */
  requests: number;
  /** Open now. */
  sockets: number;
  /** When it started, in milliseconds since 1970. */
  started_at: number;
};

/** What a server is and offers. */
export type ServerInfo = {
  /** The server listens on loopback, so other machines cannot join. */
  local_only: boolean;
  /** The built-in rulesets. */
  rulesets: RulesetInfo[];
  /** The scripts that are on offer now. */
  scripts: ScriptInfo[];
  /** What the site calls itself, and who may come in. */
  site: SiteInfo;
  /** The address that invitations use, with no slash at its end. */
  url: string;
  /** The version of Parlor that it runs. */
  version: string;
};

/** One text frame from the server. */
export type ServerMessage = {
  /** The command's `id`, if it had one. */
  id: number | null;
  type: "ok";
} | {
  /** Why it was refused. */
  error: ApiError;
  /** The command's `id`, if it had one. */
  id: number | null;
  type: "error";
} | {
  /** The whole view, which replaces any earlier one. */
  game: Game;
  type: "game";
} | {
  /** The whole view, which replaces any earlier one. */
  lobby: Lobby;
  type: "lobby";
} | {
  /** The lobby's id. */
  lobby: LobbyId;
  /** Why no more will come. */
  reason: Unseated;
  type: "unseated";
} | {
  /** The lobby's id. */
  lobby: LobbyId;
  type: "lobby_news";
};

/** How a lobby's games are played. */
export type Settings = {
  /** A bot's time for a move. */
  bot_move_time_ms: number;
  /** The most matches in play at once; null for no limit. */
  concurrency: number | null;
  format: Format | null;
  /** Games in a match, 1 to 10,000. */
  games: number;
  /** Added to every clock for the network, at most 10 s. */
  grace_ms: number;
  /** Added to that after each move. */
  increment_ms: number;
  mark: Mark | null;
  /** A person's time for a move; null for no clock. */
  move_time_ms: number | null;
  /** What happens to a player who runs out of time. */
  on_timeout: OnTimeout;
  /** Entries that every game begins with, such as `["start 56"]` in Game of Three. */
  opening: string[];
  /** Random moves that open each pair of games, between players who can take an opening. Null is the ruleset's usual number in rated games between bots, and otherwise none. */
  opening_plies: number | null;
  /** Whether each round after the first waits for the host. */
  paced: boolean;
  /** Whether the games count for the rankings. */
  rated: boolean;
  /** Each player's time for a whole game, in place of the two above; null for time by the move. */
  total_time_ms: number | null;
};

/** Settings to change. Those left out stay as they are. */
export type SettingsChange = {
  /** A bot's time for a move. */
  bot_move_time_ms?: number;
  /** The most matches in play at once; null for no limit. */
  concurrency?: number | null;
  format?: Format | null;
  /** Games in a match, 1 to 10,000. */
  games?: number;
  /** Added to every clock for the network, at most 10 s. */
  grace_ms?: number;
  /** Added to that after each move. */
  increment_ms?: number;
  mark?: Mark | null;
  /** A person's time for a move; null for no clock. */
  move_time_ms?: number | null;
  /** What happens to a player who runs out of time. */
  on_timeout?: OnTimeout;
  /** Entries that every game begins with, such as `["start 56"]` in Game of Three. */
  opening?: string[];
  /** Random moves that open each pair of games, between players who can take an opening. Null is the ruleset's usual number in rated games between bots, and otherwise none. */
  opening_plies?: number | null;
  /** Whether each round after the first waits for the host. */
  paced?: boolean;
  /** Whether the games count for the rankings. */
  rated?: boolean;
  /** Each player's time for a whole game, in place of the two above; null for time by the move. */
  total_time_ms?: number | null;
};

/** A kind of piece. */
export type Shape = "disc" | "ring" | "cross" | "square" | "triangle" | "diamond" | "star" | "die" | "card";

/** Asks for a token for an account. */
export type SignIn = {
  /** The account's email address. */
  email: string;
  /** The account's password. */
  password: string;
};

/** A site's OpenID Connect provider. */
export type SignOnProvider = {
  /** What its users call it. */
  name: string;
  /** Who may make an account through it. */
  sign_up: SignUpMode;
};

/** Ends a single sign-on: its key, and the query with which the provider sent the browser back. */
export type SignOnReturn = {
  /** From the query, if the provider agreed. */
  code?: string | null;
  /** From the query, if the provider refused. */
  error?: string | null;
  /** From the query, if the provider said why. */
  error_description?: string | null;
  /** The key that its start gave. */
  key: string;
  /** From the query. */
  state?: string;
};

/** A single sign-on that has begun. It lasts ten minutes. */
export type SignOnStart = {
  /** A secret for this browser to keep until then. */
  key: string;
  /** The provider's page, which sends the browser back to `/sign-on`. */
  url: string;
};

/** A new account. */
export type SignUp = {
  /** What its holder signs in with. No mail is sent to it. */
  email: string;
  /** The key of an invitation, on a site that asks for one. */
  invite?: string | null;
  /** The nickname that others see. */
  name: string;
  /** 8 to 1,024 characters. */
  password: string;
};

/** Who may make an account. */
export type SignUpMode = "open" | "invited" | "closed" | "unknown";

/** What a site says of itself. Each is plain text, and may be empty. */
export type SiteDetails = {
  /** How to reach whoever is in charge, such as an email address or a URL. */
  contact: string;
  /** Shown in place of "Parlor". */
  name: string;
  /** Shown on every page. */
  notice: string;
};

/** What a site calls itself, and who may come in. */
export type SiteInfo = SiteDetails & {
  /** The site has an administrator, who reads reports. */
  moderated: boolean;
  /** Only accounts and their bots may play. */
  no_guests: boolean;
  sign_on: SignOnProvider | null;
  /** Who may make an account with a password. */
  sign_up: SignUpMode;
};

/** Where a score came from: `score = expected + luck - mistakes`. */
export type Split = {
  /** The mean score of optimal play. */
  expected: number;
  /** What the dice added to that. */
  luck: number;
  /** What the decisions gave up. */
  mistakes: number;
  /** The final score; in an unfinished game, the expected one. */
  score: number;
};

/** Says that a member's account is not the student of the roster whom it was taken for. */
export type SplitMember = {
  /** Whether the account stays in the team. If not, the student does. The other gets a team of their own. */
  keep_team: boolean;
};

/** Where tic-tac-toe is played for ether. */
export type StakeChain = {
  /** The contract's address. */
  contract: string;
  /** The chain's id, as in EIP-155. */
  id: number;
  /** The chain is a local one with play accounts, reached through `POST /stake/rpc`. */
  local: boolean;
};

/** Whether and where a server offers staked games. */
export type StakeInfo = {
  chain: StakeChain | null;
};

/** One player's line of the table. */
export type Standing = {
  /** Has forfeited every game without a move, and so has no points and ranks below all who played. */
  absent: boolean;
  /** Rounds passed without an opponent. In a round robin, where all rest equally often, these are only the matches left unplayed by a player who withdrew. */
  byes: number;
  /** Matches drawn. */
  draws: number;
  /** Has lost twice in a double elimination. */
  eliminated: boolean;
  /** Games drawn. */
  games_drawn: number;
  /** Games lost. */
  games_lost: number;
  /** Games won. */
  games_won: number;
  /** Matches lost. */
  losses: number;
  /** The player's index in seeding order. */
  player: number;
  /** 1 for a match won and a half for one drawn. Outside double elimination a bye scores 1. */
  points: number;
  /** From 1. Players whom no tie-break separates share a rank. */
  rank: number;
  /** One value for each of the tournament's tie-breaks; more is better. */
  tie_breaks: number[];
  /** Matches won. */
  wins: number;
  /** Left or was removed, and so ranks below all who stayed. */
  withdrawn: boolean;
};

/** Starts a match or a tournament. Settings given here hold for this start only. */
export type Start = SettingsChange & {
  /** In seat order for the first game, or in seeding order. By default all who joined, taking turns to move first from one start to the next. */
  players?: PlayerId[] | null;
  /** Two people at one screen: the one player given holds both seats. */
  shared_screen?: boolean;
};

/** The board, in the form handiest for a bot. Its shape depends on the ruleset. */
export type State = UtttState | TicTacToeState | ThreeState | YahtzeeState;

/** Every match of one start, and the ranking. */
export type Stats = {
  /** Every match is over. */
  finished: boolean;
  /** The matches, without byes. */
  matches: MatchStats[];
  /** How it is played. */
  options: StatsOptions;
  /** The players, best first. */
  ranking: StatsRanking;
  /** Play has begun. */
  started: boolean;
};

/** How the matches are played. */
export type StatsOptions = {
  /** Games a match, before any tie-break. */
  maxGames: number;
};

/** The order of the players. */
export type StatsRanking = {
  /** Display names, best first. */
  players: string[];
};

/** A job that failed too often, and waits for the staff. */
export type StuckJob = {
  /** The names of its entries. */
  entries: string[];
  /** The job's id. */
  id: string;
  /** What it is. */
  kind: JobKind;
  /** What went wrong the last time. */
  problem: string;
};

/** An upload that is on disk. */
export type Submitted = {
  /** The entry's id. */
  id: string;
  /** Of the bytes that were sent. */
  sha256: string;
};

/** A team, as its own members and the staff see it. */
export type Team = {
  /** The same for challenges. */
  challenges_left: number;
  /** Null unless it is disqualified; then the reason, which may be empty. */
  disqualified: string | null;
  /** Newest first. It is empty in a list of teams. */
  entries: Entry[];
  /** The entry that plays: the latest good one, unless they have chosen an earlier one since. */
  entry: string | null;
  /** A deadline of its own, which holds if it is the later, in milliseconds since 1970. */
  extension_at: number | null;
  /** The entry that played in the final, once that has begun. */
  final_entry: string | null;
  /** The team's id. */
  id: string;
  /** Lets another member join it. */
  key: string;
  /** In order of joining. */
  members: LeagueMember[];
  /** Unique in its league. */
  name: string;
  /** What others see where names are hidden, as `Team 7`. */
  number: number;
  /** Whether it holds the staff's own entries, and has no members. */
  of_staff: boolean;
  /** For the next 24 hours. A member's own count also what they used in another team. */
  submissions_left: number;
  /** How many it has submitted. */
  versions: number;
};

/** What to change in a team. Its members may change the first two, and the staff all. */
export type TeamChange = {
  /** A reason, to disqualify it; null to reinstate it. */
  disqualified?: string | null;
  /** One of its good entries, to play until the next is submitted. */
  entry?: string | null;
  /** A deadline of its own, in milliseconds since 1970; null for none. */
  extension_at?: number | null;
  /** Its name. */
  name?: string | null;
};

/** A Game of Three so far. */
export type ThreeState = {
  /** The latest step's action. */
  action: number | null;
  /** The latest step's input. */
  input: number | null;
  /** The number that the mover must answer; null before the start. */
  number: number | null;
  /** The latest step's output. */
  output: number | null;
  /** Every move so far, oldest first. */
  steps: ThreeStep[];
  /** How many moves have been made, which is the number of the latest step. */
  turn_number: number;
};

/** One move of a Game of Three, with its arithmetic. */
export type ThreeStep = {
  /** What was added: -1, 0 or 1. */
  action: number;
  /** The number received. */
  input: number;
  /** The sum divided by three; null if three does not divide it, which loses. */
  output: number | null;
  /** Who moved. */
  seat: Seat;
};

/** A tic-tac-toe board. Cells are numbered from 0 in reading order. */
export type TicTacToeState = {
  /** The seat that marked each cell. */
  cells: (Seat | null)[];
  /** The cells that won the game. */
  line: number[] | null;
  /** How many marks in a row win. */
  run: number;
  /** The number of rows, and of columns. */
  size: number;
};

/** Takes the caller's last move back, with all that followed it. */
export type Undo = {
  /** The game's `version` as the caller saw it, so that asking twice undoes one move. */
  version: number;
};

/** What values and losses are measured in. */
export type Unit = "chances" | "points";

/** Why a player gets no more games from a lobby. */
export type Unseated = "removed" | "banned" | "finished";

/** What an uploaded file held. Nothing of it is stored. */
export type Upload = {
  /** The games that could not be read. */
  problems: UploadProblem[];
  /** The sound games. */
  records: GameRecord[];
};

/** A damaged game. */
export type UploadProblem = {
  /** Its line in the file, from 1. */
  line: number;
  /** What is wrong with it. */
  message: string;
};

/** An Ultimate Tic-Tac-Toe board. Boards and cells are numbered 0 to 8 in reading order. */
export type UtttState = {
  /** The seat that marked each cell, by board and then cell. */
  cells: ((Seat | null)[])[];
  /** Whether each board is won or full. */
  closed: boolean[];
  /** The three boards that won the game. */
  line: number[] | null;
  /** The board in which the mover must play; null for a free choice, or at the end. */
  next: number | null;
  /** The seat that won each board. */
  winners: (Seat | null)[];
};

/** A seat in a lobby, for an entry to play. */
export type Visit = {
  /** The visit is over once its games have not changed for this long. */
  idle_ms: number;
  /** The lobby's id. */
  lobby: LobbyId;
  /** Who has the seat. */
  player: PlayerId;
  /** That player's token, good for as long as the lease. */
  token: string;
};

/** What came of voiding a player's rated games. */
export type Voided = {
  /** The games that count no longer. */
  games: number;
  /** Their rated matches that are still in play, and were left as they are. */
  matches_in_play: number;
};

/** Someone who waits for a stranger. */
export type Waiting = {
  /** When they began to wait, in milliseconds since 1970. */
  began_at: number;
  /** Whether they are a guest. */
  guest?: boolean;
  /** Whether they are a person or a bot. */
  kind: Kind;
  /** Their nickname. */
  name: string;
  player?: PlayerId | null;
  /** Whether they want a rated game. */
  rated: boolean;
  /** What they want to play. */
  ruleset: Ruleset;
  script?: ScriptRef | null;
  /** Whether this is the caller. */
  you: boolean;
};

/** The winner's display name, -1 for a tie, or null while unfinished. */
export type Winner = string | -1 | null;

/** A Yahtzee scorecard. */
export type YahtzeeCard = {
  /** 35 once that sum reaches 63, and 0 until then. */
  bonus: number;
  /** The points in each box by row id; null while it is open. */
  boxes: Record<string, number | null>;
  /** The 100-point bonuses of `yahtzee-joker`, added up. */
  extra: number;
  /** Every box and bonus, added up. */
  total: number;
  /** The sum of the ones to the sixes. */
  upper: number;
};

/** A Yahtzee table. */
export type YahtzeeState = {
  /** In seat order. */
  cards: YahtzeeCard[];
  /** The five dice; null before a turn's first throw, and at the end. */
  dice: number[] | null;
  /** The boxes open to the mover now, by row id, with what each would score. */
  options: Record<string, number>;
  /** How many more throws this turn allows. */
  rolls_left: number;
  /** From 1 to 13. */
  round: number;
  /** Each seat's total so far, bonuses included. */
  totals: number[];
};
