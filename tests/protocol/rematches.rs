use serde_json::json;

use crate::server;
use crate::support::duel;

#[tokio::test]
async fn whoever_offered_and_went_home_finds_their_seat_in_the_rematch() {
    let server = server();
    let (mut host, mut guest, _) = duel(&server, json!({})).await;
    for request in ["resign", "rematch", "withdraw_rematch"] {
        host.send(json!({"type": request})).await;
    }
    guest.expect(json!({"seats": [{"rematch": true}]})).await;
    guest.expect(json!({"seats": [{"rematch": false}]})).await;
    host.send(json!({"type": "rematch"})).await;
    host.send(json!({"type": "leave"})).await;
    guest.expect(json!({"seats": [{"rematch": true, "online": false}]})).await;
    let next = guest.ask(json!({"type": "rematch"}), json!({"phase": "secrets"})).await;

    let open = json!({"type": "watch", "room": next["room"], "own_seat": true});
    host.ask(open.clone(), json!({"room": next["room"], "you": 0})).await;
    server.player("Ada").await.ask(open, json!({"type": "room", "you": null})).await;
}

#[tokio::test]
async fn a_proposal_waits_in_the_list_and_is_declined_countered_and_accepted() {
    let mut server = server();
    let (mut host, mut guest, room) = duel(&server, json!({"turn_seconds": 600})).await;
    host.send(json!({"type": "resign"})).await;
    let seen = guest.finished().await["seq"].clone();
    host.refused(json!({"type": "rematch", "rules": {"length": 11}}), "invalid_rules").await;
    let five = json!({"type": "rematch", "rules": {"length": 5}, "turn_seconds": null});
    let terms = json!({"seat": 0, "rules": {"length": 5}, "turn_seconds": null, "together": false, "head_start": [0, 0]});
    host.ask(five, json!({"proposal": terms})).await;
    guest.refused(json!({"type": "rematch", "seq": seen}), "stale_turn").await;

    server.restart();
    let (mut host, mut guest) = (server.again(&host).await, server.again(&guest).await);
    let line = json!({"room": room, "rematch_offered": true, "proposal": terms});
    guest.ask(json!({"type": "history"}), json!({"waiting": [line]})).await;
    guest.join(&room).await;
    let declined = json!({"seats": [{"rematch": false}, {"declined": true}]});
    guest.ask(json!({"type": "decline_rematch"}), declined).await;
    host.ask(json!({"type": "history"}), json!({"finished": [{"declined": true}]})).await;
    assert!(host.join(&room).await["proposal"].is_null());

    guest.send(json!({"type": "rematch", "together": true, "head_start": [1, 0]})).await;
    let seen =
        host.expect(json!({"proposal": {"seat": 1, "turn_seconds": 600}})).await["seq"].clone();
    let next =
        json!({"phase": "secrets", "together": true, "head_start": [1, 0], "rules": {"length": 4}});
    host.ask(json!({"type": "rematch", "seq": seen}), next.clone()).await;
    guest.expect(next).await;
}
