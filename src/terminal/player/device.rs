//! One player on several devices: the link that carries them, given out and taken in.

use serde_json::{Value, json};

use crate::protocol::History;
use crate::terminal::address::PlayerLink;
use crate::terminal::net::{Client, Heard, get, introduce};
use crate::terminal::saved::{Edit, Profile, SavedGame};
use crate::terminal::{Base, Options, Trouble};

/// Asks the server, since it may be known to others by another address than to this computer.
pub async fn link(options: Options, player: Profile) -> Result<String, Trouble> {
    let mut client = Client::open(&options, player);
    loop {
        if let (Heard::Welcome(welcome), Some(base)) = (client.next().await?, client.server()) {
            let base = Base::offered(&welcome).unwrap_or_else(|| base.clone());
            return Ok(PlayerLink { base, token: welcome.token }.reveal());
        }
    }
}

/// Saves the link's player beside any others, and says so. Nobody is ever replaced, and a player
/// who has games on that server stays the one who plays there unless another is named.
pub async fn adopt(options: Options, link: PlayerLink) -> Result<String, Trouble> {
    let (words, saved, server) = (options.words, &options.saved, Some(link.base.clone()));
    let (welcome, games) = introduce(&link, &options).await?;
    // A name that the server made up ends in the same number in every language.
    let number = welcome.player.name.rsplit(' ').next().unwrap_or_default();
    let latest = latest_name(&link.base, games).await.filter(|name| !name.ends_with(number));
    let chosen = options.name.clone().or(latest);
    let (place, own_name) = (
        Profile { server: server.clone(), name: None },
        chosen.clone().unwrap_or(welcome.player.name),
    );
    let others: Vec<_> = saved.players().into_iter().filter(|it| it.server == server).collect();
    if let Some(known) = others.iter().find(|it| saved.token(it).as_ref() == Some(&link.token)) {
        let who = place.called(saved.name(known).or(Some(own_name)), words);
        return Ok(words.fill("device.known", &[("player", &who)]));
    }
    let numbered = (2..).map(|number| format!("{own_name:.28} {number}"));
    let mut names = [own_name.clone()].into_iter().chain(numbered);
    let name = names.find(|name| saved.player(&server, &Some(name.clone())).is_none());
    let who = place.called(name.clone(), words);
    let player = Profile { server, name: name.filter(|_| !others.is_empty()) };
    let is_first = !others.iter().any(|other| saved.has_games(other));
    saved.keep(Edit::Adopted { player: player.clone(), token: link.token.clone(), is_first });
    if let Some(name) = chosen.filter(|_| player.name.is_none()) {
        saved.keep(Edit::Called(player.clone(), name));
    }
    // So that these games' links, and `--resume`, open as this player.
    for &room in welcome.rooms.iter().rev() {
        let (player, link) = (player.clone(), Some(link.base.link(room)));
        let notes = Default::default();
        saved.keep(Edit::Played(SavedGame { player, room, link, finished: false, notes }));
    }
    let key = if is_first { "device.taken" } else { "device.beside" };
    Ok(words.fill(key, &[("player", &who), ("command", &player.menu_command())]))
}

/// A server keeps no name for a player, only those in their games.
async fn latest_name(base: &Base, games: History) -> Option<String> {
    let duels = games.unfinished.iter().chain(&games.finished);
    let duels = duels.map(|it| (it.created, format!("games/{}", it.room), "seats", json!(it.you)));
    let races = games.races.iter().flatten().filter(|it| it.you.is_some());
    let races = races.map(|it| (it.created, format!("races/{}", it.room), "lanes", json!(it.you)));
    let (_, path, places, you) = duels.chain(races).max_by_key(|it| it.0)?;
    let game: Value = get(base.clone(), format!("api/{path}"), None).await.ok()?;
    let place = &game[places][you.as_u64()? as usize];
    place["name"].as_str().filter(|_| place["erased"] != true).map(String::from)
}
