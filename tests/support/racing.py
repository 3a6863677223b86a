"""Callers who race at Campfires, on the sockets that a browser would open."""

import re

from campfires.engine.meadow import Meadow
from campfires.engine.search import solve


def light(table, rows, first, last):
    (answer,) = solve(Meadow.from_rows(rows))
    for row in range(first, last):
        table.send("move", n=row + 1, move=f"fire {row * len(rows) + answer[row]}")
    table.until("ack", lambda ack: ack["n"] == last)


class Racer:
    def __init__(self, caller, name, code=None):
        """Takes a seat in the room with that code, or in a new one."""
        self.caller, self.code, self.table_path = caller, code, None
        if code:
            caller.post(f"/races/{code}/join/", name=name)
        else:
            made = caller.post("/races/new/", name=name, track="campfires/easy")
            self.code = made.headers["Location"].split("/")[-2]

    def enter(self):
        self.room = self.caller.open_socket(f"/ws/v1/rooms/{self.code}/").keep_alive()
        self.seat = self.room.until("welcome")["seat"]

    def find_table(self, number=1):
        self.room.until("room", lambda news: news["race"] and news["race"]["number"] == number)
        page = self.caller.get(f"/races/{self.code}/{number}/table/").text
        self.table_path = re.search(r"/ws/v1/play/\w+/", page)[0] + f"?room={self.code}"

    def sit_down(self):
        if not self.table_path:
            self.find_table()
        self.table = self.caller.open_socket(self.table_path).keep_alive()
        self.table.send("resume")

    def board(self):
        return self.table.until("snapshot", lambda snapshot: snapshot["view"])["view"]["rows"]

    def sees(self, rival, progress):
        return self.room.until("progress", lambda news: [rival.seat, progress, 0] in news["lanes"])

    def results(self):
        lanes = self.room.until("room", lambda news: news["phase"] == "results")["race"]["lanes"]
        return {lane["name"]: lane["outcome"] for lane in lanes}
