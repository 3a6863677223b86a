"""A new form that asks for a password fails here until its view has `@hashes_passwords`."""

from django.urls import resolve

from tests.guards.forms import forms_of


def test_no_password_is_sent_to_the_page_threads(world, settings):
    settings.FIRESIDE_SENDS_EMAIL = True
    targets = [form.target for form in forms_of(world)]
    views = {x.route: resolve(x.path).func for x in targets if "password" in " ".join(x.form)}
    assert {"account_login", "account_delete", "account_reset_password_from_key"} <= set(views)
    assert [name for name, view in views.items() if not hasattr(view, "hashes_passwords")] == []
