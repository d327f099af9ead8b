use super::*;
use crate::rules::RuleChoices;
use Seat::{Guest, Host};

fn finished(adjust: impl FnOnce(&mut Setup)) -> Table {
    let mut table = Table::playing(0, adjust);
    table.run(0, Command::Resign).unwrap();
    table
}

fn clock(seconds: Option<u32>) -> Command {
    let choices = TermChoices { turn_seconds: Some(seconds), ..TermChoices::default() };
    Command::Rematch(Offer { choices, seen: Some(0), created: 0 })
}

fn plain() -> Command {
    Command::Rematch(Offer::default())
}

impl Table {
    fn next_game(&self) -> Option<&Setup> {
        Some(&self.changes.last()?.successor.as_ref()?.after.setup)
    }

    fn offers(&self) -> [bool; 2] {
        self.view(None).seats.map(|seat| seat.unwrap().rematch)
    }
}

#[test]
fn other_settings_replace_an_offer_and_equal_ones_accept_it() {
    let mut table = finished(|_| {});
    table.run(1, plain()).unwrap();
    table.run(0, clock(Some(60))).unwrap();
    let seq = table.game.seq();
    for again in [plain(), clock(Some(60))] {
        table.run(0, again).unwrap();
    }
    assert_eq!((table.offers(), table.game.seq()), ([true, false], seq));
    table.run(1, clock(None)).unwrap();
    assert_eq!(table.view(None).proposal.map(|it| it.seat), Some(Guest));
    table.run(1, clock(Some(30))).unwrap();
    assert_eq!((table.offers(), table.next_game()), ([false, true], None));
    table.run(0, clock(Some(30))).unwrap();
    assert_eq!(table.next_game().unwrap().turn_seconds, Some(30));
    assert_eq!(table.view(None).proposal, None);
}

#[test]
fn a_proposal_ends_with_its_offer() {
    for (who, ending) in [(0, Command::WithdrawRematch), (1, Command::DeclineRematch)] {
        let mut table = finished(|_| {});
        table.run(0, clock(Some(60))).unwrap();
        table.run(who, ending).unwrap();
        assert_eq!((table.offers(), table.game.awaited()), ([false; 2], [None; 2]));
        assert_eq!(table.game.summary(Host, Moment(0)).declined, who == 1);
        table.run(1, plain()).unwrap();
        assert!(!table.game.summary(Host, Moment(0)).declined);
        table.run(0, plain()).unwrap();
        assert_eq!(table.next_game().unwrap().turn_seconds, None);
    }
}

#[test]
fn a_strangers_proposal_lapses_when_they_leave() {
    let mut table = Table::new(Kind::Stranger, 0, |_| {});
    table.run(0, Command::Resign).unwrap();
    table.run(1, clock(Some(5))).unwrap();
    table.situation.presence[Guest] = Presence::Away { since: Moment(0) };
    assert_eq!(table.view(None).proposal, None);
    table.run(0, plain()).unwrap();
    table.run(1, plain()).unwrap();
    assert_eq!(table.next_game().unwrap().turn_seconds, Some(180));
}

#[test]
fn rules_as_the_server_writes_them_replace_those_that_count_from_one() {
    let from_one = RuleChoices { from_one: Some(true), ..RuleChoices::default() };
    let setup = finished(|setup| setup.rules = setup.rules.with(from_one).unwrap()).game.setup;
    let with = |rules| {
        let rules = serde_json::from_value(rules).unwrap();
        setup.with(TermChoices { rules, ..TermChoices::default() }).unwrap().rules
    };
    assert_eq!(with(serde_json::json!(Rules::CLASSIC)), Rules::CLASSIC);
    assert_eq!(with(serde_json::json!({"length": 4})), setup.rules);
}
