"""What `dtk trees --conllu` writes is what it read, for the conllu package as for us."""

from itertools import permutations

import conllu
import pytest

from dtk_core import conllu_text, read_trees

PLAIN = "1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No\n\n"
FILES = {
    "d.conllu": PLAIN,
    "p.cupt": "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
    + "1\tGive\tgive\tVERB\t_\t_\t0\troot\t_\t_\t1:VPC\n2\tup\tup\tADP\t_\t_\t1\tcompound\t_\t_\t1\n\n" * 2,
    "few.conllup": "# global.columns = ID FORM HEAD DEPREL UPOS\n1\tRain\t0\troot\tNOUN\n\n",
}


def cells(text):
    rows = (row for sentence in conllu.parse(text) for row in sentence)
    return [{name: value for name, value in row.items() if value not in (None, "_")} for row in rows]


@pytest.mark.parametrize("names", [*permutations(FILES, 2), ("p.cupt", "p.cupt")], ids="+".join)
def test_files_with_other_columns_make_one_file(dtk, tmp_path, names):
    for name in names:
        (tmp_path / name).write_text(FILES[name])
    written = dtk("trees", *(tmp_path / name for name in names), "--conllu").out
    assert cells(written) == [row for name in names for row in cells(FILES[name])]
    assert written.count("global.columns") == ("p.cupt" in names)
    assert dtk("trees", "-", "--conllu", stdin=written).out == written


@pytest.mark.parametrize("text", [*FILES.values(), *(PLAIN.replace("Dogs", form) for form in ('"a,b"', '"a""b"'))])
def test_a_file_comes_back_as_it_was(dtk, text):
    assert dtk("trees", "-", "--conllu", stdin=text).out == text


def test_a_later_sentence_names_its_columns_when_it_is_written_alone():
    second = read_trees(FILES["p.cupt"])[1]
    assert read_trees(conllu_text(second)) == [second]


@pytest.mark.parametrize("comment", ['"# text = a,b bark"', "# sent_id = 1" + "\t" * 9])
def test_a_spreadsheets_quotes_are_still_taken_off(comment):
    (tree,) = read_trees(f"{comment}\n" + PLAIN.replace("Dogs", '"a,b"'))
    assert tree.words == ("a,b", "bark")
