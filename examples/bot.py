"""Plays a duel and then a race against the server's bots. It needs `pip install websockets`.

python3 examples/bot.py ws://127.0.0.1:8080/ws
"""

import json
import sys
import time
from typing import Any

from guesser import Guesser
from websockets.sync.client import ClientConnection, connect

Message = dict[str, Any]


def ask(socket: ClientConnection, request: Message, **wanted: object) -> Message:
    """Sends a request, again if it is told to wait, and reads on to a message with these keys."""
    socket.send(json.dumps(request))
    return expect(socket, request, **wanted)


def expect(socket: ClientConnection, request: Message | None = None, **wanted: object) -> Message:
    while True:
        message: Message = json.loads(socket.recv())
        if request and "retry_ms" in message:
            time.sleep(message["retry_ms"] / 1000)
            socket.send(json.dumps(request))
        elif message["type"] == "error":
            raise RuntimeError(message["message"])
        elif wanted.items() <= message.items():
            return message


def duel(socket: ClientConnection) -> None:
    room = ask(socket, {"type": "create", "opponent": "bot", "first": "me"}, type="room")
    ask(socket, {"type": "secret"}, phase="playing")
    guesser = Guesser(room["rules"])
    while True:
        guessed = ask(socket, {"type": "guess", "code": guesser.guess}, type="guessed", seat=0)
        guesser.learn(guessed["a"], guessed["b"])
        if guessed["next"] is None or expect(socket, type="guessed", seat=1)["next"] is None:
            break
    print("duel:", json.dumps(expect(socket, phase="finished")["result"]))


def race(socket: ClientConnection) -> None:
    lobby = ask(socket, {"type": "create_race", "game": "codes", "bots": ["hard"]}, type="race")
    ask(socket, {"type": "start"}, phase="playing")
    guesser = Guesser(lobby["options"]["rules"])
    while not guesser.clues or guesser.clues[-1][1][0] < len(guesser.guess):
        play = {
            "type": "play",
            "room": lobby["room"],
            "from": len(guesser.clues),
            "moves": [guesser.guess],
        }
        answer = ask(socket, play, type="played")["board"]["guesses"][-1]
        guesser.learn(answer["a"], answer["b"])
    print("race:", json.dumps(expect(socket, phase="finished")["lanes"][0]))


if __name__ == "__main__":
    with connect(sys.argv[1]) as connection:
        ask(
            connection,
            {"type": "hello", "name": "Python", "bot": True},
            type="welcome",
        )
        duel(connection)
        race(connection)
