"""Taps by position, which unlike a locator's land on whatever is there, and a slow network."""

import time

from playwright.sync_api import expect

GAP_SECONDS = 0.1
LATENCY_MS = 600
STALLED_MS = 600_000


class Finger:
    def __init__(self, page, by_touch=True):
        self.page, self.by_touch = page, by_touch
        self.devtools = page.context.new_cdp_session(page)

    def aim(self, control):
        expect(control).to_be_enabled()
        control.hover()  # Waits until it is still, in view and uncovered.
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, point, count=1):
        if self.by_touch:
            self.devtools.send("Input.dispatchTouchEvent", _touch("touchStart", point))
            self.devtools.send("Input.dispatchTouchEvent", _touch("touchEnd"))
        else:
            where = {"x": point[0], "y": point[1], "button": "left", "clickCount": count}
            for kind in ("mousePressed", "mouseReleased"):
                self.devtools.send("Input.dispatchMouseEvent", {"type": kind, **where})

    def tap_again(self, point):
        """No hand comes down twice on quite the same spot."""
        self.tap((point[0] + 3, point[1] + 2), count=2)

    def double_tap(self, point):
        self.tap(point)
        time.sleep(GAP_SECONDS)
        self.tap_again(point)


class Network:
    """Requests reach the server at once. Their answers, with their cookies, are held back."""

    def __init__(self, page):
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Network.enable")
        self.posts = []
        page.on("request", lambda request: request.method == "POST" and self.posts.append(request))

    def set_latency(self, ms):
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.emulateNetworkConditions", {"latency": ms, **unlimited})


def _touch(kind, *points):
    return {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
