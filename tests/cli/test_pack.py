import json

COURSE = 'title = "T"\npage = "parse"\n[[steps]]\nset.sentence = "{}"\nset.grammar = "S -> S S | \'a\'"\n'


def test_packing_again_replaces_the_site_and_nothing_else(dtk, tmp_path):
    course, site = tmp_path / "course.toml", tmp_path / "site"
    course.write_text(COURSE.format("a a"))
    assert dtk("pack", course, "-o", site).status == 0
    before = set((site / "data").iterdir())
    (site / "CNAME").write_text("mine")
    (site / "data" / "marks.csv").write_text("mine")
    listed = json.loads((site / "dtk-site.json").read_text())
    listed["files"] += ["CNAME", "../course.toml"]
    (site / "dtk-site.json").write_text(json.dumps(listed))

    course.write_text(COURSE.format("a a a"))
    assert dtk("pack", course, "-o", site).status == 0
    files = {str(path.relative_to(site)) for path in site.rglob("*") if path.is_file()}
    assert files - set(json.loads((site / "dtk-site.json").read_text())["files"]) == {
        "CNAME",
        "data/marks.csv",
        "dtk-site.json",
    }
    assert before - set((site / "data").iterdir())
    assert course.exists()


def test_another_site_is_not_overwritten(dtk, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    outcome = dtk("pack", "--example", "-o", tmp_path)
    assert (outcome.status, (tmp_path / "index.html").read_text()) == (2, "mine")
    assert "is not from dtk pack" in outcome.err


def test_a_fault_found_while_packing_has_its_line_and_leaves_no_site(dtk, tmp_path):
    (tmp_path / "course.toml").write_text(COURSE.format("a " * 61))
    outcome = dtk("pack", tmp_path / "course.toml", "-o", tmp_path / "site")
    assert outcome.status == 2
    assert "course.toml, line 3: too many words" in outcome.err
    assert not (tmp_path / "site").exists()
