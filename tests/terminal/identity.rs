use std::fs;

use crate::machine::{Machine, url};
use crate::support::Server;

#[tokio::test]
async fn whoever_opens_their_own_invite_is_told_how_to_be_a_second_player() {
    let (server, machine) = (Server::start(), Machine::new());
    let host = machine.run(&["--server", &url(&server), "--name", "Mei Lin"], "5678\n").await;
    let link = host.after("Invite link: ")[0];
    let port = server.address.rsplit(':').next().unwrap();
    let [wifi, tunnel] = ["--listen 0.0.0.0:", "tailscale funnel "].map(|it| format!("{it}{port}"));
    host.printed(&["works only on this computer", &wifi, &tunnel]);
    host.printed(&[&format!("play {link} --name 'Mei Lin'")]);

    machine.run(&[link], "").await.printed(&["your own invite", "--name", "Your secret: 5678"]);
    machine.run(&[link, "--name", "Jun"], "").await.printed(&["Mei Lin vs Jun", "Choose your"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn each_server_has_its_own_token_in_a_private_file() {
    use std::os::unix::fs::PermissionsExt;

    let mut machine = Machine::new();
    let state = machine.home.path().join("state");
    machine.variables.push(("XDG_STATE_HOME", state.display().to_string()));
    let servers = [Server::start(), Server::start()];
    for server in [&servers[0], &servers[1], &servers[0]] {
        machine.run(&["--solo", "--server", &url(server)], "").await.printed(&[]);
    }
    let file = state.join("bullpen/play.json");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    let saved: serde_json::Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let [one, other] = &saved["players"].as_array().unwrap()[..] else { panic!("{saved}") };
    assert_ne!(one["token"], other["token"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_damaged_state_file_is_reported_and_kept_and_play_goes_on() {
    let machine = Machine::new();
    let folder = machine.home.path().join(".local/state/bullpen");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("play.json"), "{\"players\": [").unwrap();
    let game = machine.run(&["--solo"], "0123\n").await;
    game.printed(&["Nothing can be saved", "play.json", "You: 0123 "]);
    assert_eq!(fs::read_to_string(folder.join("play.json")).unwrap(), "{\"players\": [");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn an_empty_state_file_is_set_aside_and_made_anew() {
    for left in ["", "\0\0\0\0"] {
        let machine = Machine::new();
        let folder = machine.home.path().join(".local/state/bullpen");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("play.json"), left).unwrap();
        let game = machine.run(&["--solo", "--length", "10"], "0123456789\n").await;
        game.printed(&["was empty", "play.empty", "You: 0123456789 "]);
        assert!(folder.join("play.empty").exists());
        let resumed = machine.run(&["--resume"], "").await;
        resumed.printed(&["You: 0123456789 "]);
        assert!(!resumed.out.contains("empty"));
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_player_of_the_first_release_is_the_same_player_and_is_named_in_their_language() {
    let machine = Machine::new();
    let folder = machine.home.path().join(".local/state/bullpen");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("play.json"), include_str!("fixtures/play-0.1.0.json")).unwrap();
    // The number is made from the token, and is the one that the release showed.
    machine.run(&["--bot"], "").await.printed(&["Player 910 vs"]);
    machine.run(&["--bot", "--language", "zh-Hans"], "").await.printed(&["玩家 910"]);
}

#[tokio::test]
async fn an_invitation_says_if_it_reaches_only_this_wifi_and_nothing_if_it_reaches_everyone() {
    let invite = async |base: &str| {
        let server = Server::with(&format!("public_url = '{base}'"));
        Machine::new().run(&["--server", &url(&server)], "5678\n").await
    };
    invite("http://192.168.1.20:9000").await.printed(&["only on this Wi-Fi", "funnel 9000"]);
    let public = invite("https://laptop.pango-lin.ts.net").await;
    public.printed(&["Invite link: https://laptop.pango-lin.ts.net/r/"]);
    assert!(!public.out.contains("works only") && !public.out.contains("funnel"));
}
