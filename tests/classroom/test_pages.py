"""The class's pages in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from grader.render import feedback, report, review
from grader.render.marks import TOTAL, Adjustment, Evidence, Mark
from grader.result import Example, PartResult, Result, Status
from tests.support import write

HOSTILE = '"><img src=x onerror=alert(1)></script><script>alert(2)</script>'
PAPER_WIDTH = 680  # of A4 within its margins, in pixels


def mark(student, name, message="", **fields):
    status, score = (Status.WRONG, 0) if message else (Status.PASSED, 40)
    cost = PartResult(
        "computeCost",
        "computeCost",
        "",
        status,
        score,
        40,
        message=message,
        mistake=message[:9] or None,
    )
    result = Result("ex1", "Regression", "python", "Python", 1, True, (cost,))
    return Mark(student, name, {"computeCost": 40}, result, **fields)


MARKS = [
    mark("1", "Müller, Jo", "The sum is not halved.", logins=["jm42"]),
    mark("2", "Doe, Jane", late=True),
    mark("3", "Li, Wei", "The sum is not halved.", adjustments=[Adjustment(TOTAL, 9, HOSTILE)]),
    mark(
        "10",
        HOSTILE,
        HOSTILE + "x" * 200,
        group=HOSTILE,
        logins=[HOSTILE],
        flags={"hard-coded": HOSTILE},
    ),
    Mark("11", "Absent, Al", {"computeCost": 40}),
]


@pytest.fixture(scope="module")
def browser():
    program = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or shutil.which("google-chrome")
    )
    if not program and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH")
    assert program, "Chromium is not on PATH"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program) as browser,
    ):
        yield browser


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    evidence = Evidence(
        {"computeCost": [Example(HOSTILE, "1" * 500, HOSTILE)]}, {HOSTILE: f"a\n\n{HOSTILE}\n"}
    )
    files = {"report.html": report.render(HOSTILE, MARKS, [(HOSTILE, HOSTILE)], [HOSTILE])}
    for each in MARKS[:-1]:
        files[f"staff/{each.student}.html"] = review.page("ex1", each, evidence)
        files[f"feedback/{each.student}.html"] = feedback.render(each)
    return write(tmp_path_factory.mktemp("results"), files)


@pytest.fixture
def page(browser, folder):
    """The report, in a tab that has no network and must raise no error and no dialog."""
    troubles = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: troubles.append(dialog))
        page.on("console", lambda message: troubles.append(message.text))
        page.goto((folder / "report.html").as_uri())
        yield page
    assert troubles == []


def shown(page):
    return page.locator("#students tbody tr:not([hidden]) td:first-child").all_inner_texts()


def test_search_finds_names_logins_mistakes_and_the_absent(page):
    for words, students in [
        ("jo muller", ["1"]),
        ("JM42", ["1"]),
        ("halved", ["1", "3"]),
        ("absent", ["11"]),
    ]:
        page.get_by_role("searchbox").fill(words)
        assert shown(page) == students


def test_a_click_filters_and_back_keeps_the_view(page):
    assert "Müller, Jo; Li, Wei" in page.inner_text("#mistakes")
    page.get_by_role("button", name="The sum is not halved.").click()
    page.get_by_role("searchbox").fill("wrong")
    for _ in range(2):
        page.get_by_role("button", name="Score").click()
    page.get_by_role("link", name="Find a student").click()
    assert shown(page) == ["3", "1"]
    page.get_by_role("link", name="3", exact=True).click()
    assert "Failing hidden case 1 of 1" in page.inner_text("main")
    for come_back in (page.go_back, page.reload):
        come_back()
        assert (shown(page), page.get_by_role("searchbox").input_value()) == (["3", "1"], "wrong")
    page.get_by_role("button", name="Show everyone").click()
    assert shown(page) == ["2", "3", "1", "10", "11"]


def test_everything_is_reached_by_keyboard(page):
    controls = page.locator("a, button:not([hidden]), input, summary").count()
    reached = set()
    for _ in range(controls):
        page.keyboard.press("Tab")
        reached.add(
            page.evaluate(
                "[...document.querySelectorAll('body *')].indexOf(document.activeElement)"
            )
        )
    assert len(reached - {-1}) == controls
    page.get_by_role("button", name="No submission: 1").press("Enter")
    assert (shown(page), page.evaluate("document.activeElement.id")) == (["11"], "filter")


@pytest.mark.parametrize("name", ["report.html", "staff/10.html", "feedback/3.html"])
def test_text_stays_text_and_fits_on_paper_and_on_a_phone(page, folder, name):
    page.goto((folder / name).as_uri())
    assert HOSTILE in page.inner_text("main")
    assert page.locator("img").count() == 0
    for media, width in [("print", PAPER_WIDTH), ("screen", 375)]:
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        overflowing = "e => e.filter(e => e.clientWidth && e.scrollWidth > e.clientWidth + 1).map(e => e.outerHTML.slice(0, 80))"
        assert page.locator("html, main *").evaluate_all(overflowing) == []


def test_a_thousand_students_are_quick(page, tmp_path):
    marks = [
        mark(str(n), f"Student {n}", f"Mistake {n % 7}." if n % 3 else "") for n in range(1000)
    ]
    page.goto(
        (write(tmp_path, {"report.html": report.render("ex1", marks)}) / "report.html").as_uri()
    )
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})  # CPU time, whatever the load
    page.locator("#students th button").nth(2).evaluate("button => button.click()")
    page.fill("#filter", "student 999")
    assert shown(page) == ["999"]
    metrics = {
        each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]
    }
    assert 0 < metrics["TaskDuration"] < 2
