import pytest

from tests.cluster.conftest import PER_HOUR

pytestmark = pytest.mark.stack("cluster")


def claiming(address):
    return {"X-Forwarded-For": address, "X-Real-IP": address, "Forwarded": f"for={address}"}


def wrong_password(visitor, headers):
    return visitor.post("/accounts/login/", headers, login=visitor.address, password="no").text


@pytest.mark.parametrize("by", ["nginx", "web.1"])
def test_a_limit_follows_the_real_address_and_not_what_a_client_claims(cluster, caller, by):
    greedy, neighbour = caller(), caller()
    if by != "nginx":
        greedy.port, greedy.tls = cluster.web_ports[by], None
    claims = [neighbour.address] * PER_HOUR + ["127.9.9.9", "127.0.0.1", "junk"]
    statuses = []
    for claim in claims:
        greedy.cookies = {"csrftoken": "a" * 32}
        statuses.append(greedy.start_daily(headers=claiming(claim)).status)
    assert statuses == [200] * PER_HOUR + [429] * 3
    assert neighbour.start_daily().status == 200


def test_wrong_passwords_are_counted_by_the_real_address(caller):
    guesser, neighbour = caller(), caller()
    pages = [wrong_password(guesser, claiming(f"127.9.9.{n}")) for n in range(PER_HOUR + 1)]
    assert ["at its limit" in page for page in pages] == [False] * PER_HOUR + [True]
    assert "at its limit" not in wrong_password(neighbour, claiming(guesser.address))


def test_allauths_own_limit_on_reset_mail_follows_the_real_address(caller):
    def ask(visitor, number):
        claim, email = claiming(f"127.9.9.{number}"), f"nobody{number}@example.org"
        return visitor.post("/accounts/password/reset/", claim, email=email).status

    pest = caller()
    assert 429 in (ask(pest, number) for number in range(25))
    assert ask(caller(), 25) == 302
