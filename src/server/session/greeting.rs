//! `hello` and `welcome`.

use super::lists;
use crate::engine::Caller;
use crate::protocol::{self, Error, ErrorCode, Hello, Identity, Welcome};
use crate::rooms::Player;
use crate::server::App;
use crate::server::budgets::Cost;
use crate::server::identity::{Token, check_name};
use crate::server::peer::Visitor;

/// `known` is who the connection already is, if it has said hello before.
pub async fn greet(
    app: &App,
    visitor: &Visitor,
    hello: &Hello,
    known: Option<(Token, &Caller)>,
) -> Result<(Token, Caller, Welcome), Error> {
    let name = hello.name.as_deref().map(check_name).transpose()?;
    let given = hello.token.as_deref().map(Token::parse).transpose()?;
    let earlier = known.map(|(token, _)| token).or(given);
    if given.is_some() && given != earlier {
        return Err(Error::new(ErrorCode::NotAllowed, "another player needs another connection"));
    }
    let token = earlier.unwrap_or_else(Token::random);
    let payer = visitor.address.payer(token.player());
    if earlier.is_some() {
        app.driver
            .budgets
            .spend(payer, &[if known.is_some() { Cost::Lookup } else { Cost::Hello }])?;
    }
    let name = match (name, &hello.name_prefix, known) {
        (Some(name), ..) => name,
        (None, None, Some((_, caller))) => caller.player.name.clone(),
        (None, prefix, _) => token.default_name(prefix.as_deref().unwrap_or("Player"))?,
    };
    let program = hello.bot || known.is_some_and(|(_, caller)| caller.player.program);
    let player = Player { id: token.player(), name, program };
    let caller = Caller { player, payer };
    let rooms = match earlier {
        Some(_) => lists::unfinished_rooms(&app.driver.store, caller.player.id).await?,
        None => Vec::new(),
    };
    let welcome = Welcome {
        protocol: protocol::VERSION,
        player: Identity { id: caller.player.id.to_string(), name: caller.player.name.to_string() },
        token: token.reveal(),
        rooms,
        rules: app.config.rules,
        public_url: app.config.public_url.clone(),
        lan_url: app.lan_url.clone().filter(|_| visitor.is_local),
        keep_days: Some(app.config.keep_finished_days).filter(|&days| days > 0.0),
    };
    Ok((token, caller, welcome))
}
