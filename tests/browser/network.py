class Tunnel:
    """Stands between a page and its sockets, and can swallow what passes either way."""

    def __init__(self, page):
        self.loses_requests = self.loses_replies = False
        page.route_web_socket("**/ws/**", self._relay)

    def _relay(self, client):
        server = client.connect_to_server()
        client.on_message(lambda frame: self.loses_requests or server.send(frame))
        server.on_message(lambda frame: self.loses_replies or client.send(frame))
