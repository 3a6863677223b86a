from django.template.loader import render_to_string

from leaderboards.circles.models import Circle
from leaderboards.webhooks.models import Delivery

MOST_SHOWN = 30


def render_log(circle: Circle) -> str:
    """For its organisers."""
    deliveries = Delivery.objects.filter(webhook__circle=circle).select_related("webhook")
    context = {"circle": circle, "deliveries": deliveries.order_by("-pk")[:MOST_SHOWN]}
    return render_to_string("webhooks/log.html", context).strip()
