//! The commands that print something, or change one thing, and end.

use std::io::{IsTerminal, stdout};

use super::pipe::{lines, print};
use crate::rules::typing::{fold, is_filler};
use crate::terminal::net::Client;
use crate::terminal::player::record::{RecordReader, sections};
use crate::terminal::player::{GameList, Update, device};
use crate::terminal::saved::Profile;
use crate::terminal::{Mode, Options, Target, Trouble, qr};

pub async fn list(options: &Options) -> Result<(), Trouble> {
    let (words, mut list) = (options.words, read(options, options.lone_player()).await?);
    while list.pages.has_older() || !list.is_settled() {
        list.ask_for_older_games();
        advance(&mut list).await?;
    }
    let (rows, mut lines) = (list.pages.rows(words), Vec::new());
    for group in rows.chunk_by(|one, next| one.is_over == next.is_over) {
        lines.push(group[0].heading(words));
        for row in group {
            let summary = row.cells.join(" · ");
            lines.push(format!("  {summary} · {}", list.client.player.command(row.room)));
        }
    }
    lines.extend(lines.is_empty().then(|| words.say("games.none")));
    Ok(print(lines).map(drop)?)
}

pub async fn dismiss(options: &Options, target: Target) -> Result<(), Trouble> {
    let room = target.room;
    let mut list = read(options, options.player(&Mode::Room(target))).await?;
    list.dismiss(room, options);
    loop {
        match advance(&mut list).await? {
            Update::Dismissed => break,
            Update::Refused(error) => return Err(Trouble::Undismissed(error.into())),
            _ => {}
        }
    }
    Ok(print([options.words.fill("games.dismissed", &[("room", &room)])]).map(drop)?)
}

/// Asks about each saved player in turn. One whose server is away does not hold up the others.
pub async fn forget(options: &Options) -> Result<(), Trouble> {
    let (words, players, mut lines) = (options.words, options.players(), lines());
    print(players.is_empty().then(|| words.say("erase.nobody")))?;
    let mut outcome = Ok(());
    for player in players {
        let who = player.called(options.saved.name(&player), words);
        let asked = async {
            let mut list = read(options, player).await?;
            print([words.fill("erase.question", &[("player", &who)])])?;
            print(words.erasure(list.keep_days).into_iter().chain([words.say("line.forget")]))?;
            let answer = lines.recv().await.unwrap_or_default();
            if !answer.chars().map(fold).filter(|it| !is_filler(*it)).eq("YES".chars()) {
                return Ok(print([words.say("erase.declined")]).map(drop)?);
            }
            list.forget();
            loop {
                match advance(&mut list).await? {
                    Update::Forgotten => break,
                    Update::Refused(error) => return Err(error.into()),
                    _ => {}
                }
            }
            Ok(print([words.fill("erase.done", &[("player", &who)])]).map(drop)?)
        };
        outcome = outcome.and(asked.await);
    }
    outcome
}

async fn read(options: &Options, player: Profile) -> Result<GameList, Trouble> {
    let mut list = GameList::open(options, player);
    while !list.is_settled() {
        advance(&mut list).await?;
    }
    Ok(list)
}

async fn advance(list: &mut GameList) -> Result<Update, Trouble> {
    let update = list.advance().await?;
    check_connected(&list.client).map(|()| update)
}

/// A command that prints and ends waits only for the offline server, which comes back at once.
fn check_connected(client: &Client) -> Result<(), Trouble> {
    client.player.server.as_ref().map_or(Ok(()), |_| client.check_connected())
}

pub async fn print_record(options: &Options) -> Result<(), Trouble> {
    let (words, mut reader) = (options.words, RecordReader::open(options, options.lone_player()));
    while !reader.is_whole() {
        reader.advance().await?;
        check_connected(&reader.client)?;
    }
    let (record, mut lines) = (reader.record.unwrap_or_default(), Vec::new());
    for section in sections(&record, words) {
        lines.push(words.say(section.title));
        for row in section.rows {
            let command = row.earlier.map(|room| reader.client.player.challenge_command(room));
            let command = command.map(|it| format!(" · {it}")).unwrap_or_default();
            lines.push(format!("  {}{command}", words.label(&row.subject, row.figures)));
        }
        if section.title == "record.lost" {
            let values: Vec<_> =
                record.skill.iter().map(|game| format!("{:.2}", game.lost)).collect();
            let text = words.fill("record.lost.spoken", &[("values", &values.join(", "))]);
            lines.push(format!("  {text}"));
        }
    }
    lines.extend(lines.is_empty().then(|| words.say("record.empty")));
    Ok(print(lines).map(drop)?)
}

pub async fn show_own_link(options: &Options) -> Result<(), Trouble> {
    let (words, player) = (options.words, options.online_players().into_iter().next());
    let link = device::link(options.clone(), player.ok_or(Trouble::NobodyToCarry)?).await?;
    let code = stdout().is_terminal().then(|| qr::text(&link, false));
    Ok(print([words.say("device.private")].into_iter().chain(code).chain([link])).map(drop)?)
}
