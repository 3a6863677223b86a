"""A `group_send` and an ORM insert for each move. The rules are Fireside's own."""

import json
from typing import Any

import django

django.setup()

from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402

from bench.sockets.baseline.models import Move  # noqa: E402
from campfires.game import game  # noqa: E402
from hub.protocol import Options  # noqa: E402


class RaceConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        _, self.room, self.racer = self.scope["path"].split("/")
        self.state = game.start(game.generate("medium", int(self.room)).spec, Options())
        await self.channel_layer.group_add(self.room, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.room, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        request = json.loads(text_data or "")
        self.state = game.apply(self.state, request["move"]).state
        move = Move(room=self.room, racer=self.racer, move=request["move"])
        await database_sync_to_async(move.save)()
        await self.send(json.dumps({"type": "ack", "n": request["n"]}))
        lane = [int(self.racer), game.standing(self.state).progress, 0]
        await self.channel_layer.group_send(self.room, {"type": "progress", "lanes": [lane]})

    async def progress(self, event: dict[str, Any]) -> None:
        await self.send(json.dumps(event))


application = RaceConsumer.as_asgi()
