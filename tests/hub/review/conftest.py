from tests.hub.desk.review.conftest import desk, editor, tomorrows  # noqa: F401
