use bullpen::protocol::{
    AddBot, Create, Error, ErrorCode, First, Follow, GameSummary, Guess, Guessed, Hello, Hint,
    History, HistoryPage, Identity, InvalidRoomId, Kind, Level, MakeGuess, Message, Opponent,
    Outcome, Phase, Queue, Queued, Reason, Request, RoomId, Seat, SeatView, Series, SetSecret,
    UnknownLevel, VERSION, View, Welcome,
};
use bullpen::rules::{Clue, Code, CodeError, RuleChoices, Rules, RulesError};
use bullpen::solver::Contradiction;
use serde_json::{Value, json};

use super::{Fault, Key, Text, Wire};
use crate::release::Release;
use crate::support::Server;

#[test]
fn requests_are_as_released() {
    implement!(Request => Wire);
    implement!(Hello, Create, Follow, Queue, SetSecret, MakeGuess, AddBot, HistoryPage
        => Wire + Default);
    implement!(Opponent, First => Wire + Copy + Eq + Default);
    fields!(Hello { name: Option<String>, token: Option<String> });
    fields!(Create {
        opponent: Opponent,
        level: Option<Level>,
        rules: Option<RuleChoices>,
        first: First,
        equal_turns: Option<bool>,
        turn_seconds: Option<u32>,
    });
    fields!(Follow { room: String });
    fields!(Queue {
        rules: Option<RuleChoices>,
        level: Option<Level>,
        bot_after_seconds: Option<f64>,
    });
    fields!(SetSecret { code: Option<String> });
    fields!(MakeGuess { code: String, turn: Option<u32> });
    fields!(AddBot { level: Option<Level> });
    fields!(HistoryPage { offset: u32 });
    variants!(Opponent: Friend "friend", Bot "bot", None "none");
    variants!(First: Random "random", Me "me", Opponent "opponent");

    let requests = [
        Request::Hello(Hello::default()),
        Request::Create(Create::default()),
        Request::Join(Follow::default()),
        Request::Watch(Follow::default()),
        Request::Queue(Queue::default()),
        Request::Leave,
        Request::Secret(SetSecret::default()),
        Request::Guess(MakeGuess::default()),
        Request::AddBot(AddBot::default()),
        Request::Claim,
        Request::Resign,
        Request::Rematch(Default::default()),
        Request::Hint,
        Request::History(HistoryPage::default()),
        Request::Ping,
    ];
    crate::schema::check("Request", &requests.map(|request| json!(request)));
}

#[tokio::test]
async fn a_default_hello_is_welcomed() {
    let server = Server::start();
    let mut client = crate::support::Client::connect(&server.address).await;
    let welcome = client.ask(json!(Request::Hello(Hello::default())), json!({})).await;
    let Ok(Message::Welcome(welcome)) = serde_json::from_value(welcome) else { panic!() };
    assert_eq!((welcome.protocol, welcome.rules), (VERSION, Rules::CLASSIC));
}

#[test]
fn messages_are_as_released() {
    implement!(Message, Welcome, Identity, Guessed, Queued, Hint, History, GameSummary => Wire);
    let _: fn(Welcome) -> Message = Message::Welcome;
    let _: fn(Box<View>) -> Message = Message::Room;
    let _: fn(Guessed) -> Message = Message::Guessed;
    let _: fn(Queued) -> Message = Message::Queued;
    let _: fn(Hint) -> Message = Message::Hint;
    let _: fn(History) -> Message = Message::History;
    let _: fn(Error) -> Message = Message::Error;
    fields!(Welcome {
        protocol: u32,
        player: Identity,
        token: String,
        rooms: Vec<RoomId>,
        rules: Rules,
        public_url: Option<String>,
        lan_url: Option<String>,
    });
    fields!(Identity { id: String, name: String });
    fields!(Guessed {
        room: RoomId,
        seq: u32,
        guess: Guess,
        next: Option<Seat>,
        remaining_ms: Option<u64>,
    });
    fields!(Queued { rules: Rules, bot_after_ms: Option<u64> });
    fields!(Hint { remaining: u64, exact: bool, guess: Code });
    fields!(History { unfinished: Vec<GameSummary>, finished: Vec<GameSummary>, more: bool });
    fields!(GameSummary {
        room: RoomId,
        created: u64,
        kind: Kind,
        phase: Phase,
        rules: Rules,
        you: Seat,
        next: Option<Seat>,
        opponent: Option<String>,
        bot: Option<Level>,
        turns: u32,
        result: Option<Outcome>,
    });

    let read = |text: &str| serde_json::from_str::<Message>(text).unwrap();
    assert_eq!(read(r#"{"type":"pong"}"#), Message::Pong);
    assert_eq!(read(r#"{"type":"later"}"#), Message::Unknown);
    // A program that is built anew may still talk to a released server.
    for text in Release::all().map(|it| it.text("messages.jsonl")).concat().lines() {
        assert_ne!(read(text), Message::Unknown, "{text}");
    }
}

#[test]
fn rooms_are_as_released() {
    implement!(View, SeatView => Wire + Eq);
    implement!(Guess, Phase, Kind, Outcome, Reason => Wire + Copy + Eq);
    implement!(Series => Wire + Copy + Eq + Default);
    implement!(Level => Wire + Key + Default + Text<UnknownLevel>);
    implement!(RoomId => Wire + Key + Ord + Text<InvalidRoomId>);
    implement!(Seat => Wire + Key + Into<u8> + TryFrom<u8, Error = &'static str>);
    implement!(UnknownLevel, InvalidRoomId => Fault);
    fields!(View {
        room: RoomId,
        seq: u32,
        phase: Phase,
        kind: Kind,
        rules: Rules,
        equal_turns: bool,
        turn_seconds: Option<u32>,
        you: Option<Seat>,
        first: Seat,
        next: Option<Seat>,
        remaining_ms: Option<u64>,
        seats: [Option<SeatView>; 2],
        guesses: Vec<Guess>,
        result: Option<Outcome>,
        series: Series,
        rematch_room: Option<RoomId>,
    });
    fields!(SeatView {
        name: String,
        bot: Option<Level>,
        stand_in: bool,
        online: bool,
        grace_ms: Option<u64>,
        ready: bool,
        hints: u32,
        rematch: bool,
        commitment: Option<String>,
        secret: Option<Code>,
        salt: Option<String>,
    });
    fields!(Guess { seat: Seat, turn: u32, code: Code, a: u8, b: u8 });
    fields!(Outcome { winner: Option<Seat>, reason: Reason });
    fields!(Series { wins: [u32; 2], draws: u32 });
    let _: fn(&Guess) -> Clue = Guess::clue;
    let _: fn(&View, Seat) -> Vec<Clue> = View::clues;
    let _: fn(&View) -> bool = View::last_chance;
    let _: fn(Level) -> &'static str = Level::name;
    let _: fn(&RoomId) -> &str = RoomId::as_str;
    variants!(Phase: Waiting "waiting", Secrets "secrets", Playing "playing", Finished "finished");
    variants!(Kind: Friend "friend", Stranger "stranger", Bot "bot", Solo "solo");
    variants!(Level: Easy "easy", Medium "medium", Hard "hard", Master "master");
    variants!(Reason: Solved "solved", BothSolved "both_solved", Resigned "resigned",
        Timeout "timeout", Abandoned "abandoned", TurnLimit "turn_limit");

    let mut by_seat = Seat::BOTH.map(|seat| match seat {
        Seat::Host => 10,
        Seat::Guest => 20,
    });
    by_seat[Seat::Host.other()] += u8::from(Seat::Guest);
    assert_eq!(by_seat, [10, 21]);
}

#[test]
fn errors_are_as_released() {
    implement!(Error => Wire + std::error::Error + From<CodeError> + From<RulesError>
        + From<InvalidRoomId> + From<Contradiction>);
    implement!(ErrorCode => Wire + Key);
    fields!(Error {
        code: ErrorCode,
        reason: Option<Box<str>>,
        symbol: Option<char>,
        conflict: Vec<usize>,
        message: String,
        id: Option<Value>,
    });
    variants!(ErrorCode: BadMessage "bad_message", HelloRequired "hello_required",
        InvalidToken "invalid_token", InvalidName "invalid_name", InvalidRules "invalid_rules",
        InvalidCode "invalid_code", NoSuchRoom "no_such_room", RoomFull "room_full",
        NotInRoom "not_in_room", NotSeated "not_seated", WrongPhase "wrong_phase",
        NotYourTurn "not_your_turn", StaleTurn "stale_turn", NotAllowed "not_allowed",
        RateLimited "rate_limited", Unavailable "unavailable", Contradiction "contradiction",
        NotFound "not_found");
    assert_eq!(serde_json::from_str::<ErrorCode>(r#""later""#).unwrap(), ErrorCode::Unknown);
}
