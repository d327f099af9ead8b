use crate::machine::Machine;
use crate::support::Server;

#[tokio::test]
async fn hints_play_a_bot_game_to_its_end_and_it_is_reviewed() {
    let machine = Machine::new();
    let mut game = machine.start(&["--bot", "easy", "--first", "me"]);
    game.type_in("5678\n").await;
    loop {
        let line = game.read().await.unwrap();
        if line.starts_with("Your turn") {
            game.type_in("/hint\n").await;
            let hint = game.sees("Try ").await;
            game.type_in(format!("{hint}\n")).await;
        } else if line.starts_with("Verified") {
            break;
        }
    }
    game.type_in("/review\n/share\n").await;
    let ended = game.end().await;
    ended.printed(&[
        "You · Hints used: ",
        "With a hint",
        "Secrets left: 5,040 → ",
        "bullpen · Bulls and Cows · Classic",
        "Hints used: ",
    ]);
    assert!(ended.after("Easy bot: ").len() >= ended.after("You: ").len());
}

#[tokio::test]
async fn the_end_of_input_plays_what_was_read_and_the_game_resumes_with_its_notes() {
    let machine = Machine::new();
    let first = machine.run(&["--solo", "--length", "10"], "0123456789\n/note 377\n").await;
    let room = first.after("Room code: ")[0];
    let answer = format!("You: {}", first.after("You: ")[0]);
    first.printed(&["You: 0123456789 ", &format!("To resume this game: bullpen play {room}\n")]);

    let second = machine.run(&[&room.to_lowercase()], "/board\n9876543210").await;
    second.printed(&[&answer, "3, crossed out", "7, circled", "You: 9876543210 "]);
    machine.run(&["--games"], "").await.printed(&["Solo puzzle · 10 digits · Your turn", room]);
    machine.run(&["--resume"], "/resign\n").await.printed(&[room, "Not solved"]);
    assert_eq!(machine.run(&["--resume"], "").await.status, 1);
}

#[tokio::test]
async fn a_second_offline_game_goes_on_after_the_first_has_quit() {
    let machine = Machine::new();
    let arguments = ["--solo", "--length", "10"];
    let mut first = machine.start(&arguments);
    first.sees("Your turn").await;
    let mut second = machine.start(&arguments);
    second.type_in("0123456789\n").await;
    second.sees("You: 0123456789").await;

    first.type_in("1023456789\n").await;
    first.end().await.printed(&["You: 1023456789 "]);
    second.type_in("9876543210\n").await;
    second.end().await.printed(&["You: 9876543210 "]);
    assert_eq!(machine.run(&["--games"], "").await.after("  Solo puzzle").len(), 2);
}

#[tokio::test]
async fn offline_games_that_start_at_once_belong_to_one_player() {
    let machine = Machine::new();
    let play = || machine.run(&["--solo"], "0123\n");
    let games = futures_util::future::join_all([play(), play(), play()]).await;
    let listed = machine.run(&["--games"], "").await;
    games.iter().for_each(|game| listed.printed(&game.after("Room code: ")[..1]));
}

#[tokio::test]
async fn offline_play_leaves_a_running_servers_database_alone() {
    let mut machine = Machine::new();
    let data = machine.home.path().join("data");
    machine.variables.push(("XDG_DATA_HOME", data.display().to_string()));
    let mut server = Server::prepare(data.join("bullpen/games.db").to_str(), "");
    server.launch();
    let game = machine.run(&["--first", "me"], "5678\n0123\n").await;
    game.printed(&["You: 0123 ", "Medium bot: "]);
    let room = game.after("Room code: ")[0];
    assert_eq!(server.get(&format!("/api/games/{room}")).await.status, 404);
}

#[tokio::test]
async fn a_hint_gives_its_guess_at_once_unless_it_is_asked_for_in_steps() {
    let duel = ["--bot", "easy", "--first", "me", "--random-secret", "--length", "6"];
    for game in [&duel[..], &["--puzzle", "042789", "--length", "6"]] {
        let plain = Machine::new().run(game, "012345\n/hint\n").await;
        plain.printed(&["Try "]);
        assert!(!plain.out.contains("Look at"), "{}", plain.out);
    }
    let typed = "0123\n/hint step\n/hint STEP\n/hint step\n";
    let staged = Machine::new().run(&["--puzzle", "0427"], typed).await;
    staged.printed(&["Look at guess 1.", "or out, so", "Try "]);
}
