import pytest
from django.template import Context, Template
from django.utils import translation

from hub import template_filters


@pytest.fixture
def render(settings):
    fragment = "{% load i18n %}{{ word }}|{{ secret }}|{% translate 'January' %}"
    loader = ("django.template.loaders.locmem.Loader", {"fragment.html": fragment})
    options = settings.TEMPLATES[0]["OPTIONS"] | {"loaders": [loader]}
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"APP_DIRS": False, "OPTIONS": options}]
    template_filters._render_once.cache_clear()
    page = Template('{% load fireside %}{% include_cached "fragment.html" word=word %}')
    return lambda **values: page.render(Context(values))


def test_a_fragment_sees_only_what_it_is_given_and_escapes_that(render):
    assert render(word="<b>", secret="ada's") == "&lt;b&gt;||January"


def test_a_fragment_is_rendered_once_for_each_value_and_language(render):
    assert [render(word=word) for word in "aba"] == ["a||January", "b||January", "a||January"]
    with translation.override("de"):
        assert render(word="a") == "a||Januar"
    assert template_filters._render_once.cache_info().misses == 3
