"""What we rely on inside Daphne, Twisted and autobahn, none of which they promise to keep."""

import inspect
import re
from pkgutil import resolve_name

import pytest

from tests.support.site import ROOT

RELIED_ON = {
    "daphne.server:Server": """
        connections create_application endpoints http_factory kill_all_applications
        protocol_disconnected ready_callable run ws_factory
    """,
    "daphne.server:reactor": "adoptStreamPort callLater callWhenRunning",
    "daphne.http_protocol:HTTPFactory": "buildProtocol log protocol",
    "daphne.http_protocol:WebRequest": """
        _response_started basic_error channel check_timeouts connectionLost content gotLength
        handle_exception handleContentChunk process requestHeaders setHeader transport
    """,
    "daphne.ws_protocol:WebSocketFactory": "protocol setProtocolOptions",
    "daphne.ws_protocol:WebSocketProtocol": """
        STATE_CLOSED STATE_CLOSING STATE_OPEN application_queue check_timeouts current_frame data
        dataReceived dropConnection inside_message onMessage serverClose serverSend state transport
    """,
    "twisted.internet.tcp:Port": "stopListening transport",
    "twisted.internet.tcp:Server": """
        _tempDataLen _writeDisconnected abortConnection connected dataBuffer offset producer
        streamingProducer write writeSequence writeSomeData
    """,
    "twisted.web.http:HTTPChannel": """
        loseConnection pauseProducing requestFactory requests resetTimeout resumeProducing
    """,
}
# Keywords and keys, by the function that must still use them.
WORDS = {
    "daphne.server:Server.create_application": "application_instance",
    "daphne.ws_protocol:WebSocketFactory.setProtocolOptions": "closeHandshakeTimeout failByDrop",
    "twisted.web.http:Request.__init__": "parsePOSTFormSubmission",
}
SUBCLASSES = {
    "hub.server.daphne:AdoptingServer": "daphne.server:Server",
    "hub.server.daphne_safety:SafeChannel": "twisted.web.http:HTTPChannel",
    "hub.server.daphne_safety:SafeHTTPFactory": "daphne.http_protocol:HTTPFactory",
    "hub.server.daphne_safety:SafeRequest": "daphne.http_protocol:WebRequest",
    "hub.server.daphne_safety:SafeWebSocket": "daphne.ws_protocol:WebSocketProtocol",
    "hub.server.daphne_speed:EagerTransport": "twisted.internet.tcp:Server",
    "hub.server.daphne_speed:FastWebSocket": "daphne.ws_protocol:WebSocketProtocol",
}


def attributes_of(owner):
    """With those that its methods set, since our server may hang before any instance is whole."""
    bases = (owner if isinstance(owner, type) else type(owner)).__mro__
    methods = [x for base in bases for x in vars(base).values() if inspect.isfunction(x)]
    source = "".join(map(inspect.getsource, methods))
    return {*dir(owner), *re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", source)}


@pytest.mark.parametrize("owner", RELIED_ON)
def test_upstream_still_has_the_attributes_that_we_rely_on(owner):
    gone = set(RELIED_ON[owner].split()) - attributes_of(resolve_name(owner))
    assert not gone, f"{owner} has lost {sorted(gone)}, which hub/server/daphne*.py rely on"


@pytest.mark.parametrize("function", WORDS)
def test_upstream_still_uses_the_keywords_that_we_rely_on(function):
    source = inspect.getsource(resolve_name(function))
    gone = [word for word in WORDS[function].split() if word not in source]
    assert not gone, f"{function} has lost {gone}, which hub/server/daphne*.py rely on"


@pytest.mark.parametrize(("ours", "theirs"), SUBCLASSES.items())
def test_all_that_a_subclass_overrides_or_inherits_is_listed(ours, theirs):
    used = re.findall(
        r"(?:self\.|super\(\)\.|def )(?!__)(\w+)", inspect.getsource(resolve_name(ours))
    )
    assert set(used) & attributes_of(resolve_name(theirs)) <= set(RELIED_ON[theirs].split())


def test_nothing_else_imports_them():
    pattern = re.compile(r"^\s*(from|import) (autobahn|daphne|twisted)\b", re.MULTILINE)
    sources = [path for top in ("hub", "leaderboards") for path in (ROOT / top).rglob("*.py")]
    importers = {str(x.relative_to(ROOT)) for x in sources if pattern.search(x.read_text())}
    assert importers == {f"hub/server/daphne{part}.py" for part in ("", "_safety", "_speed")}
