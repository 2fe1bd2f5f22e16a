"""Exported slides and the site work from files, with no network."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from labkit.cli import main
from labkit.course.build import lesson_paths
from labkit.paths import NOTEBOOKS

# The least that docs/presenting.md promises at 1280 by 720: prose, other text, and figure scale.
SMALLEST = [24, 17, 0.9]
MEASURE = Path(__file__).with_name("measure_slides.js").read_text(encoding="utf-8")
LESSON = "01_simple_regression"


def open_deck(page, source, folder):
    assert main(["slides", str(source), "--out", str(folder)]) == 0
    page.goto((folder / f"{Path(source).stem}.html").as_uri())
    page.wait_for_selector(".reveal.ready")


def go_to(page, words):
    find = "words => Reveal.getSlides().findIndex(slide => slide.textContent.includes(words))"
    page.evaluate("index => Reveal.slide(index)", page.evaluate(find, words))
    return page.locator("section.present")


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def slide_to_the_other_end(explorer):
    """The picture and the numbers must both follow."""
    slider, picture = explorer.get_by_role("slider"), explorer.locator("img")
    seen = set()
    for keys in (["Home"], ["End", "ArrowLeft"]):  # An angle's two ends look the same.
        for key in keys:
            slider.press(key)
        expect(picture).to_have_js_property("naturalWidth", 900)
        seen |= {picture.get_attribute("src"), explorer.locator("output").text_content()}
        assert explorer.locator(".chosen").get_attribute("data-picture") in seen
    assert len(seen) == 4


@pytest.mark.parametrize("source", lesson_paths(), ids=lambda path: path.stem)
def test_every_slide_fits_and_can_be_read_and_every_explorer_slides(source, page, tmp_path):
    open_deck(page, source, tmp_path)
    assert page.evaluate("Reveal.getTotalSlides()") > 5
    assert page.evaluate(MEASURE, SMALLEST) == []
    places = page.evaluate(
        "Reveal.getSlides().flatMap((slide, place) => slide.querySelector('.frames') ? place : [])"
    )
    notebook = (NOTEBOOKS / f"{source.stem}.ipynb").read_text(encoding="utf-8")
    assert len(places) == notebook.count('"readout": [')
    for place in places:
        page.evaluate("place => Reveal.slide(place, 0, Infinity)", place)
        slide_to_the_other_end(page.locator("section.present .frames"))
        page.keyboard.press("PageDown")
        assert page.evaluate("Reveal.getIndices().h") == place + 1


def test_a_deck_prints_one_whole_slide_to_a_page_with_or_without_answers(page, tmp_path):
    open_deck(page, LESSON, tmp_path)
    slides = page.evaluate("Reveal.getTotalSlides()")
    assert pages_in(page.pdf(prefer_css_page_size=True)) == slides
    page.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')) }")
    for button, has_answers in (("Print", True), ("Print without answers", False)):
        page.emulate_media(media="screen")
        page.get_by_role("button", name=button, exact=True).click()
        page.emulate_media(media="print")
        printed = page.locator(".printed").inner_text()
        assert "Which single forecast has the lowest MSE" in printed
        assert ("Answer:" in printed) == has_answers
        assert "Mistake:" not in printed
        cut_off = "all => all.filter(overflows).map(body => body.innerText)"
        assert page.locator(".printed .body").evaluate_all(cut_off) == []
    page.emulate_media(media="null")
    page.goto(f"{page.url.partition('#')[0]}?print-pdf")
    page.wait_for_selector(".pdf-page", state="attached")
    assert pages_in(page.pdf(prefer_css_page_size=True)) == slides


def test_a_result_waits_for_the_next_step_and_its_code_is_a_click_away(page, tmp_path):
    open_deck(page, LESSON, tmp_path)
    slide = go_to(page, "Below, some of the squared residuals")
    expect(page.locator("section.present figure")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(slide.locator("figure")).to_be_visible()
    expect(slide.locator(".code pre")).to_be_hidden()
    slide.locator("summary").click()
    expect(slide.locator(".code pre")).to_contain_text("labkit.explore.fit_line()")
    expect(slide.locator(".code pre")).to_be_visible()
    page.keyboard.press("c")
    expect(slide.locator(".code pre")).to_be_hidden()


def test_a_full_slide_is_split_and_one_that_cannot_be_is_caught(page, tmp_path):
    paragraphs = "".join(f"#\n# Paragraph {number}.\n" for number in range(30))
    items = "".join(f"# - Item {number}\n" for number in range(30))
    slide = '# %% [markdown] tags=["slide"]\n'
    text = f"{slide}# # Full\n\n{slide}# ## Many\n{paragraphs}\n{slide}{items}"
    (tmp_path / "full.py").write_text(text, encoding="utf-8")
    open_deck(page, tmp_path / "full.py", tmp_path)
    [fault] = page.evaluate(MEASURE, SMALLEST)
    assert "overflows: Item 0" in fault
    assert page.locator(".body p").all_text_contents() == [f"Paragraph {n}." for n in range(30)]
    expect(go_to(page, "Paragraph 29").locator("h2")).to_have_text("Many")


def test_an_answer_waits_for_the_next_step(page, tmp_path):
    open_deck(page, LESSON, tmp_path)
    slide = go_to(page, "Which single forecast has the lowest MSE")
    expect(slide.locator(".body").get_by_text("it balances the misses")).to_be_visible()
    expect(slide.locator(".answer")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(slide.locator(".answer")).to_be_visible()
    expect(slide.locator(".answer")).to_contain_text("Answer: (c).")


def test_maths_is_drawn(page, tmp_path):
    open_deck(page, LESSON, tmp_path)
    fraction = go_to(page, "Averaging residuals is no use").locator("mfrac > *")
    top, bottom = (part.bounding_box() for part in fraction.all())
    assert top["y"] + top["height"] <= bottom["y"]


def test_the_speaker_view_shows_the_notes_and_follows(page, tmp_path):
    open_deck(page, LESSON, tmp_path)
    go_to(page, "Suppose you knew nothing")
    expect(page.get_by_text("Which one number should we use")).to_be_hidden()
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    notes = opening.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Which one number should we use")
    go_to(page, "Averaging residuals is no use")
    expect(notes).to_contain_text("Squaring also makes a choice")


def test_a_reader_finds_their_way_round_the_site(page, tmp_path):
    assert main(["site", LESSON, "--out", str(tmp_path)]) == 0
    page.goto((tmp_path / "index.html").as_uri())
    page.locator("article").get_by_role("link", name="01 Simple regression").click()
    expect(page.get_by_alt_text("Histogram of quarterly revenue")).to_be_visible()
    expect(page.locator("mfrac").first).to_be_visible()
    answer = page.locator("details.answer").first
    expect(answer.locator("pre")).to_be_hidden()
    answer.locator("summary").click()
    assert answer.locator("pre").inner_text().strip() == "mean_residuals = revenue - revenue.mean()"

    page.set_viewport_size({"width": 360, "height": 720})
    explorer = page.locator(".frames").first
    slide_to_the_other_end(explorer)
    expect(explorer.locator(".chosen")).to_have_css("font-size", "16px")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_placeholder("Search").fill("cholesterol")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="heart", exact=True).click()
    expect(page.locator("article")).to_contain_text("Cleveland Clinic")
