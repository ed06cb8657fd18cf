"""Use the page in a real browser. Without Chromium these tests are skipped."""

import math
import shutil

import pandas as pd
import pytest

from knn_lesson import (
    k_closest,
    knn_avg,
    knn_classification,
    knn_dist,
    knn_mode,
    knn_regression,
    step,
)

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

TRAIN = [[6, 8], [0, 1], [3, 4], [0, -2]]  # 10, 1, 5 and 2 from the origin
NAMES = ["fig", "egg", "pea", "ham"]
LABELS = ["fruit", "protein", "vegetable", "protein"]


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def show(browser, tmp_path):
    """Open a walk, or a notebook's HTML. It must raise no error and fetch nothing."""
    page = browser.new_page(reduced_motion="reduce", offline=True)
    page.set_default_timeout(5000)
    file, troubles = tmp_path / "walk.html", []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda asked: asked.url == file.as_uri() or troubles.append(asked.url))

    def open_page(walk):
        if isinstance(walk, str):
            file.write_text(f"<meta charset='utf-8'>{walk}", encoding="utf-8")
        else:
            walk.save(file)
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert troubles == []


def foods(k=3):
    return step(knn_classification, TRAIN, LABELS, [0, 0], k, names=NAMES)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.locator(".now code").first.text_content()


def run_to(page, code):
    page.locator(".line", has_text=code).first.click()


def variables(page, kind=".variable"):
    return dict(zip(texts(page, f"{kind} b"), texts(page, f"{kind} code")))


def rows_from_the_top(page):
    rows = sorted(page.locator(".row").all(), key=lambda row: row.bounding_box()["y"])
    return [row.locator(".name").text_content() for row in rows]


def test_keys_go_into_over_and_out_of_calls(show):
    page = show(foods())
    assert press(page) == "distances = knn_neighbors(train, u)"
    assert press(page, "ArrowRight") == "train, u = checks.table_and_query(train, u)"
    assert texts(page, ".call") == ["knn_classification 107", "knn_neighbors 73"]
    assert press(page, "u") == "closest = k_closest(distances, k)"
    assert texts(page, ".ran code") == ["distances = knn_neighbors(train, u)"]
    assert variables(page, ".changed") == {"distances": "[10.0, 1.0, 5.0, 2.0]"}
    assert press(page, "ArrowLeft") == "return distances"
    assert page.text_content("#status") == "knn_neighbors returns [10.0, 1.0, 5.0, 2.0]"
    assert press(page, "Home", "o", "O").startswith("labels = checks")
    assert press(page, "Control+End").startswith("labels = checks")
    assert press(page, "End", "ArrowRight") == "return knn_mode(votes)"
    assert page.text_content("#status") == "Result: 'protein'"
    assert page.get_attribute("#forward", "aria-disabled") == "true"


def test_next_turn_follows_the_innermost_loop(show):
    page = show(foods())
    assert page.get_attribute("#turn", "aria-disabled") == "true"
    run_to(page, "diff = p[i] - q[i]")
    assert press(page, "t") == "for i in range(len(p)):"
    assert variables(page)["total"] == "36.0"
    assert press(page, "t", "t") == "return math.sqrt(total)"
    assert press(page, "t") == "for row in train:"
    page.click("#turn")
    assert variables(page)["distances"] == "[10.0, 1.0]"


def test_next_turn_stays_in_the_inner_of_two_loops(show):
    def nested():
        for i in range(2):
            j = 0
            while j < 2:
                j += i + 1

    page = show(step(nested))
    run_to(page, "j += i + 1")
    assert press(page, "t") == "while j < 2:"
    assert variables(page) == {"i": "0", "j": "1"}


def test_a_click_runs_to_a_line_and_the_slider_goes_anywhere(show):
    walk = foods()
    page = show(walk)
    totals = []
    for _ in range(5):
        run_to(page, "return math.sqrt(total)")
        totals.append(variables(page)["total"])
    assert totals == ["100.0", "1.0", "25.0", "4.0", "100.0"]
    page.locator(".call").first.click()
    assert page.text_content("#count") == f"step 1 of {len(walk.steps)}"
    page.fill("#slider", "2")
    assert press(page) == "distances = []"
    assert "distances" not in variables(page)


def test_the_picture_measures_chooses_and_votes(show):
    page = show(foods())
    assert texts(page, ".distance") == ["?"] * 4
    run_to(page, "total += diff * diff")
    assert page.text_content("#working") == "fig: √((6 - 0)² + (8 - 0)²)"
    assert texts(page, "mark") == ["(6 - 0)²"]
    press(page, "ArrowRight")
    assert page.text_content("#remark") == "The squares so far add up to 36."
    press(page, "u", "t", "o", "ArrowRight")
    assert texts(page, ".distance") == ["10", "1", "?", "?"]
    assert texts(page, ".row.current .name") == ["egg"]

    run_to(page, "pairs.sort()")
    assert rows_from_the_top(page) == NAMES
    press(page, "ArrowRight")
    assert rows_from_the_top(page) == ["egg", "ham", "pea", "fig"]
    run_to(page, "closest.append(position)")
    press(page, "t", "t")
    assert texts(page, ".rank") == ["", "✓1", "", "✓2"]
    assert page.text_content("#working") == "Chosen, 2 of 3: egg, ham"
    assert texts(page, "[aria-current=true]") == ["Choose"]

    run_to(page, "counts[value] = counts.get")
    press(page, "ArrowRight")
    assert texts(page, "#remark, .bar") == ["1 of 3 counted.", "protein1"]
    press(page, "t")
    assert page.text_content("#remark") == "2 of 3 counted."
    run_to(page, "return winner")
    assert texts(page, ".lead") == ["protein2 ◀ leads"]
    press(page, "End")
    assert page.text_content("#remark") == "protein wins with 2 votes."
    assert texts(page, ".bar") == ["protein2 ◀ wins", "vegetable1"]
    assert texts(page, "text.chosen") == ["egg", "pea", "ham"]
    assert len({shape.get_attribute("d") for shape in page.locator(".point path").all()}) == 3

    page.locator(".stage").first.click()
    assert texts(page, ".distance, .rank, .bar") == ["?", ""] * 4


def test_the_average_adds_up(show):
    page = show(step(knn_regression, TRAIN, [9, 1, 8, 3], [0, 0], 3))
    run_to(page, "values.append")
    press(page, "t", "t")
    assert page.text_content("#working") == "1 + 3"
    press(page, "End")
    assert texts(page, "#working, #remark") == ["1 + 3 + 8 = 12", "12 / 3 = 4"]
    assert texts(page, ".bar") == ["row 11", "row 33", "row 28", "average4 ◀ answer"]
    widths = [fill.bounding_box()["width"] for fill in page.locator(".fill").all()]
    assert [width / widths[0] for width in widths] == pytest.approx([1, 3, 8, 4], rel=0.02)
    assert widths[2] == pytest.approx(
        page.locator(".bar > :nth-child(2)").first.bounding_box()["width"]
    )


def test_a_long_sum_follows_the_current_feature(show):
    page = show(step(knn_dist, [1, 2, 3, 4, 5, 6], [0] * 6))
    for _ in range(5):
        run_to(page, "diff = p[i]")
    assert texts(page, "#working, mark") == [
        "p: √(... + (2 - 0)² + (3 - 0)² + (4 - 0)² + (5 - 0)² + ...)",
        "(5 - 0)²",
    ]


def test_a_deleted_variable_goes_and_the_current_line_stays_in_sight(show):
    def forgetful(x):
        del x
        return knn_classification(TRAIN, LABELS, [0, 0], 1)

    page = show(step(forgetful, 1))
    press(page, "ArrowRight")
    assert variables(page) == {}
    run_to(page, "return winner")
    press(page, "Home")
    pane, line = (page.locator(part).bounding_box() for part in ("#source", ".now"))
    assert pane["y"] <= line["y"] <= pane["y"] + pane["height"] - line["height"]


@pytest.mark.parametrize(
    ("train", "distances"),
    [
        ([[-4], [1], [2]], [4, 1, 2]),
        ([[0, 4], [1, 0], [-2, 0]], [4, 1, 2]),
        ([[0, 0, 4], [1, 0, 0], [0, 2, 0]], [4, 1, 2]),
    ],
)
def test_the_picture_is_to_scale_for_any_number_of_features(show, train, distances):
    page = show(step(knn_classification, train, list("abc"), [0] * len(train[0]), 3))
    press(page, "End")
    drawn = []
    for link in page.locator(".link").all():
        x1, y1, x2, y2 = (float(link.get_attribute(end)) for end in ("x1", "y1", "x2", "y2"))
        drawn.append(math.dist([x1, y1], [x2, y2]))
    assert [length / drawn[1] for length in drawn] == pytest.approx(distances)
    reach = page.locator(".reach")
    radius = reach.get_attribute("r") or float(reach.get_attribute("width")) / 2
    assert float(radius) == pytest.approx(max(drawn))


def test_with_many_features_a_row_waits_on_the_rim_until_it_is_measured(show):
    page = show(step(knn_classification, [[1, 0, 0], [0, 0, 9]], ["a", "b"], [0, 0, 0], 1))

    def offsets():
        star, *points = (part.bounding_box() for part in page.locator(".star, .point").all()[::-1])
        return [abs(point["x"] - star["x"]) for point in points]

    assert offsets()[0] == pytest.approx(offsets()[1], abs=5)
    press(page, "End")
    assert offsets()[0] > 5 * offsets()[1]


@pytest.mark.parametrize(
    ("call", "selector", "expected"),
    [
        ((knn_dist, [0, 0], [3, 4]), "#remark", ["The distance is √25 = 5."]),
        ((knn_dist, [0], [0]), ".distance", ["0"]),
        ((k_closest, [2, 1, 2], 2), "#remark", ["row 0 ties with row 2. The earlier row wins."]),
        ((k_closest, [1, 2, 3], 2), "#remark, .rank", ["✓1", "✓2", "", ""]),
        ((knn_mode, list("abba")), "#remark", ["A tie: a, b. The one seen first wins."]),
        ((knn_mode, [*range(9), 8]), ".lead", ["82 ◀ wins"]),
        ((knn_mode, [0]), ".lead", ["01 ◀ wins"]),
        ((knn_avg, [-1, 1]), "#remark", ["0 / 2 = 0"]),
        (
            (k_closest, [1] * 1001, 1),
            "#working",
            ["A picture holds 1,000 rows, and here are 1,001."],
        ),
        ((lambda: knn_mode(["a", "b"]) * int(knn_avg([2])),), "#remark", ["2 / 1 = 2"]),
        ((knn_classification, TRAIN, LABELS, [0, 0], 9), ".distance", ["10", "1", "5", "2"]),
        ((knn_classification, TRAIN, LABELS, [0], 1), ".row", []),
        ((knn_classification, pd.DataFrame(TRAIN, NAMES), LABELS, [0, 0], 1), ".row .name", NAMES),
    ],
)
def test_every_step_of_each_function_can_be_shown(show, call, selector, expected):
    walk = step(*call)
    page = show(walk)
    page.evaluate("for (let i = 0; i < 60; i++) document.getElementById('forward').click()")
    press(page, "End")
    assert texts(page, selector) == expected
    assert "NaN" not in page.inner_html("main")


def test_a_stopped_walk_says_why_at_once(show):
    def endless():
        while True:
            pass

    page = show(step(endless))
    assert "after 10,000 steps" in page.text_content("#status")
    assert page.is_hidden("#picture")


def test_labels_names_and_source_stay_text_in_a_notebook(show):
    text = "</script><!--<i>'&amp;{{page.css}}"

    def classify():
        return knn_classification([[1]], [text], [0], 1)  # </script><i>

    frame = show(step(classify, names=[text])._repr_html_()).frames[1]
    frame.click("#end")
    assert texts(frame, ".row .name, .row .outcome, .bar .name") == [text] * 3
    assert "# </script><i>" in frame.text_content("#source")
    assert frame.locator("i").count() == 0


@pytest.mark.parametrize("width", [360, 800, 1300])
def test_pages_share_a_notebook_and_fit_its_cells(show, width):
    cells = foods()._repr_html_() * 2
    page = show(f"<body style='color: #eee; width: {width}px'>{cells}")
    first, second = page.frames[1:]
    second.click("#forward")
    page.keyboard.press("ArrowRight")
    assert [frame.input_value("#slider") for frame in (first, second)] == ["0", "2"]
    root = "document.documentElement"
    assert second.evaluate(f"{root}.scrollWidth <= innerWidth")
    assert second.evaluate(f"{root}.scrollHeight <= innerHeight")
    assert second.evaluate(f"{root}.style.colorScheme") == "dark"
