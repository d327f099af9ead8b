// The kit's wire types, and the answers over HTTP that only the page reads.

import type { Guess, Level } from '../kit/protocol.js';

export type * from '../kit/protocol.js';

export interface Advice {
  remaining: number;
  exact: boolean;
  guess: string | null;
  gave_up?: boolean;
}

export interface Fact {
  symbol: string;
  place?: number;
  holds: boolean;
}

export interface Step {
  technique: string;
  clues: number[];
  reason: string;
  facts: Fact[];
}

export interface Deduction extends Advice {
  fits?: string[];
  steps: Step[];
  stopped_early?: boolean;
}

export interface Reviewed extends Guess {
  before: number;
  after: number;
  exact: boolean;
  expected_bits: number;
  gained_bits: number;
  best: string;
  best_bits: number;
  ruled_out_by: number | null;
  grade: string;
  why: string;
  skill: number | null;
  lost: number | null;
  lost_exact: boolean;
}

export interface RoundResult {
  round: number;
  game: string;
  entrant: number;
  name: string;
  erased?: boolean;
  bot: Level | null;
  moves: number;
  round_points: number;
  points: number;
}
