import json


def download(browser):
    """What /accounts/data/ gives a test client."""
    return json.loads(browser.get("/accounts/data/").getvalue())
