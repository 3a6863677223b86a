import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from emberfall.game import game
from tests.browser.emberfall.store import climb_from
from tests.emberfall.drawing import GAMES, HIGHER_GAMES
from tests.emberfall.runs import start

pytestmark = pytest.mark.stack("embedded")

FORECASTS = Path(__file__).with_name("forecasts.js").read_text()
RECORDED = GAMES + HIGHER_GAMES
WAYS = {(-1, 0): "N", (0, 1): "E", (1, 0): "S", (0, -1): "W"}


def moves_of(recorded):
    for number, turn in enumerate(recorded["turns"], 1):
        yield f"wind {turn['wind']}"
        for row, column in turn.get("light", []):
            yield from (f"light {row} {column}", "undo", f"light {row} {column}")
        yield f"blaze {number}"


def marks_for(view, events):
    standing = {monster["id"]: monster["at"] for monster in view["monsters"]}
    for event in events:
        match event:
            case {"type": "spread", "fresh": caught}:
                yield from (("catch", *at, "") for at in caught)
            case {"type": "step", "at": (row, column), "to": to}:
                yield "step", row, column, WAYS[to[0] - row, to[1] - column]
            case {"type": "kill"}:
                yield "kill", *standing[event["id"]], event["stack"]
            case {"type": "stamp"}:
                yield "stamp", *event["at"], ""
            case {"type": "village_caught" | "village_ruined"}:
                yield "danger", *event["at"], ""


def test_the_forecast_is_what_the_engine_does_in_every_recorded_state(site, visitor):
    page = visitor(site)
    page.goto("/emberfall/guide/")
    runs = [start(recorded | {"par": 0}) for recorded in RECORDED]
    games = [
        {"opening": game.view(run), "moves": list(moves_of(recorded))}
        for run, recorded in zip(runs, RECORDED, strict=True)
    ]
    answers = json.loads(page.evaluate(FORECASTS, json.dumps(games)))

    for run, recorded, shown in zip(runs, RECORDED, answers, strict=True):
        states = iter(recorded["states"])
        for move, client in zip(moves_of(recorded), shown, strict=True):
            step = game.apply(run, move)
            marks = [" ".join(map(str, mark)) for mark in marks_for(game.view(run), step.events)]
            engine = {"view": game.view(step.state), "events": list(step.events)}
            assert client == engine | {"marks": sorted(marks)}, (recorded["name"], move)
            if step.events:
                assert client["view"]["score"] == next(states)["score"]
            run = step.state
        assert next(states, None) is None


def test_the_forecast_follows_the_plan_and_stays_off_once_switched_off(site, visitor):
    page = visitor(site)
    field = climb_from(site, page, ".S V ........B")
    expect(field.cell(2, 8)).to_have_accessible_name(
        "Row 3, column 9, grass, brute. Will step north."
    )
    field.play("light 0 0")
    expect(field.caption).to_have_text("1 monster will burn for 100.")
    expect(field.cell(0, 1)).to_have_accessible_name(
        "Row 1, column 2, grass, shade. Will catch fire. Will burn."
    )
    field.play("wind S")
    expect(field.caption).to_have_text("A village will fall!")
    expect(page.locator("[data-mark=danger]")).to_have_count(1)

    with page.expect_response("**/preferences/*"):
        page.get_by_label("Forecast").uncheck()
    expect(page.locator("[data-mark]")).to_have_count(0)
    page.reload()
    expect(field.cell(1, 0)).to_have_accessible_name("Row 2, column 1, village")
    expect(field.caption).to_be_empty()
