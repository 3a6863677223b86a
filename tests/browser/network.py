class Tunnel:
    """Stands between a page and its sockets, and can swallow what passes either way."""

    def __init__(self, page):
        self.loses_requests = self.loses_replies = False
        page.route_web_socket("**/ws/**", self._bridge)

    def _bridge(self, client):
        server = client.connect_to_server()
        broken = set()  # As with TCP, nothing arrives after something that did not.

        def forward(frame, destination, is_lost):
            if is_lost:
                broken.add(destination)
            if destination not in broken:
                destination.send(frame)

        client.on_message(lambda frame: forward(frame, server, self.loses_requests))
        server.on_message(lambda frame: forward(frame, client, self.loses_replies))
