//! One connection's requests. Each is held to the limits, and then goes to the engine or is answered
//! from the store.

pub mod forgetting;
mod greeting;
mod lists;
pub mod openings;
mod record;

use std::sync::Arc;

use super::budgets::Cost;
use super::driver::Driver;
use super::identity::{Token, check_name};
use super::outbox::Outbox;
use super::peer::Visitor;
use super::{App, party, push};
use crate::engine::{Action, Answer, Caller, ConnectionId, Input, Intent, Question, RoomView};
use crate::protocol::{
    Error, ErrorCode, Hello, Message, RecordQuery, Rematch, Remove, RenameLane, Request, id_in,
};
use crate::rooms::race::Measure;
use crate::rooms::{Moment, RoomId};

/// What a race's move takes in memory for as long as its room is live. It is charged as if stored.
const BYTES_HELD_PER_MOVE: usize = 24;

pub struct Session {
    app: Arc<App>,
    id: ConnectionId,
    outbox: Arc<Outbox>,
    visitor: Visitor,
    /// From `hello` on.
    player: Option<(Token, Caller)>,
}

impl Session {
    pub fn new(app: Arc<App>, outbox: Arc<Outbox>, visitor: Visitor) -> Self {
        Self { id: app.driver.connect(outbox.clone()), app, outbox, visitor, player: None }
    }

    pub fn has_hello(&self) -> bool {
        self.player.is_some()
    }

    /// Leaves the room or the queue. `silent_since` is for a connection that ended without a goodbye.
    pub fn end(&self, silent_since: Option<Moment>) {
        self.app.driver.disconnect(self.id, silent_since);
    }

    /// Sends a message behind those that are waiting.
    pub fn say(&self, message: &Message) {
        self.outbox.say(message);
    }

    /// Carries out a request, whose frame is `text`. By the time this returns its answers are on
    /// their way, but for those that wait for the solver.
    pub async fn handle(&mut self, request: Request, text: &str) -> Result<(), Error> {
        let (payer, budgets) = match (&request, &self.player) {
            (Request::Hello(hello), _) => return Box::pin(self.greet(hello)).await,
            (_, Some((_, caller))) => (caller.payer, &self.app.driver.budgets),
            (_, None) => return Err(Error::new(ErrorCode::HelloRequired, "say hello first")),
        };
        budgets.spend(payer, Cost::of(&request))?;
        match request {
            Request::Ping => self.say(&Message::Pong),
            Request::Play(ref play) => {
                let held = BYTES_HELD_PER_MOVE * play.moves.len();
                self.pass_on(request).await?;
                budgets.charge(payer, Cost::BytesStored, held as u64);
            }
            Request::Guess(_) => drop(self.pass_on(request).await?),
            // The rest are rarer, and their large future would make every guess dearer.
            request => Box::pin(self.handle_other(request, text)).await?,
        }
        Ok(())
    }

    async fn handle_other(&mut self, request: Request, text: &str) -> Result<(), Error> {
        let (driver, Some((_, caller))) = (&self.app.driver, &self.player) else { return Ok(()) };
        let (budgets, player, payer) = (&driver.budgets, caller.player.id, caller.payer);
        match request {
            Request::Join(join) => self.follow(&join.room, Intent::Join, caller).await?,
            Request::Watch(watch) => {
                let intent = if watch.own_seat { Intent::Resume } else { Intent::Watch };
                self.follow(&watch.room, intent, caller).await?;
            }
            Request::CreateRace(create) => {
                drop(self.act(openings::race(driver, caller, create).await?).await?);
            }
            Request::Daily(daily) => {
                let room = openings::daily(driver, caller, &daily.game, &daily.date).await?;
                self.act(Action::Enter(room, Intent::Resume)).await?;
            }
            Request::Challenge(challenge) => {
                let open = openings::challenge(driver, caller, &challenge);
                let room = budgets.find_room(payer, open).await?;
                self.act(Action::Enter(room, Intent::Join)).await?;
            }
            Request::Rematch(rematch) if rematch.chooses_round() => {
                self.choose_round(caller, rematch).await?;
            }
            Request::Remove(Remove { lane }) => {
                self.rule(caller, lane, Measure::Remove, request).await?;
            }
            Request::RenameLane(RenameLane { lane }) => {
                self.rule(caller, lane, Measure::Rename, request).await?;
            }
            Request::Hint => self.hint(caller, text).await?,
            Request::Rename(mut rename) => {
                let name = check_name(&rename.name)?;
                rename.name = name.to_string();
                self.pass_on(Request::Rename(rename)).await?;
                if let Some((_, caller)) = &mut self.player {
                    caller.player.name = name;
                    self.app.driver.tell(Input::Hello(self.id, caller.clone()));
                }
            }
            Request::History(page) => {
                if page.live {
                    self.act(Action::Listen).await?;
                }
                self.say(&Message::History(lists::history(driver, player, &page).await?));
            }
            Request::Dismiss(dismiss) => {
                let give_up = async {
                    let room: RoomId = dismiss.room.parse()?;
                    driver.ask_room(room, payer, Question::Dismiss(player)).await.map(|_| room)
                };
                let room = budgets.find_room(payer, give_up).await?;
                driver.store.lists().dismiss(room, player).await?;
                driver.tell(Input::Dismissed(self.id));
            }
            Request::Record(query) if query.room.is_some() => {
                budgets.find_room(payer, self.record(caller, &query, text)).await?;
            }
            Request::Record(query) => self.record(caller, &query, text).await?,
            Request::Forget => forgetting::forget(driver, player, Some(self.id)).await?,
            Request::Subscribe(browser) => {
                self.say(&push::subscribe(&self.app, player, &browser).await?);
            }
            Request::Unsubscribe(browser) => {
                self.say(&push::unsubscribe(&self.app, player, &browser).await?);
            }
            request => drop(self.pass_on(request).await?),
        }
        Ok(())
    }

    async fn act(&self, action: Action) -> Result<Answer, Error> {
        self.app.driver.ask(|reply| Input::Act(reply, self.id, action)).await
    }

    fn pass_on(&self, request: Request) -> impl Future<Output = Result<Answer, Error>> {
        self.act(Action::Request(Box::new(request)))
    }

    async fn greet(&mut self, hello: &Hello) -> Result<(), Error> {
        let known = self.player.as_ref().map(|(token, caller)| (*token, caller));
        let (token, caller, welcome) =
            greeting::greet(&self.app, &self.visitor, hello, known).await?;
        self.app.driver.tell(Input::Hello(self.id, caller.clone()));
        self.player = Some((token, caller));
        self.say(&Message::Welcome(welcome));
        Ok(())
    }

    /// Others' wrong codes from the same address must not keep a player from their own seat.
    async fn follow(&self, typed: &str, intent: Intent, caller: &Caller) -> Result<(), Error> {
        let driver = &self.app.driver;
        let enter = async { self.act(Action::Enter(typed.parse()?, intent)).await.map(drop) };
        let is_barred = driver.budgets.spend(caller.payer, &[Cost::WrongCode]).is_err();
        if is_barred && intent != Intent::Watch && has_seat(driver, caller, typed).await {
            return enter.await;
        }
        driver.budgets.find_room(caller.payer, enter).await
    }

    async fn choose_round(&self, caller: &Caller, rematch: Rematch) -> Result<(), Error> {
        let action = match self.act(Action::Ask(Question::Look(Some(caller.player.id)))).await? {
            Answer::View(RoomView::Race(race))
                if race.host
                    && let Answer::Round(last) = self.act(Action::Ask(Question::Round)).await? =>
            {
                openings::next_round(&self.app.driver, caller, last.options, rematch).await?
            }
            // A duel passes over these keys, and a race refuses a guest.
            _ => Action::Request(Box::new(Request::Rematch(rematch))),
        };
        self.act(action).await.map(drop)
    }

    /// The followed round comes last. So once it shows the measure, every round does, and until
    /// then the same request can be made again.
    async fn rule(
        &self,
        caller: &Caller,
        lane: u32,
        measure: Measure,
        request: Request,
    ) -> Result<(), Error> {
        let question = Question::Ruling(caller.player.id, lane as usize, measure);
        if let Answer::Ruling(ruling, round) = self.act(Action::Ask(question)).await? {
            party::uphold_around(&self.app.driver, caller.payer, &round, ruling).await?;
        }
        self.pass_on(request).await.map(drop)
    }

    /// Counts a hint, and leaves the solver to answer it, so that later requests need not wait.
    async fn hint(&self, caller: &Caller, text: &str) -> Result<(), Error> {
        // Admitted first, so that a hint is not counted and then refused.
        self.app.driver.pool.admit(caller.payer)?;
        if let Answer::Hint(room, work) = self.pass_on(Request::Hint).await? {
            let (driver, connection, id) = (self.app.driver.clone(), self.id, id_in(text));
            let solved = driver.pool.analyse(caller.payer, work);
            self.app.driver.spawn(async move {
                let message = solved.await.flatten();
                let message = message.unwrap_or_else(|error| Message::Error(Error { id, ..error }));
                driver.tell(Input::Tell { connection, room, message });
            });
        }
        Ok(())
    }

    /// With `skill` the answer waits for the solver, and later requests do not.
    async fn record(&self, caller: &Caller, query: &RecordQuery, text: &str) -> Result<(), Error> {
        let driver = &self.app.driver;
        let mut record = Box::new(record::read(driver, caller, query).await?);
        if !query.skill || record.incomplete {
            self.say(&Message::Record(record));
            return Ok(());
        }
        let (own, caller, outbox, id) =
            (driver.clone(), caller.clone(), self.outbox.clone(), id_in(text));
        driver.spawn(async move {
            outbox.say(&match record::add_skill(&own, &caller, &mut record).await {
                Ok(()) => Message::Record(record),
                Err(error) => Message::Error(Error { id, ..error }),
            });
        });
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.end(None);
    }
}

async fn has_seat(driver: &Arc<Driver>, caller: &Caller, typed: &str) -> bool {
    let Ok(room) = typed.parse() else { return false };
    driver.look(room, caller.payer, Some(caller.player.id)).await.is_ok_and(|view| match view {
        RoomView::Duel(view) => view.you.is_some(),
        RoomView::Race(view) => view.you.is_some() || view.host,
    })
}
