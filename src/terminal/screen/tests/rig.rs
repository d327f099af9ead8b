use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use tempfile::TempDir;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;
use unicode_width::UnicodeWidthStr;

use crate::protocol::First;
use crate::server::{Config, Server};
use crate::terminal::screen::TICK;
use crate::terminal::screen::app::App;
use crate::terminal::ui::Key;
use crate::terminal::{
    Base, Game, Mode, NextGame, Options, OwnServer, RaceMode, Saved, Start, Target, Words,
};

/// Reviews are made at a low priority, and wait long on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// A server, and its players' state.
pub struct House {
    address: SocketAddr,
    folder: TempDir,
    _task: AbortOnDropHandle<()>,
}

#[async_trait]
impl OwnServer for SocketAddr {
    async fn address(&self) -> anyhow::Result<SocketAddr> {
        Ok(*self)
    }

    async fn stop(&self) {}
}

impl House {
    pub async fn open() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let config = Config {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            database: folder.path().join("games.db").into(),
            rate_limits: false,
            grace_seconds: 1,
            ..Config::default()
        };
        let server = Server::bind(config).await.unwrap();
        let address = server.local_addr();
        let task = tokio::spawn(server.run(std::future::pending()));
        Self { address, folder, _task: AbortOnDropHandle::new(task) }
    }

    pub fn saved_file(&self) -> PathBuf {
        self.folder.path().join("play.json")
    }

    pub fn base(&self) -> Base {
        self.address.into()
    }

    /// For a player who guesses first in their own rooms.
    pub fn options(&self, name: &str) -> Options {
        Options {
            words: Words::default(),
            name: Some(name.into()),
            next_game: NextGame { first: First::Me, ..NextGame::default() },
            own_puzzle: None,
            server: None,
            usual_server: self.address.into(),
            own_server: Arc::new(self.address),
            saved: Saved::in_folder(self.folder.path().into()),
            hide_secret: false,
            random_secret: false,
            has_bell: true,
        }
    }

    /// Mei, in a race of her own `puzzle`.
    pub fn race(&self, game: &str, puzzle: &str, mode: RaceMode) -> Screen {
        let mut options = Options { own_puzzle: Some(puzzle.into()), ..self.options("Mei") };
        options.next_game.race.game = Game::named(game).unwrap();
        Screen::new(options, Some(Mode::Race(mode)))
    }

    /// The player's list of games on this server.
    pub fn games(&self, name: &str) -> Screen {
        let options = Options { server: Some(self.address.into()), ..self.options(name) };
        Screen::of(App::new(options, Start::Games, true).unwrap())
    }

    /// As `name`, back in `room`.
    pub fn enter(&self, name: &str, room: &str) -> Screen {
        Screen::new(self.options(name), Some(Mode::Room(Target::parse(room).unwrap())))
    }

    /// The host's secret is 5678, Jun's is 1234, and it is the host's turn.
    pub async fn duel(&self, host: Options) -> (Screen, Screen) {
        let mut host = Screen::new(host, Some(Mode::Friend));
        host.sees("http://").await;
        let mut jun = self.enter("Jun", &host.room());
        jun.sees("Enter Join").await;
        jun.keys("\n");
        jun.sees("Choose your secret").await;
        jun.keys("1234\n").sees("Waiting for").await;
        host.keys("5678\n").sees("Tab").await;
        jun.sees("’s turn").await;
        (host, jun)
    }

    /// Mei has won on her second guess, after Jun's 0123 and then this `last_chance`.
    pub async fn won_duel(&self, last_chance: &str) -> (Screen, Screen) {
        let (mut mei, mut jun) = self.duel(self.options("Mei")).await;
        mei.keys("1243\n");
        jun.sees("Your turn").await;
        jun.keys("0123\n");
        mei.sees("2. _").await;
        mei.keys("1234\n");
        jun.sees("Last chance").await;
        jun.keys(last_chance).keys("\n").sees("You lost").await;
        (mei, jun)
    }
}

/// A way to the server that can be cut.
pub struct Wire {
    pub address: SocketAddr,
    is_whole: watch::Sender<bool>,
    _task: AbortOnDropHandle<()>,
}

impl Wire {
    pub async fn to(house: &House) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let (address, server) = (listener.local_addr().unwrap(), house.address);
        let (is_whole, state) = watch::channel(true);
        let task = tokio::spawn(async move {
            while let Ok((mut near, _)) = listener.accept().await {
                let (mut state, mut far) =
                    (state.clone(), TcpStream::connect(server).await.unwrap());
                tokio::spawn(async move {
                    tokio::select! {
                        biased;
                        _ = state.wait_for(|is_whole| !is_whole) => {}
                        _ = copy_bidirectional(&mut near, &mut far) => {}
                    }
                });
            }
        });
        Self { address, is_whole, _task: AbortOnDropHandle::new(task) }
    }

    pub fn cut(&self) {
        self.is_whole.send_replace(false);
    }

    pub fn mend(&self) {
        self.is_whole.send_replace(true);
    }
}

pub struct Screen {
    pub app: App,
    pub terminal: Terminal<TestBackend>,
}

impl Screen {
    pub fn new(options: Options, mode: Option<Mode>) -> Self {
        Self::of(App::new(options, mode.map_or(Start::Menu, Start::Play), true).unwrap())
    }

    pub fn of(app: App) -> Self {
        Self { app, terminal: Terminal::new(TestBackend::new(80, 24)).unwrap() }
    }

    /// Opens a link, and takes the seat that it offers.
    pub async fn join(options: Options, invite: Mode) -> Self {
        let mut screen = Self::new(options, Some(invite));
        screen.sees("Enter Join").await;
        screen.keys("\n");
        screen
    }

    /// Opens an item of the menu.
    #[track_caller]
    pub fn choose(&mut self, item: &str) -> &mut Self {
        let row = format!("› {item}");
        assert!((0..20).any(|_| self.keys("↓").text().contains(&row)), "no {item:?} in the menu");
        self.keys("\n")
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.app.press(match key {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                '⎋' => Key::Esc,
                '⌫' => Key::Backspace,
                '↑' => Key::Vertical(-1),
                '↓' => Key::Vertical(1),
                '→' => Key::Horizontal(1),
                '←' => Key::Horizontal(-1),
                typed => Key::Char(typed),
            });
        }
        self
    }

    /// Asks for a hint until it has come to its guess, and gives the text from there on.
    pub async fn hinted_guess(&mut self) -> String {
        self.keys("h").until("a hint", |it| it.contains("Try ") || it.contains("Look at")).await;
        self.keys("hh").sees("Try ").await.split_once("Try ").unwrap().1.into()
    }

    /// What is on the screen now.
    pub fn text(&mut self) -> String {
        self.text_at(Instant::now())
    }

    pub fn text_at(&mut self, now: Instant) -> String {
        let buffer = self.terminal.draw(|frame| self.app.draw(frame, now)).unwrap().buffer;
        let mut text = String::new();
        for row in buffer.content.chunks(buffer.area.width.into()) {
            let mut column = 0;
            while let Some(cell) = row.get(column) {
                text += cell.symbol();
                column += cell.symbol().width().max(1);
            }
            text.push('\n');
        }
        text
    }

    /// Waits for `wanted`, and returns the whole screen.
    pub async fn sees(&mut self, wanted: &str) -> String {
        self.until(wanted, |text| holds(text, wanted)).await
    }

    pub async fn until(&mut self, wanted: &str, is_there: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let text = self.text();
            if is_there(&text) {
                return text;
            }
            assert!(Instant::now() < deadline, "no {wanted:?} in:\n{text}");
            timeout(TICK, self.app.advance()).await.unwrap_or(Ok(())).unwrap();
        }
    }

    #[track_caller]
    pub fn shows(&mut self, texts: &[&str]) -> &mut Self {
        let text = self.text();
        for wanted in texts {
            assert!(holds(&text, wanted), "no {wanted:?} in:\n{text}");
        }
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, unwanted: &str) -> &mut Self {
        let text = self.text();
        assert!(!holds(&text, unwanted), "{unwanted:?} in:\n{text}");
        self
    }

    /// The word that starts with `start`, once there is one.
    pub async fn word(&mut self, start: &str) -> String {
        let text = self.sees(start).await;
        text[text.find(start).unwrap()..].split_whitespace().next().unwrap().into()
    }

    /// The code in the top line's corner.
    pub fn room(&mut self) -> String {
        self.text().lines().next().unwrap().split_whitespace().last().unwrap().into()
    }

    pub async fn loses(&mut self, unwanted: &str) {
        self.until(&format!("end of {unwanted}"), |text| !holds(text, unwanted)).await;
    }

    pub async fn invite(&mut self) -> Mode {
        Mode::Room(Target::parse(&self.word("http://").await).unwrap())
    }
}

/// However many spaces there are between the words.
fn holds(text: &str, wanted: &str) -> bool {
    text.split_whitespace().collect::<Vec<_>>().join(" ").contains(wanted)
}
