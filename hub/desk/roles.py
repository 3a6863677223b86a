"""The groups that staff are put in. Each part of the desk declares its own, in its `admin.py`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Role:
    name: str
    """The group's name, which is stored and so not translated."""
    description: StrOrPromise
    permissions: Mapping[str, str]
    """Codenames and their names. A page asks for one as "desk.<codename>"."""


EVERY_ROLE = {
    "view_history": "Can see the desk’s history",
    "view_health": "Can see the site’s health",
}

declared: list[Role] = []


def declare_role(name: str, description: StrOrPromise, permissions: Mapping[str, str]) -> None:
    """Have every `migrate` make sure of a group with these permissions."""
    declared.append(Role(name, description, {**EVERY_ROLE, **permissions}))


def create_groups(using: str, apps: Apps = installed_apps, **_: Any) -> None:
    try:
        content_types, permissions, groups = (
            apps.get_model(name)._default_manager.using(using)
            for name in ("contenttypes.ContentType", "auth.Permission", "auth.Group")
        )
    except LookupError:
        return  # Only some apps have been migrated.
    desk = content_types.get_or_create(app_label="desk", model="desk")[0]
    for role in declared:
        group = groups.get_or_create(name=role.name)[0]
        for codename, name in role.permissions.items():
            permission = permissions.get_or_create(
                content_type=desk, codename=codename, defaults={"name": name}
            )[0]
            group.permissions.add(permission)
