//! The one door through which secrets leave a game.

use data_encoding::HEXLOWER;

use super::{Duel, Level, Phase, Player, Presence, Scene, Seat, SeatView, View, commitment};
use crate::rules::Code;

impl Duel {
    /// The game as `reader` may see it; `None` is a watcher.
    pub fn view(&self, reader: Option<Seat>, scene: &Scene) -> View {
        View {
            room: self.room,
            seq: self.seq,
            phase: self.phase(),
            kind: self.setup.kind,
            rules: self.setup.rules,
            equal_turns: self.setup.equal_turns,
            turn_seconds: self.setup.turn_seconds,
            you: reader,
            first: self.setup.first,
            next: self.next(),
            remaining_ms: self.remaining_ms(scene.now),
            expires_ms: (self.due.filter(|_| self.phase() == Phase::Waiting))
                .map(|due| scene.now.until(due).as_millis() as u64),
            seats: Seat::BOTH
                .map(|seat| (!self.is_free(seat)).then(|| self.seat_view(seat, reader, scene))),
            guesses: self.guesses.iter().map(|&(guess, _)| guess).collect(),
            result: self.outcome,
            series: self.series(),
            rematch_room: self.rematch_room,
            challenge: self.is_unaccepted(),
        }
    }

    fn seat_view(&self, seat: Seat, reader: Option<Seat>, scene: &Scene) -> SeatView {
        let side = &self.sides[seat];
        let is_owner = reader == Some(seat);
        // With no opponent there is nothing to verify, and people use a favourite secret again.
        let is_revealed = self.outcome.is_some() && (is_owner || self.free_seat().is_none());
        let name = match (&side.player, side.bot) {
            (Some(player), _) => &player.name,
            (None, Some(_)) => "Bot",
            (None, None) => "Puzzle",
        };
        SeatView {
            name: name.to_owned(),
            bot: side.bot,
            stand_in: self.has_stand_in(seat),
            erased: side.player.as_ref().is_some_and(Player::is_erased),
            program: side.player.as_ref().is_some_and(|player| player.program),
            online: scene.presence[seat] == Presence::Online || !self.is_person(seat),
            grace_ms: (self.grace_ends(seat, scene).ok())
                .map(|ends| scene.now.until(ends).as_millis() as u64),
            secret_by_bot: side.secret_by_bot,
            ready: self.is_ready(seat),
            hints: side.hints,
            rematch: self.offers_rematch(seat, scene),
            commitment: side.secret.map(|set| commitment(&HEXLOWER.encode(&set.salt), set.code)),
            secret: side.secret.filter(|_| is_revealed || is_owner).map(|set| set.code),
            salt: side.secret.filter(|_| is_revealed).map(|set| HEXLOWER.encode(&set.salt)),
        }
    }

    /// All that the bot whose turn it is may know: its seat's view, its level and its seed.
    pub fn bots_turn(&self, scene: &Scene) -> Option<(View, Level, u64)> {
        let (seat, level) = self.bot_to_move()?;
        Some((self.view(Some(seat), scene), level, self.setup.bot_seed))
    }
}

impl SeatView {
    /// The secret, if it and the salt are shown, and are what `promised` was made of.
    pub(crate) fn secret_behind(&self, promised: &str) -> Option<Code> {
        let salt = self.salt.as_ref()?;
        self.secret.filter(|&secret| commitment(salt, secret) == promised)
    }
}
