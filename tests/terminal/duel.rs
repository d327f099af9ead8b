use serde_json::json;

use crate::machine::{Machine, link, url};
use crate::support::Server;

#[tokio::test]
async fn two_terminals_duel_through_the_link_with_all_their_input_sent_early() {
    let (server, mei, jun) = (Server::start(), Machine::new(), Machine::new());
    let mut host = mei.start(&["--server", &url(&server), "--name", "Mei", "--first", "me"]);
    host.type_in("5678\n1243\n1234\n").await;
    let room = host.sees("Room code: ").await;
    assert_eq!(host.sees("Invite link: ").await, link(&server, &room));

    let invite = link(&server, &room);
    let arguments = [&invite, "--name", "Jun"];
    let guest = jun.run(&arguments, "1234\n0123\n5687\n9876\n");
    let (host, guest) = tokio::join!(host.end(), guest);
    host.printed(&[
        "Mei vs Jun",
        "You: 1243 2A2B",
        "Jun: 0123 0A0B",
        "You: 1234 4A0B",
        "Jun has one last chance",
        "Jun: 5687 2A2B",
        "You won!",
        "Jun’s secret: 1234",
        "Verified",
        "Series: You 1 – 0 Jun",
    ]);
    guest.printed(&["Mei: 1234 4A0B", "Last chance!", "You lost"]);
    assert!(!guest.out.contains("9876") && !guest.out.contains("To resume"));
}

#[tokio::test]
async fn a_rematch_keeps_the_series_and_a_watcher_follows_it() {
    let (server, machine) = (Server::start(), Machine::new());
    let mut jun = server.player("Jun").await;
    let room = jun.create(json!({})).await;
    let mut mei = machine.start(&[&link(&server, &room), "--name", "Mei"]);
    mei.sees("Choose your secret").await;
    let mut watcher = machine.start(&[&link(&server, &room), "--watch", "--name", "Ada"]);
    watcher.sees("Watching").await;

    mei.type_in("5678\n/resign\n/rematch\n9876\n").await;
    mei.sees("Waiting for Jun to accept").await;
    jun.send(json!({"type": "rematch"})).await;
    mei.sees("Your secret: 9876").await;
    watcher.sees("Jun won · Mei resigned.").await;
    assert_ne!(watcher.sees("Room code: ").await, room);

    jun.send(json!({"type": "resign"})).await;
    mei.sees("Series: You 1 – 1 Jun").await;
    watcher.end().await.printed(&["Mei won"]);
}

#[tokio::test]
async fn two_terminals_meet_in_the_queue_of_the_usual_server() {
    let (server, mut machine) = (Server::start(), Machine::new());
    machine.variables.push(("BULLPEN_SERVER", url(&server)));
    let (mei, jun) = tokio::join!(
        machine.run(&["--queue", "--length", "3", "--name", "Mei"], "123\n456\n"),
        machine.run(&["--queue", "--length", "3", "--name", "Jun"], "456\n123\n"),
    );
    mei.printed(&["Looking for an opponent", "You: 456 3A0B", "A draw"]);
    jun.printed(&["You: 123 3A0B", "A draw"]);
}

#[tokio::test]
async fn a_friend_who_stays_away_can_be_replaced_but_not_claimed_against() {
    let (server, machine) = (Server::with("grace_seconds = 1"), Machine::new());
    for (command, outcome) in [("/claim\n", "does not allow"), ("/bot easy\n", "Bot for Jun: ")] {
        let mut jun = server.player("Jun").await;
        let room = jun.create(json!({"first": "me"})).await;
        jun.ask(json!({"type": "secret"}), json!({"type": "room"})).await;
        let mut mei = machine.start(&[&link(&server, &room)]);
        mei.type_in("5678\n0123\n").await;
        mei.sees("Jun’s turn").await;
        drop(jun);
        mei.sees("Jun is away. The game waits for up to a week").await;
        assert_eq!(mei.sees("Remind them: ").await, link(&server, &room));
        mei.sees("Type /bot to let a bot play on").await;
        mei.type_in(command).await;
        mei.sees(outcome).await;
    }
}

#[tokio::test]
async fn a_player_who_was_left_out_of_a_rematch_can_watch_it() {
    let (server, machine) = (Server::with("grace_seconds = 0"), Machine::new());
    let mut jun = server.player("Jun").await;
    let room = jun.create(json!({})).await;
    machine.run(&[&link(&server, &room)], "").await;
    jun.expect(json!({"seats": [{}, {"online": false}]})).await;
    for request in ["add_bot", "resign", "rematch"] {
        jun.send(json!({"type": request})).await;
    }
    jun.expect(json!({"seq": 1})).await;
    let mut mei = machine.start(&[&link(&server, &room)]);
    mei.type_in("/rematch\n").await;
    mei.sees("Watching").await;
}

#[tokio::test]
async fn a_host_takes_a_name_while_waiting_and_an_offer_is_withdrawn() {
    let (server, machine) = (Server::start(), Machine::new());
    let host = machine.run(&["--server", &url(&server)], "/name Mei Lin\n5678\n").await;
    host.printed(&["Your name: Mei Lin", "Your secret: 5678"]);
    let (mut jun, room) = (server.player("Jun").await, host.after("Room code: ")[0]);
    assert_eq!(jun.join(room).await["seats"][0]["name"], "Mei Lin");

    let mut mei = machine.start(&[room, "--server", &url(&server), "--name", "Mei Lin"]);
    mei.type_in("/resign\n/rematch\n/withdraw\n").await;
    mei.sees("Your offer is withdrawn").await;
    drop(jun);
    mei.sees("Jun has gone. Type /queue").await;
    mei.type_in("/queue\n").await;
    mei.sees("Looking for an opponent").await;
}

#[tokio::test]
async fn a_player_who_comes_back_is_told_what_a_stand_in_did() {
    let (server, machine) = (Server::with("grace_seconds = 0"), Machine::new());
    let mut jun = server.player("Jun").await;
    let room = jun.create(json!({"first": "opponent", "rules": {"length": 8}})).await;
    jun.ask(json!({"type": "secret"}), json!({"type": "room"})).await;
    machine.run(&[&format!("来玩吧：{}。", link(&server, &room))], "").await;
    jun.expect(json!({"seats": [{}, {"online": false}]})).await;
    jun.ask(json!({"type": "add_bot", "level": "easy"}), json!({"type": "guessed"})).await;
    let back = machine.run(&[&room], "").await;
    back.printed(&[
        "Your secret: ",
        "By a bot",
        "You: ",
        "By a bot",
        "a bot chose your secret and made 1",
    ]);
}

#[tokio::test]
async fn a_game_played_together_tells_of_free_and_hidden_guesses_and_of_reactions() {
    let (server, machine) = (Server::start(), Machine::new());
    let flags = ["--server", &url(&server), "--together", "--head-start", "1"];
    let (mut mei, mut jun) = (machine.start(&flags), server.player("Jun").await);
    jun.join(&mei.sees("Room code: ").await).await;
    mei.sees("Both at once · Head start: You +1").await;
    jun.send(json!({"type": "secret", "code": "1234"})).await;
    mei.type_in("5678\n9012\n").await;
    jun.expect(json!({"type": "guessed"})).await;
    jun.guess("5687", 1).await;
    jun.send(json!({"type": "react", "reaction": "close"})).await;
    mei.sees("Jun: “So close!”").await;
    mei.type_in("/react wow\n/react oops\n/react Good game\n/react hello\n1234\n").await;
    jun.expect(json!({"type": "reacted", "seat": 0, "reaction": "good_game"})).await;
    let mei = mei.end().await;
    mei.printed(&[
        "Your turn · Free guess 1 of 1",
        "Your turn · Jun has guessed",
        "You: “Good game”",
        "three reactions",
        "You: 1234 4A0B",
        "Jun: 5687 2A2B",
        "You won!",
        "Verified",
    ]);
    assert!(!mei.out.contains("last chance"), "{}", mei.out);
}

#[tokio::test]
async fn a_proposal_is_declined_or_accepted_and_a_challenge_takes_flags() {
    let (server, machine) = (Server::start(), Machine::new());
    let mut jun = server.player("Jun").await;
    let room = jun.create(json!({"turn_seconds": 600})).await;
    let mut mei = machine.start(&[&link(&server, &room)]);
    mei.type_in("/resign\n/rematch\n").await;
    jun.expect(json!({"seats": [{}, {"rematch": true}]})).await;
    let five = json!({"type": "rematch", "rules": {"length": 5}, "turn_seconds": null});
    jun.send(five.clone()).await;
    mei.sees("Jun proposes a rematch: 5 different symbols from 0 to 9 · No clock.").await;
    mei.type_in("/decline\n").await;
    jun.expect(json!({"seats": [{"rematch": false}, {"declined": true}]})).await;
    jun.send(five).await;
    mei.sees("Jun proposes").await;
    mei.type_in("/rematch\n").await;
    mei.sees("Rules: 5 different").await;
    assert!(!mei.end().await.out.contains("withdrawn"));

    let flags = ["--challenge", &link(&server, &room), "--give-head-start", "2", "--length", "3"];
    machine
        .run(&flags, "")
        .await
        .printed(&["Rules: 3 different", "10:00 a guess · Head start: Jun +2"]);
}

#[tokio::test]
async fn a_script_opens_a_row_of_its_review_tries_again_and_proposes_other_settings() {
    let server = Server::start();
    let mut jun = server.player("Jun").await;
    let room = jun.create(json!({"first": "opponent"})).await;
    jun.send(json!({"type": "secret", "code": "1234"})).await;
    let script = "5678\n0567\n/resign\n/mute\n/review 1\n1234\n/propose length 5 head-start 1\n";
    let ended = Machine::new().run(&[&link(&server, &room)], script).await;
    ended.printed(&["reactions: Yes", "Secrets left: 5,040", "Cracked it on guess 1"]);
    let proposal = json!({"proposal": {"rules": {"length": 5}, "head_start": [0, 1]}});
    jun.ask(json!({"type": "join", "room": room}), proposal).await;
}
