from django.template import TemplateDoesNotExist
from django.template.loader import get_template


def has_template(game: str, name: str) -> bool:
    try:
        get_template(f"{game}/{name}")
    except TemplateDoesNotExist:
        return False
    return True
