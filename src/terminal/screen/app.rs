//! Which page is up, and the way from one to the next.

use std::future::pending;
use std::time::Instant;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use ratatui::Frame;

use super::codes_solver::CodesSolver;
use super::help::Help;
use super::menu::Menu;
use super::player_page::{Open, PlayerPage};
use super::puzzle_solver::PuzzleSolver;
use super::room::RoomPage;
use super::step::Step;
use super::{device, forget, game_list, record};
use crate::terminal::player::device::adopt;
use crate::terminal::player::{News, OtherGames};
use crate::terminal::room::Session;
use crate::terminal::ui::{Canvas, Key};
use crate::terminal::words::joined;
use crate::terminal::{Mode, Options, Start, Trouble};

enum Page {
    Menu,
    Room(Box<RoomPage>),
    Player(Box<PlayerPage>),
    /// Ends with something to say in the menu, which stays on show meanwhile.
    Errand(LocalBoxFuture<'static, Result<String, Trouble>>),
    CodesSolver(Box<CodesSolver>),
    PuzzleSolver(Box<PuzzleSolver>),
}

impl Page {
    async fn advance(&mut self, options: &Options) -> Result<Step, Trouble> {
        match self {
            Self::Menu => pending().await,
            Self::Room(room) => return room.advance(options.words).await,
            Self::Player(page) => return page.advance(options).await,
            Self::Errand(errand) => return Ok(Step::Told(errand.await?)),
            Self::CodesSolver(solver) => solver.advance().await,
            Self::PuzzleSolver(solver) => solver.advance().await,
        }
        Ok(Step::Stay)
    }

    fn session(&self) -> Option<&Session> {
        if let Self::Room(room) = self { Some(&room.session) } else { None }
    }
}

pub struct App {
    pub has_quit: bool,
    options: Options,
    has_colour: bool,
    page: Page,
    help: Option<Help>,
    others: OtherGames,
    /// A person has begun to wait for the player.
    rings: bool,
    /// Keeps its place while another page is up.
    menu: Menu,
    /// The page is the one that the command line asked for, so trouble there ends the program.
    is_direct: bool,
    /// What is still to be told, once a page is up that has a place for it.
    news: Vec<String>,
    /// How to resume the game that was left last.
    farewell: Vec<String>,
}

impl App {
    pub fn new(options: Options, start: Start, has_colour: bool) -> Result<Self, Trouble> {
        if start == Start::Menu {
            options.next_game.local_rules()?;
        }
        let mut app = Self {
            has_quit: false,
            has_colour,
            page: Page::Menu,
            help: None,
            others: OtherGames::new(&options, true),
            rings: false,
            menu: Menu::new(&options),
            is_direct: start != Start::Menu,
            news: Vec::new(),
            farewell: Vec::new(),
            options,
        };
        app.take(Step::Start(start));
        Ok(app)
    }

    pub fn press(&mut self, key: Key) {
        let elsewhere = self.elsewhere();
        let step = match &mut self.page {
            _ if key == Key::Interrupt => Step::Quit,
            _ if let Some(help) = &mut self.help => help.press(&key, &mut self.options),
            Page::Menu => self.menu.press(&key, &mut self.options),
            Page::Room(room) => room.press(&key, &self.options, elsewhere),
            Page::Player(page) => page.press(&key, &self.options),
            Page::Errand(_) if key == Key::Esc => Step::Menu,
            Page::Errand(_) => Step::Stay,
            Page::CodesSolver(solver) => solver.press(&key, self.options.words),
            Page::PuzzleSolver(solver) => solver.press(&key, self.options.words),
        };
        self.take(step);
    }

    /// Waits for the next change, here or in another game. Cancelling loses nothing.
    pub async fn advance(&mut self) -> Result<(), Trouble> {
        self.others.keep_beside(self.page.session(), &self.options);
        tokio::select! {
            advanced = self.page.advance(&self.options) => match advanced {
                Ok(step) => self.take(step),
                Err(trouble) => self.excuse(trouble)?,
            },
            news = self.others.advance(&self.options) => match news {
                Some(News::Calls(game)) => {
                    self.rings |= !self.page.session().is_some_and(|it| it.may_be(game.room));
                }
                Some(News::Told(text)) => self.news.push(text),
                None => {}
            }
        }
        self.news.extend(self.options.saved.take_mishap(self.options.words));
        if let Page::Room(room) = &mut self.page {
            self.rings |= std::mem::take(&mut room.session.rings);
        }
        Ok(())
    }

    pub fn draw(&mut self, frame: &mut Frame, now: Instant) {
        match &mut self.page {
            _ if self.news.is_empty() => {}
            Page::Room(room) => room.tell(std::mem::take(&mut self.news).join(" ")),
            Page::Menu => self.menu.notice = Some(std::mem::take(&mut self.news).join(" ")),
            _ => {}
        }
        let mut canvas = Canvas::new(frame, self.options.words, self.elsewhere());
        match &mut self.page {
            _ if canvas.is_too_small() => canvas.ask_for_room(),
            _ if let Some(help) = &self.help => help.draw(&mut canvas, &self.options),
            Page::Menu | Page::Errand(_) => self.menu.draw(&mut canvas, &self.options),
            Page::Room(room) => room.draw(&mut canvas, now),
            Page::Player(page) => page.draw(&mut canvas),
            Page::CodesSolver(solver) => solver.draw(&mut canvas),
            Page::PuzzleSolver(solver) => solver.draw(&mut canvas),
        }
        if !self.has_colour {
            canvas.bleach();
        }
    }

    /// For the terminal's window or tab.
    pub fn title(&self) -> String {
        let words = self.options.words;
        let call = self.page.session().and_then(|session| session.room.as_ref()?.call());
        joined([
            call.map(|key| words.say(key)),
            words.elsewhere(self.elsewhere()),
            Some("bullpen".into()),
        ])
    }

    /// Whether the bell is due.
    pub fn take_ring(&mut self) -> bool {
        std::mem::take(&mut self.rings) && self.options.has_bell
    }

    /// Gives up what other clients would wait for while this one is suspended.
    #[cfg(unix)]
    pub async fn let_go(&self) {
        self.options.saved.settle().await;
        self.options.own_server.stop().await;
    }

    /// Whether the screen changes with time alone.
    pub fn is_ticking(&self, now: Instant) -> bool {
        self.help.is_none() && matches!(&self.page, Page::Room(room) if room.is_ticking(now))
    }

    /// What to leave in the shell.
    pub fn farewell(mut self) -> Vec<String> {
        self.open(Page::Menu);
        [self.news, self.farewell].concat()
    }

    fn elsewhere(&self) -> usize {
        let here = self.page.session().and_then(|session| Some(session.room.as_ref()?.id()));
        self.others.count_calling(here)
    }

    /// Trouble leads back to the menu, unless the player never came from there.
    fn excuse(&mut self, trouble: Trouble) -> Result<(), Trouble> {
        self.take(Step::Told(match trouble {
            _ if self.is_direct => return Err(trouble),
            // Its own sentence points to a flag, where the menu has an item.
            Trouble::Refused(refusal) => self.options.words.refusal(&refusal, None),
            trouble => trouble.sentence(self.options.words),
        }));
        Ok(())
    }

    fn take(&mut self, step: Step) {
        let (options, game) = (&self.options, self.options.next_game.race.game);
        let about = |title, open: Open, players| {
            Page::Player(PlayerPage::new(title, open, players, options).into())
        };
        let page = match step {
            Step::Stay | Step::Start(Start::Menu) => return,
            Step::Quit => return self.has_quit = true,
            Step::Help(topic) => return self.help = Some(Help::new(topic)),
            Step::Back => return self.help = None,
            Step::RaceOn(puzzle, mode) => {
                // The puzzle sets its own options.
                self.options.next_game.race.chosen = Default::default();
                self.options.own_puzzle = Some(puzzle);
                return self.take(Step::Start(Start::Play(Mode::Race(mode))));
            }
            Step::Forgotten(name, notice) => {
                self.options.name.take_if(|it| Some(&*it) == name.as_ref());
                return self.take(Step::Told(notice));
            }
            Step::Told(notice) => {
                self.take(Step::Menu);
                return self.menu.notice = Some(notice);
            }
            Step::Menu => {
                self.is_direct = false;
                self.menu.reopen(options);
                self.others.watch(options, None);
                Page::Menu
            }
            Step::Solver => match game.solve {
                Some(solve) => Page::PuzzleSolver(PuzzleSolver::new(game, solve).into()),
                None => Page::CodesSolver(CodesSolver::new(options.next_game.shown_rules()).into()),
            },
            Step::Start(Start::Games | Start::Dismiss(_)) => {
                let calling = self.others.player.as_ref().filter(|_| self.elsewhere() > 0);
                let mut players = options.players_or_newcomer();
                players.sort_by_key(|player| Some(player) != calling);
                about("games.title", game_list::open, players)
            }
            Step::Start(Start::Record) => {
                about("record.title", record::open, options.players_or_newcomer())
            }
            Step::Start(Start::Forget) => {
                self.farewell.clear();
                about("erase.title", forget::open, options.players())
            }
            Step::Start(Start::Device) => {
                about("device.title", device::open, options.online_players())
            }
            Step::Start(Start::Adopt(link)) => {
                Page::Errand(adopt(options.clone(), link).boxed_local())
            }
            Step::Start(Start::Play(mode)) => {
                return self.take(Step::OpenAs(options.player(&mode), mode));
            }
            Step::OpenAs(player, mode) => Page::Room(RoomPage::open(options, player, &mode).into()),
        };
        self.open(page);
    }

    fn open(&mut self, page: Page) {
        (self.help, self.options.own_puzzle) = (None, None);
        if let Page::Room(mut left) = std::mem::replace(&mut self.page, page)
            && left.session.room.is_some()
        {
            self.farewell = left.session.leave(self.options.words);
        }
    }
}
