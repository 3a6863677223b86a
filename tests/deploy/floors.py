"""Prints each dependency of pyproject.toml pinned to its floor, as a constraints file.

A resolver that merely prefers low versions passes over a floor to suit a newer indirect dependency.
"""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    for requirement in map(Requirement, project["dependencies"]):
        (floor,) = (bound.version for bound in requirement.specifier if bound.operator == ">=")
        print(f"{requirement.name}=={floor}")
