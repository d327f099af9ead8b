use std::fs::{self, File};

use serde_json::{Value, json};

use super::*;

/// Written by each release of `bullpen play`.
const RELEASED: [&str; 3] = [
    include_str!("../../../tests/terminal/fixtures/play-0.1.0.json"),
    include_str!("../../../tests/terminal/fixtures/play-0.2.0.json"),
    include_str!("../../../tests/terminal/fixtures/play-0.3.0.json"),
];
const OFFLINE: Profile = Profile { server: None, name: None };

fn on_disk(saved: &Saved) -> Value {
    serde_json::from_slice(&fs::read(&saved.path).unwrap()).unwrap()
}

/// Later versions may add keys.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(keys)) => keys.iter().all(|(key, then)| holds(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

#[tokio::test]
async fn the_file_of_each_release_opens_whole_and_loses_nothing_when_written() {
    for (text, last_to_play) in RELEASED.into_iter().zip([Some("小明"), None, Some("小明")]) {
        let folder = tempfile::tempdir().unwrap();
        let saved = Saved::in_folder(folder.path().into());
        fs::write(&saved.path, text).unwrap();
        let mut released: Value = serde_json::from_str(text).unwrap();
        assert_eq!(saved.token(&OFFLINE).unwrap(), released["players"][0]["token"]);
        let room = released["games"][0]["room"].as_str().unwrap().parse().unwrap();
        let notes = saved.notes(&OFFLINE, room).unwrap();
        assert_eq!([notes.mark_of('3'), notes.mark_of('7')], [Some(Mark::Out), Some(Mark::In)]);
        assert_eq!(saved.last_to_play().unwrap().name.as_deref(), last_to_play);

        let is_quiet = released["quiet"] == true;
        assert_eq!(saved.is_quiet(), is_quiet);
        saved.keep(Edit::Quiet(!is_quiet));
        saved.settle().await;
        released["quiet"] = json!(!is_quiet);
        for game in released["games"].as_array_mut().unwrap() {
            let Some(moves) = game["pad"].as_object_mut().unwrap().remove("unsent") else {
                continue;
            };
            let kept = json!({"room": game["room"], "from": moves[0], "moves": moves[1]});
            assert!(holds(&on_disk(&saved)["unsent"], &json!([kept])), "{}", on_disk(&saved));
        }
        assert!(holds(&on_disk(&saved), &released), "{}", on_disk(&saved));
    }
}

/// On one thread, so a write that took the lock on it would never let this test go on.
#[tokio::test]
async fn an_edit_is_read_back_while_another_client_holds_the_lock_and_is_written_after() {
    let folder = tempfile::tempdir().unwrap();
    let saved = Saved::in_folder(folder.path().into());
    let lock = File::create(folder.path().join("play.lock")).unwrap();
    lock.lock().unwrap();
    saved.keep(Edit::Token { player: OFFLINE, old: None, new: "token".into() });
    tokio::task::yield_now().await;
    saved.keep(Edit::Called(OFFLINE, "Mei".into()));
    assert_eq!(saved.name(&OFFLINE).unwrap(), "Mei");
    assert!(!saved.path.exists());

    drop(lock);
    saved.settle().await;
    let account = json!({"server": null, "name": null, "token": "token", "called": "Mei"});
    assert_eq!(on_disk(&saved)["players"], json!([account]));
}

#[test]
fn a_game_with_a_warning_outlasts_all_others() {
    let mut contents = Contents::default();
    for at in 0..250 {
        let notes = serde_json::from_value(json!({"warned": at == 0})).unwrap();
        let player = Profile { server: None, name: Some(at.to_string()) };
        let room = "K7QX2M".parse().unwrap();
        contents.apply(Edit::Token { player: player.clone(), old: None, new: "token".into() });
        contents.apply(Edit::Played(SavedGame { player, room, link: None, finished: true, notes }));
    }
    assert_eq!(contents.games.len(), 200);
    assert!(contents.games[0].notes.warned);
}
