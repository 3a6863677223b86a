"""An editor who is signed in, and a file of boards for them to send."""

from pathlib import Path

from django.contrib.auth.models import Group
from django.test import Client

from campfires.game import game
from hub.accounts.models import Player


def main(file: str, boards: int, different: int) -> dict[str, str]:
    """Write 6×6 grids to the file, which repeat after the different ones. Return the cookies."""
    grids = ["\n".join(game.generate("easy", seed).spec["rows"]) for seed in range(different)]
    Path(file).write_text("\n\n".join(grids[number % different] for number in range(boards)))
    editor = Player.objects.create(username="editor", is_staff=True)
    editor.groups.add(Group.objects.get(name="Editor"))
    client = Client()
    client.force_login(editor)
    return {name: cookie.value for name, cookie in client.cookies.items()}
