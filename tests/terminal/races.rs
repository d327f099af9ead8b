use serde_json::json;

use crate::machine::{Machine, link, url};
use crate::reconnect::faulty_proxy;
use crate::support::{Server, date};

#[tokio::test]
async fn a_script_hosts_a_race_that_others_join_and_watch_through_a_restart() {
    let (mut server, machine) = (Server::start(), Machine::new());
    let arguments = ["--race", "--puzzle", "0427", "--name", "Mei", "--server", &url(&server)];
    let mut mei = machine.start(&arguments);
    let invite = mei.sees("Invite link: ").await;
    let mut jun = machine.start(&[&invite, "--name", "Jun"]);
    jun.type_in("0123\n").await;
    mei.sees("Jun has joined").await;
    let mut ada = machine.start(&[&invite, "--name", "Ada", "--watch"]);
    ada.sees("Watching").await;
    mei.type_in("/remove Bo\n/start\n").await;
    jun.sees("Guess 1: 0123 2A0B").await;

    server.restart();
    jun.type_in("1123\n0427\n/standings\n").await;
    mei.type_in("0427\n/share\n").await;
    let (mei, jun, ada) = tokio::join!(mei.end(), jun.end(), ada.end());
    mei.printed(&["Nobody here has that name", "You won!", "Verified", "Mei solved it", &invite]);
    jun.printed(&["A race of Bulls and Cows", "1 is repeated", "Guess 2: 0427", "Place 2 of 2"]);
    ada.printed(&["Mei won", "2. Jun · Solved · Guesses: 2", "The secret: 0427"]);
    assert!(!ada.out.contains("0123"));
    machine
        .run(&["--games", "--name", "Jun", "--server", &url(&server)], "")
        .await
        .printed(&["Race", "Place 2 of 2"]);
}

#[tokio::test]
async fn a_guest_follows_a_party_to_another_game_that_is_set_as_homework() {
    let (server, machine) = (Server::start(), Machine::new());
    let mut host = server.racer("Teacher").await;
    let room = host.create_race(json!({"sit": false, "puzzle": "0427"})).await;
    let mut jun = machine.start(&[&link(&server, &room), "--name", "Jun"]);
    jun.sees("Waiting for the host").await;
    host.send(json!({"type": "start"})).await;
    jun.type_in("0427\n").await;
    jun.sees("The secret: 0427").await;
    let next = json!({"type": "rematch", "game": "24", "puzzle": "1 2 3 4", "seconds": 3600});
    host.ask(next, json!({"round": 2})).await;
    host.send(json!({"type": "start"})).await;
    jun.sees("round 2").await;
    jun.type_in("1*2*3*4\n").await;
    jun.sees("come when the round closes").await;
    let end = json!({"round": 2, "phase": "finished", "lanes": [{"name": "Jun", "solved": true}]});
    host.ask(json!({"type": "finish"}), end).await;
}

#[tokio::test]
async fn a_races_move_is_played_once_whether_it_or_its_answer_is_lost() {
    let server = Server::start();
    for lost in [r#""type":"play""#, r#""type":"played""#] {
        let proxy = faulty_proxy(&server, lost).await;
        let arguments = ["--solo", "--puzzle", "0427", "--server", &proxy];
        let race = Machine::new().run(&arguments, "0123\n0427\n").await;
        race.printed(&["Reconnecting", "Guess 1: 0123", "Guess 2: 0427", "Guesses: 2"]);
        assert_eq!(race.after("Guess ").len(), 2);
    }
}

#[tokio::test]
async fn offline_practice_is_resumed_solved_and_tried_again_beside_the_first_run() {
    let machine = Machine::new();
    let first = machine.run(&["--puzzle", "0427"], "0123\n/hint\n").await;
    first.printed(&["Practice", "Try ", "To resume this game"]);
    let rest = machine.run(&["--resume", "--language", "zh-Hans"], "0427\n/solution\n").await;
    rest.printed(&["0123 2A0B", "密码：0427", "求解器", "1. 0123 2A0B", "0427 4A0B"]);
    let again = machine.run(&["--again", first.after("Room code: ")[0]], "0427\n").await;
    again.printed(&["Guess 1: 0427 4A0B", "You won!", ", earlier"]);
}

#[tokio::test]
async fn a_daily_result_is_shared_with_a_link_that_gives_the_reader_the_same_puzzle() {
    let server = Server::start();
    let mei =
        Machine::new().run(&["--daily", "--server", &url(&server)], "/resign\n/share\n").await;
    let (secret, shared) = (mei.after("The secret: ")[0], mei.out.lines().last().unwrap());
    assert!(shared.starts_with(&format!("{}/#daily/codes/", url(&server))), "{shared}");

    let machine = Machine::new();
    let jun = machine.run(&[shared], format!("/hint\n{secret}\n/share\n")).await;
    jun.printed(&[
        "Solved!",
        "Solved by 1 of 2",
        "Streak: 1 day\n",
        "Guesses: 1 · Players: 1, you among",
        shared,
    ]);
    let again = machine.run(&[shared], "").await;
    assert_eq!(again.after("Room code: "), jun.after("Room code: "));
}

#[tokio::test]
async fn a_race_that_cannot_be_had_gets_its_cause_and_a_failing_status() {
    let (server, machine) = (Server::start(), Machine::new());
    let mut host = server.racer("Mei").await;
    let full = host.create_race(json!({"seats": 2, "bots": ["easy"]})).await;
    let daily = |rest: &str| format!("{}/#daily/{rest}", url(&server));
    let cases: [(&[&str], i32, &str); 8] = [
        (&[&link(&server, &full)], 1, "Every lane is taken"),
        (&[&daily(&format!("codes/{}", date(3)))], 1, "has not begun anywhere"),
        (&[&daily("codes/2026-02-30")], 2, "names no date"),
        (&[&daily("chess/2026-01-01")], 2, "no such game"),
        (&["--puzzle", "0X27"], 2, "X"),
        (&["--solo", "--grade", "hard"], 2, "--grade is not for --game codes"),
        (&["--game", "chess"], 2, "possible values"),
        (&["--daily", "--puzzle", "0427"], 2, "cannot be used with"),
    ];
    for (arguments, status, cause) in cases {
        let ended = machine.run(arguments, "").await;
        assert!(ended.err.contains(cause) && ended.status == status, "{arguments:?}: {ended:?}");
    }
}
