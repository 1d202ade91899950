"""The yardstick: a stock Channels consumer that does one transaction a message, and nothing else.

It locks a row, inserts three, updates one and replies. It has the site's server and database settings, and no
channel layer, which could only slow it.
"""

# ruff: noqa: E402
import json
import sys

import django
import uvicorn
from django.conf import settings

from waitroom.settings.services import DATABASES

settings.configure(DATABASES={"default": DATABASES["default"] | {"CONN_MAX_AGE": None}})
django.setup()

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import connection, models, transaction

from waitroom.processes.web import configured

PROMPT = {"question": "reason", "expects": "answer", "choices": []}
desks = set()


class Chat(models.Model):  # noqa: DJ008
    turns = models.IntegerField(default=0)

    class Meta:
        app_label = "bare"


class Line(models.Model):  # noqa: DJ008
    chat = models.ForeignKey(Chat, models.CASCADE)
    text = models.TextField()

    class Meta:
        app_label = "bare"


@database_sync_to_async
@transaction.atomic
def store(pk, text):
    chat = Chat.objects.select_for_update().get(pk=pk)
    for line in (text, "Thank you.", text.lower()):
        Line.objects.create(chat=chat, text=line)
    chat.turns += 1
    chat.save()
    return chat.turns


class Consumer(AsyncWebsocketConsumer):
    async def connect(self):
        self.chat = await database_sync_to_async(Chat.objects.create)()
        await self.accept()
        if "desk" in self.scope["path"]:
            desks.add(self)

    async def disconnect(self, code):
        desks.discard(self)

    async def receive(self, text_data):
        frame = json.loads(text_data)
        if frame["type"] == "ping":
            return await self.send('{"type": "pong"}')
        turn = await store(self.chat.pk, text := frame.get("text", ""))
        reply = {"type": "message", "visit": "bare", "turn": turn, "prompt": PROMPT, "id": frame.get("id")}
        if frame["type"] == "start":
            reply["secret"] = str(self.chat.pk)
        if frame["type"] == "help" or "breathe" in text:
            reply["reference"] = f"{self.chat.pk}-{turn}"
            for desk in desks:
                await desk.send(json.dumps({"type": "desk", "alerts": [{"reference": reply["reference"]}]}))
        await self.send(json.dumps(reply))


sockets = Consumer.as_asgi()


async def application(scope, receive, send):
    if scope["type"] == "websocket":
        return await sockets(scope, receive, send)
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body"})


if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Chat)
        editor.create_model(Line)
    uvicorn.Server(configured(application, port=int(sys.argv[-1]), lifespan="off")).run()
