// The messages of docs/protocol.md. A test holds these types to docs/protocol.schema.json.

export type Level = 'easy' | 'medium' | 'hard' | 'master';
export type Phase = 'waiting' | 'secrets' | 'playing' | 'finished';
export type Kind = 'friend' | 'stranger' | 'bot' | 'solo';
export type Reason = 'solved' | 'both_solved' | 'resigned' | 'timeout' | 'abandoned' | 'turn_limit';
export type Reaction = 'hello' | 'wow' | 'close' | 'oops' | 'thinking' | 'good_game';

export interface Request {
  type: string;
  [key: string]: any;
}

export interface Rules {
  length: number;
  symbols: number;
  repeats: boolean;
  leading_zero: boolean;
  from_one?: boolean;
}

export interface Create {
  opponent?: 'friend' | 'bot' | 'none';
  level?: Level;
  rules?: Partial<Rules>;
  first?: 'random' | 'me' | 'opponent';
  equal_turns?: boolean;
  turn_seconds?: number;
  together?: boolean;
  head_start?: number[];
}

export interface Queue {
  rules?: Partial<Rules>;
  level?: Level;
  bot_after_seconds?: number | null;
}

export interface CreateRace {
  game?: string;
  options?: Record<string, any>;
  puzzle?: string;
  again?: string;
  lane?: number;
  seats?: number;
  bots?: Level[];
  seconds?: number;
  sit?: boolean;
}

export interface Welcome {
  type: 'welcome';
  protocol: number;
  player: { id: string; name: string };
  token: string;
  rooms: string[];
  rules: Rules;
  keep_days?: number;
  public_url?: string;
  lan_url?: string;
}

export interface Feedback {
  a: number;
  b: number;
}

export interface Clue extends Feedback {
  code: string;
}

export interface Guess extends Clue {
  seat: number;
  turn: number;
  stand_in?: boolean;
  hinted?: boolean;
}

export interface Outcome {
  winner: number | null;
  reason: Reason;
}

export interface Seat {
  name: string;
  bot: Level | null;
  stand_in: boolean;
  secret_by_bot?: boolean;
  erased?: boolean;
  program?: boolean;
  online: boolean;
  grace_ms?: number;
  ready: boolean;
  hints: number;
  rematch: boolean;
  declined?: boolean;
  moved?: boolean;
  reaction?: Reaction;
  commitment?: string;
  secret?: string;
  salt?: string;
}

/** An offer of a rematch under settings of its own. */
export interface Proposal {
  seat: number;
  rules: Rules;
  turn_seconds: number | null;
  together: boolean;
  head_start: number[];
}

/** A duel, as its reader may see it. */
export interface View {
  type: 'room';
  room: string;
  seq: number;
  phase: Phase;
  kind: Kind;
  rules: Rules;
  equal_turns: boolean;
  turn_seconds: number | null;
  together?: boolean;
  head_start?: number[];
  you: number | null;
  first: number;
  next: number | null;
  remaining_ms: number | null;
  seats: (Seat | null)[];
  guesses: Guess[];
  result: Outcome | null;
  series: { wins: number[]; draws: number };
  proposal?: Proposal;
  rematch_room?: string;
  challenge?: boolean;
  expires_ms?: number;
}

export interface Guessed extends Guess, Pick<View, 'room' | 'seq' | 'next' | 'remaining_ms'> {
  type: 'guessed';
}

export interface Moved extends Pick<View, 'room' | 'seq'> {
  type: 'moved';
  seat: number;
}

export interface Reacted extends Pick<View, 'room' | 'seq'> {
  type: 'reacted';
  seat: number;
  reaction: Reaction;
}

export interface Hint {
  type: 'hint';
  room: string;
  turn: number;
  remaining: number;
  exact: boolean;
  guess: string;
}

export interface Lane {
  name: string;
  bot: Level | null;
  online: boolean;
  moves: number;
  score: number;
  done: boolean;
  place: number | null;
  points: number;
  solved?: boolean;
  time_ms?: number;
  hints?: number;
  ghost?: boolean;
  vacant?: boolean;
  erased?: boolean;
  sits_out?: boolean;
  rank?: number | null;
  program?: boolean;
  board?: any;
  hinted?: number[];
}

/** What a race shares with its line in a list. `options` and boards are each game's own. */
export interface RaceHead {
  room: string;
  seq: number;
  game: string;
  options: any;
  round: number;
  phase: 'waiting' | 'countdown' | 'playing' | 'finished';
  kind: 'party' | 'stranger' | 'practice' | 'daily';
  you: number | null;
  host: boolean;
  daily?: string;
  known_deal?: boolean;
}

export interface Race extends RaceHead {
  type: 'race';
  lanes: Lane[];
  board: any;
  seats: number;
  locked: boolean;
  seconds: number | null;
  remaining_ms: number | null;
  elapsed_ms: number | null;
  own_ms?: number;
  party?: string;
  host_name?: string;
  homework?: boolean;
  pauses?: boolean;
  removed?: boolean;
  renamed?: boolean;
  may_hint?: boolean;
  own_puzzle?: boolean;
  commitment?: string;
  puzzle?: string;
  solution?: string;
  salt?: string;
  par?: number;
  rematch_room?: string;
}

export interface Played {
  type: 'played';
  room: string;
  seq: number;
  moves: number;
  board: any;
}

export interface Standings {
  type: 'standings';
  room: string;
  seq: number;
  lanes: Lane[];
}

export interface RaceHint {
  type: 'race_hint';
  room: string;
  moves: number;
  move: string;
  why?: any;
}

export interface Queued {
  type: 'queued';
  rules: Rules;
  bot_after_ms: number | null;
}

export interface RaceQueued {
  type: 'race_queued';
  game: string;
  options: any;
  bot_after_ms: number | null;
}

/** A duel's line in a list. */
export interface Summary
  extends Pick<View, 'room' | 'seq' | 'kind' | 'phase' | 'you' | 'next' | 'rules' | 'result'> {
  created: number;
  opponent: string | null;
  opponent_id?: string;
  opponent_erased?: boolean;
  bot: Level | null;
  stand_in?: boolean;
  turns: number;
  your_move?: boolean;
  rematch_offered?: boolean;
  challenge?: boolean;
  remaining_ms?: number | null;
  unseen?: boolean;
  together?: boolean;
  head_start?: number[];
  proposal?: Proposal;
  declined?: boolean;
  reaction?: Reaction;
}

export interface RaceSummary extends RaceHead {
  created: number;
  place: number | null;
  placed?: number;
  score?: number;
  solved?: boolean;
  time_ms?: number;
  hinted?: boolean;
  untouched?: boolean;
  unseen?: boolean;
}

export interface History {
  type: 'history';
  unfinished: Summary[];
  finished: Summary[];
  waiting?: Summary[];
  races?: RaceSummary[];
  more: boolean;
  next_offset?: number;
  next_unfinished_offset?: number;
  next_race_offset?: number;
}

export interface HistoryChanged {
  type: 'history_changed';
  game?: Summary;
  race?: RaceSummary;
}

export interface Score {
  won: number;
  lost: number;
  drawn: number;
}

export interface Opponent extends Score {
  name: string;
  opponent_id: string;
  head_starts?: number;
  room: string;
  created: number;
}

export interface GameSkill {
  room: string;
  created: number;
  skill: number;
  lost: number;
  missed?: Missed;
}

export interface Missed {
  rules: Rules;
  puzzle: string;
}

export interface PlayerRecord {
  type: 'record';
  room?: string;
  opponents: Opponent[];
  next_offset?: number;
  bots: (Score & { level: Level; hinted: boolean; head_start?: number })[];
  guesses: {
    rules: Rules;
    hinted: boolean;
    solved: number;
    mean: number;
    optimum: number | null;
  }[];
  races: {
    game: string;
    options: any;
    played: number;
    solved: number;
    won: number;
    best: RaceSummary | null;
  }[];
  skill: GameSkill[];
  streaks: Record<string, number>;
  incomplete?: boolean;
}

/** A refusal. Its `code` is the server's, or one that a client gives its own. */
export interface Problem {
  code: string;
  message?: string;
  reason?: string;
  symbol?: string;
  conflict?: number[];
  facts?: any;
  retry_ms?: number;
  id?: any;
}

export type Message =
  | Welcome
  | View
  | Guessed
  | Moved
  | Reacted
  | Hint
  | Race
  | Played
  | Standings
  | RaceHint
  | Queued
  | RaceQueued
  | History
  | HistoryChanged
  | PlayerRecord
  | { type: 'pong' }
  | { type: 'forgotten' }
  | { type: 'subscribed' }
  | { type: 'unsubscribed' }
  | (Problem & { type: 'error' });
