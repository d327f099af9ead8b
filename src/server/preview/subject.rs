//! What a preview says of a room: who plays which game, and nothing of a puzzle or a move.

use crate::engine::RoomView;
use crate::protocol::{Kind, Phase, RacePhase, RaceView, View};
use crate::server::texts::Texts;

pub struct Subject {
    pub title: String,
    pub description: String,
}

impl Subject {
    pub fn of(sight: Option<&RoomView>, texts: &Texts, language: Option<&str>) -> Self {
        match sight {
            Some(RoomView::Duel(view)) => Self::of_duel(view, texts),
            Some(RoomView::Race(view)) => Self::of_race(view, texts, language),
            None => Self::worded("home", &[], texts),
        }
    }

    fn of_duel(view: &View, texts: &Texts) -> Self {
        let people: Vec<&str> = (view.seats.iter().flatten())
            .filter(|seat| !seat.erased && (seat.bot.is_none() || seat.stand_in))
            .map(|seat| seat.name.as_str())
            .collect();
        match (view.kind, view.phase, &people[..]) {
            (Kind::Solo, Phase::Finished, _) => Self::worded("solo", &[], texts),
            (Kind::Friend, Phase::Waiting, &[name]) => {
                Self::worded("challenge", &[("name", name)], texts)
            }
            (Kind::Friend | Kind::Stranger, _, &[name, other]) => {
                Self::worded("duel", &[("name", name), ("other", other)], texts)
            }
            _ => Self::worded("home", &[], texts),
        }
    }

    fn of_race(view: &RaceView, texts: &Texts, language: Option<&str>) -> Self {
        let game = name_of(&view.game, language);
        let is_over = view.phase == RacePhase::Finished;
        let key = match view.daily {
            Some(_) => "daily",
            _ if !is_over && view.host_name.is_some() => "race_invite",
            _ if is_over && view.seats == 1 => "practice",
            _ => "race",
        };
        let name = view.host_name.as_deref().unwrap_or_default();
        let date = view.daily.as_deref().unwrap_or_default();
        Self::worded(key, &[("game", &game), ("name", name), ("date", date)], texts)
    }

    fn worded(key: &str, values: &[(&str, &str)], texts: &Texts) -> Self {
        Self {
            title: texts.fill(&format!("preview.{key}"), values),
            description: texts.fill(&format!("preview.{key}.about"), values),
        }
    }
}

/// As its tile on the home page has it.
fn name_of(game: &str, language: Option<&str>) -> String {
    Texts::load(&format!("games/{game}/tile"), language).fill(&format!("{game}.title"), &[])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rooms::race::Options;

    #[test]
    fn every_game_has_a_name_in_every_language() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/client/locales/preview");
        for file in std::fs::read_dir(folder).unwrap() {
            let path = file.unwrap().path();
            let language = path.file_stem().unwrap().to_str();
            for game in Options::GAMES {
                assert_ne!(name_of(game, language), "", "{game}: {path:?}");
            }
        }
        assert_eq!(name_of("sudoku", Some("zh-Hans")), "数独");
    }
}
