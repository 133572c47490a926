"""From the course in the docs to its marks: three students on phones, on a live site."""

import csv

import pytest

pytest.importorskip("playwright")
from playwright.sync_api import expect

from dtk_core.cli.main import main
from dtk_core.teaching.courses.reading import load_course
from dtk_core.teaching.site.building import site_files
from dtk_core.teaching.site.folder import write_site
from tests.browser.live_tools import LiveVisitor, static_host
from tests.manual import MANUAL, course_files
from tests.questions.students import cells_of

COURSE = course_files(MANUAL / "class.md")["homework.toml"]


def _go(student, link):
    student.page.get_by_role("link", name=link, exact=True).click()
    student.until(f"document.title.includes('{'2' if link == 'Next' else '1'} of 2')")
    student.idle()


def _press(student, name):
    student.page.get_by_role("button", name=name, exact=True).click()
    student.idle()


def test_three_students_get_the_marks_that_they_earned(browser, tmp_path):
    (course := tmp_path / "course.toml").write_text(COURSE, "utf-8")
    write_site(site_files(load_course(course), is_live=True), tmp_path / "site")
    grammar, earned = load_course(course).lessons[0].questions[0].cfg, {}
    student = LiveVisitor(browser, viewport={"width": 390, "height": 720})
    with static_host(tmp_path / "site") as host:
        page = student.open(host.origin)
        for name, skipped, option in (("A1", 0, "As n³"), ("B2", 0, "As n³"), ("C3", 2, "As n²")):
            student.type("student", name.lower())
            cells = cells_of(grammar, tuple(page.locator("h5").inner_text().strip("“”").split()))
            filled = [(number, labels) for number, labels in enumerate(cells) if labels]
            for number, labels in filled[skipped:]:
                page.locator(f'[data-index="{number}"]').click()
                student.idle()
                for label in labels:
                    _press(student, label)
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            _go(student, "Next")
            expect(page.locator(".step math")).to_be_visible()
            _press(student, option)
            if skipped:
                page.reload()
                student.idle()
            with page.expect_download() as saved:
                page.get_by_role("button", name="Save hand-in").click()
            saved.value.save_as(tmp_path / "in" / saved.value.suggested_filename)
            earned[name] = round(4 * (1 - skipped / len(filled)), 2) + (option == "As n³")
            _go(student, "Back")
    student.context.close()
    assert not student.faults
    with pytest.raises(SystemExit):
        main(["mark", str(course), str(tmp_path / "in"), "-o", str(tmp_path / "marks.csv")])
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert {row["student"]: float(row["total"]) for row in rows} == pytest.approx(earned)
