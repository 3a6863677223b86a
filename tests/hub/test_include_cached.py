import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.utils import translation
from django.utils.safestring import mark_safe

from hub import template_filters

FRAGMENT = "{% load i18n %}{{ word }}|{{ secret }}|{% translate 'January' %}"


@pytest.fixture(
    params=[
        '{% include_cached "fragment.html" word=word %}',
        "{% cached word=word %}" + FRAGMENT + "{% endcached %}",
    ],
    ids=["include_cached", "cached"],
)
def render(request, settings):
    loader = ("django.template.loaders.locmem.Loader", {"fragment.html": FRAGMENT})
    options = settings.TEMPLATES[0]["OPTIONS"] | {"loaders": [loader]}
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"APP_DIRS": False, "OPTIONS": options}]
    template_filters._render_once.cache_clear()
    page = Template("{% load fireside %}" + request.param)
    return lambda **values: page.render(Context(values))


def test_a_fragment_sees_only_what_it_is_given_and_escapes_that(render):
    assert render(word="<b>", secret="ada's") == "&lt;b&gt;||January"


def test_a_fragment_is_rendered_once_for_each_value_and_language(render):
    assert [render(word=word) for word in "aba"] == ["a||January", "b||January", "a||January"]
    with translation.override("de"):
        assert render(word="a") == "a||Januar"
    assert template_filters._render_once.cache_info().misses == 3


def test_text_is_escaped_though_the_same_was_once_marked_safe(render):
    assert render(word=mark_safe("<b>")).startswith("<b>")
    assert render(word="<b>").startswith("&lt;b&gt;")


def test_a_value_without_a_name_is_refused():
    with pytest.raises(TemplateSyntaxError, match="name=value"):
        Template("{% load fireside %}{% cached word %}{% endcached %}")
