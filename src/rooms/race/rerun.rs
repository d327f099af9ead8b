//! A finished game's deal, to be played again beside the run of whoever played it first.

use std::time::Duration;

use super::event::Run;
use super::lane::{Lane, Who};
use super::{Deal, Entrant, Options, Player, Race, Refusal, Situation, Step};
use crate::puzzles::codes;
use crate::rooms::duel::{self, Duel, Kind, Seat};

/// A solo puzzle may have been left overnight, and its run should still be one to watch.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// A run is copied into each race that shows it, so a longer one is not shown.
const LONGEST_RUN: usize = 5000;

pub struct Rerun {
    pub options: Options,
    /// See [`Setup::chosen`](super::Setup::chosen).
    pub chosen: Option<Options>,
    pub deal: Deal,
    /// Whether a host chose the deal, in that game or in one that it repeated.
    pub own_puzzle: bool,
    pub ghost: Option<Entrant>,
}

const UNFINISHED: Refusal =
    Refusal::WrongPhase("only a game that has been played can be played again");

impl Rerun {
    /// The run is that of the person in `lane`, or else of the one who was placed best.
    pub fn of_race(race: &Race, lane: Option<u32>, situation: &Situation) -> Result<Self, Refusal> {
        race.require_public(situation)?;
        let dealt = race.dealt.as_ref().filter(|_| race.began.and(race.finished).is_some());
        let has_run = |lane: &&Lane| matches!(lane.who, Who::Person(_)) && !lane.steps.is_empty();
        let named = lane.and_then(|lane| race.lanes.get(lane as usize)).filter(has_run);
        let best = named.or_else(|| race.lanes.iter().filter(has_run).min_by_key(|it| it.rank()));
        let ghost = best.filter(|lane| lane.steps.len() <= LONGEST_RUN).and_then(|lane| {
            let run = Run { steps: lane.steps.to_vec(), hinted: lane.hinted.to_vec() };
            Some(Entrant::Ghost(race.shown_in(lane)?, run))
        });
        Ok(Self {
            options: race.setup.options,
            chosen: race.setup.chosen,
            deal: dealt.ok_or(UNFINISHED)?.deal.clone(),
            own_puzzle: race.setup.own_puzzle,
            ghost,
        })
    }

    /// `game` is what `log` adds up to.
    pub fn of_puzzle(game: &Duel, log: &[duel::Entry]) -> Result<Self, Refusal> {
        let view = game.view(None, &duel::Situation::at(Default::default()));
        if view.kind != Kind::Solo {
            return Err(Refusal::NotAllowed("a duel cannot be played again; ask for a rematch"));
        }
        let [player, puzzle] = &view.seats;
        let secret = puzzle.as_ref().and_then(|seat| seat.secret).ok_or(UNFINISHED)?;
        let is_guess = |event: &duel::Event| matches!(event, duel::Event::Guessed(..));
        let times = log.iter().filter(|entry| entry.events.iter().any(is_guess));
        let (mut run, mut last, mut ms) = (Run::default(), log[0].at, 0);
        for (guess, entry) in view.guesses.iter().zip(times) {
            ms += last.until(entry.at).min(LONGEST_PAUSE).as_millis() as u64;
            last = entry.at;
            run.steps.push(Step(ms, guess.code.to_string().into()));
            run.hinted.extend(guess.hinted.then_some(guess.turn));
        }
        let named = game.player_in(Seat::Host).zip(player.as_ref());
        let player = named.map_or(Player::erased(), |(id, it)| Player {
            id,
            name: (*it.name).into(),
            program: it.program,
        });
        Ok(Self {
            options: Options::Codes(codes::Options { rules: view.rules }),
            chosen: None,
            deal: codes::deal_of(secret),
            own_puzzle: false,
            ghost: (!run.steps.is_empty()).then_some(Entrant::Ghost(player, run)),
        })
    }
}
