"""What a `GeneratorProcess` asks of its child. `module` is where the child finds the game."""

from typing import NamedTuple, TypeAlias

from hub.protocol import Json


class Generate(NamedTuple):
    module: str
    level: str
    seed: int


class Read(NamedTuple):
    module: str
    file: bytes
    seconds: float


class Prove(NamedTuple):
    module: str
    board: Json
    seconds: float


Order: TypeAlias = Generate | Read | Prove
