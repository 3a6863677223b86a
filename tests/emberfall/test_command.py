import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from emberfall.engine.jsonlines import numbered_lines
from emberfall.management.commands.emberfall import MOST_BYTES, Command
from tests.emberfall.drawing import GAME_FILE, GAMES, rows

GAME = json.dumps(GAMES[3] | {"name": "café"}, ensure_ascii=False)
STATES = GAMES[3]["states"]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "games.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return save


def emberfall(*arguments):
    out = io.StringIO()
    call_command(Command(), *arguments, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_generated_floors_replay_to_their_par(saved, capsys):
    floors = emberfall("generate", "--floor", "1", "--count", "2", "--seed", "5")
    replayed = emberfall("replay", saved("\n".join(map(json.dumps, floors))))
    assert floors[0]["rows"] != floors[1]["rows"]
    assert [game["states"][-1]["score"] for game in replayed] == [floor["par"] for floor in floors]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("option", ["--floor=0", "--floor=two", "--count=-1"])
def test_generate_refuses_a_bad_number(option):
    with pytest.raises(CommandError, match="must be a whole number from 1"):
        emberfall("generate", option)


ENCODINGS = ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32-le"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", ["café", "“Zoë’s” floor – © José Müller"])
def test_a_name_comes_out_right(encoding, name):
    line = json.dumps({"name": name, "rows": rows("#S"), "floor": 1}, ensure_ascii=False)
    for end in "", "\n":  # UTF-16 has an even length.
        assert list(numbered_lines((line + end).encode(encoding))) == [(1, line)]


def test_files_joined_with_their_byte_order_marks_replay(saved):
    path = saved(f"{GAME}\n".encode("utf-8-sig") * 2)
    assert emberfall("replay", path) == [{"line": n, "states": STATES} for n in (1, 2)]


def test_a_stray_byte_in_a_name_does_not_stop_the_replay(saved):
    path = saved(GAME.encode().replace("é".encode(), b"\x8f"))
    assert emberfall("replay", path) == [{"line": 1, "states": STATES}]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_replay_reads_files_as_people_save_them(saved, encoding, end):
    path = saved(f"{GAME}{end} {end}{GAME}{end}".encode(encoding))
    assert emberfall("replay", path) == [{"line": n, "states": STATES} for n in (1, 3)]


def test_whole_numbers_may_be_written_with_a_point(saved):
    path = saved(json.dumps(json.loads(GAME, parse_int=float)))
    assert emberfall("replay", path) == [{"line": 1, "states": STATES}]


@pytest.mark.parametrize("text", [json.dumps(GAMES[:2]), json.dumps(GAMES[0], indent=2)], ids=len)
def test_other_layouts_of_json_are_refused_with_the_remedy(saved, text):
    with pytest.raises(CommandError, match="each game on one line"):
        emberfall("replay", saved(text))


def test_replay_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GAME.encode())))
    assert emberfall("replay", "-") == [{"line": 1, "states": STATES}]


def test_a_bad_game_is_named_and_the_good_ones_still_replay(saved, capsys):
    turns = [{"wind": "E"}, {"wind": "E", "light": [[0, 0]]}]
    bad = json.dumps({"rows": rows("#S"), "floor": 1, "turns": turns})
    with pytest.raises(CommandError, match="1 of 2 lines"):
        call_command(Command(), "replay", saved(f"{bad}\n{GAME}"))
    out, err = capsys.readouterr()
    assert err == "line 1: turn 2: Tile [0, 0] cannot be lit: it is stone.\n"
    assert json.loads(out) == {"line": 2, "states": STATES}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"rows": ', "Not JSON at column 9"),
        ("[]", "as a JSON object"),
        ('{"floor": 1, "floor": 2}', '"floor" is given more than once'),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 5_000, "number is too long"),
    ],
    ids=["cut short", "a list", "a repeated key", "deep nesting", "a huge number"],
)
def test_a_line_that_is_no_game_says_why(saved, capsys, line, cause):
    with pytest.raises(CommandError):
        emberfall("replay", saved(line))
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(("size", "cause"), [(MOST_BYTES, "no games"), (MOST_BYTES + 1, "5 MB")])
def test_a_blank_or_oversized_file_is_refused(saved, size, cause):
    with pytest.raises(CommandError, match=cause):
        emberfall("replay", saved(" " * size))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent"):
        emberfall("replay", str(tmp_path / "absent"))


def test_a_closed_pipe_ends_the_command_quietly(tmp_path, monkeypatch):
    monkeypatch.setenv("FIRESIDE_DATA_DIR", str(tmp_path))
    manage = Path(__file__).parents[2] / "manage.py"
    arguments = [sys.executable, manage, "emberfall", "replay", GAME_FILE]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 0)
