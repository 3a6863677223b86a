"""`data-confirm` on a form or its button asks first."""

import pytest
from playwright.sync_api import expect

ADD_A_FORM = """(html) => {
  document.querySelector("main").insertAdjacentHTML("afterbegin", html);
}"""
FORM = """<form id="late" action="/archive/" data-confirm="Your <b>marks</b> will be lost.">
  <button name="size" value="7">New board</button>
  <button name="size" value="9" data-confirm="All will be lost.">Bigger board</button>
</form>"""


@pytest.fixture
def page(site, visitor):
    page = visitor(site, phone=True)
    page.goto("/")
    page.evaluate(ADD_A_FORM, FORM)
    return page


def test_a_form_added_later_asks_and_is_sent_by_the_button_that_was_pressed(page):
    dialog = page.get_by_role("alertdialog")
    page.get_by_role("button", name="New board").tap()
    expect(dialog).to_contain_text("Your <b>marks</b> will be lost.")
    expect(dialog.get_by_role("button", name="Cancel")).to_be_focused()
    dialog.get_by_role("button", name="Cancel").tap()
    expect(dialog).to_be_hidden()

    page.get_by_role("button", name="Bigger board").tap()
    expect(dialog).to_contain_text("All will be lost.")
    dialog.get_by_role("button", name="Bigger board").tap()
    page.wait_for_url("**/archive/?size=9")


def test_a_script_may_take_the_question_away(page):
    page.evaluate("delete document.getElementById('late').dataset.confirm")
    page.get_by_role("button", name="New board").tap()
    page.wait_for_url("**/archive/?size=7")


@pytest.mark.parametrize("answer", ["proceed", "cancel"])
def test_the_second_half_of_a_double_tap_does_not_answer(page, answer):
    is_open = page.evaluate(
        """(answer) => {
          document.querySelector("#late button").click();
          document.getElementById(`confirmation-${answer}`).click();
          return document.getElementById("confirmation").open;
        }""",
        answer,
    )
    assert is_open
