from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext_lazy as _

from leaderboards.webhooks.models import Event, Fault, Service, Webhook
from leaderboards.webhooks.transport import is_allowed_by_name, is_public

HOSTS = {
    "hooks.slack.com": Service.SLACK,
    "discord.com": Service.DISCORD,
    "discordapp.com": Service.DISCORD,
}
CHOSEN_EVENTS = [(each.value, each.label) for each in Event if each is not Event.TEST]
EVERY_EVENT = [value for value, _label in CHOSEN_EVENTS]


def _events_field() -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=_("What to post"),
        choices=CHOSEN_EVENTS,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one thing to post.")},
    )


class EventsForm(forms.Form):
    events = _events_field()


class WebhookForm(forms.ModelForm[Webhook]):
    address = forms.CharField(
        label=_("Webhook address"),
        max_length=500,
        widget=forms.URLInput({"autocomplete": "off", "placeholder": "https://"}),
        help_text=_("Make an incoming webhook in your chat’s settings, and paste its address."),
    )
    events = _events_field()

    class Meta:
        model = Webhook
        fields = ["service", "address", "events"]

    def clean_address(self) -> str:
        """Only what is plain from the text. Where a name leads is judged at each delivery."""
        address: str = self.cleaned_data["address"].partition("#")[0]
        host = _host_of(address)
        if not host:
            raise forms.ValidationError(_("That is not a web address. It begins with https://."))
        if "@" in urlsplit(address).netloc:
            raise forms.ValidationError(_("An address cannot hold a name and a password."))
        if not is_allowed_by_name(host):
            if _is_plainly_private(host):
                raise forms.ValidationError(Fault.PRIVATE.label)
            if urlsplit(address).scheme != "https":
                raise forms.ValidationError(_("The address is a secret, so it must be https://."))
        return address

    def clean(self) -> dict[str, Any]:
        if known := HOSTS.get(_host_of(self.cleaned_data.get("address", ""))):
            self.cleaned_data["service"] = known
        return self.cleaned_data


def _host_of(address: str) -> str:
    """Empty unless the address is one that a request can be made to as it stands."""
    with suppress(ValueError):
        url = urlsplit(address)
        is_plain = address.isascii() and address.isprintable() and " " not in address
        if is_plain and url.scheme in ("http", "https") and url.port != 0:
            return url.hostname or ""
    return ""


def _is_plainly_private(host: str) -> bool:
    with suppress(ValueError):
        return not is_public(ip_address(host))
    return host == "localhost"
