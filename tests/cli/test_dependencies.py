import json

from tests.dependencies import DOG_BIT_MAN, conllu

CROSSING = conllu(
    "A a DET 2 det; talk talk NOUN 3 nsubj; starts start VERB 0 root; on on ADP 5 case; it it PRON 2 nmod"
)


def arcs(text):
    return [[line.split("\t")[column] for column in (1, 3, 6, 7)] for line in text.splitlines() if "\t" in line]


def test_conllu_goes_through_a_vector_and_back(dtk, tmp_path):
    text, vectors = DOG_BIT_MAN + CROSSING, tmp_path / "v.npz"
    assert dtk("trees", "-", "--conllu", stdin=text).out == text
    assert "1 crossing arc is lifted" in dtk("encode", "-", "-o", vectors, "-d", 2048, stdin=text).err
    assert arcs(dtk("decode", vectors, "--decoder", "residual", "--conllu").out) == arcs(text)
    refused = dtk("decode", vectors, "--decoder", "cyk+")
    assert (refused.status, "--grammar" in refused.err) == (2, True)


def test_derived_arcs_are_called_so(dtk):
    done = dtk("trees", "-", "--conllu", stdin="(S (NP (DT The) (NN dog)) (VP (VBD bit) (NP (DT the) (NN man))))")
    assert (arcs(done.out), "derived" in done.err) == (arcs(DOG_BIT_MAN), True)


def test_compare_and_gram_take_conllu_with_own_vectors(dtk, tmp_path):
    space = tmp_path / "vectors.txt"
    space.write_text("dog 1 0 0\nman 0 1 0\nbit 0 0 1\nthe 1 1 1\n")
    swap = DOG_BIT_MAN.replace("nsubj", "was").replace("obj", "nsubj").replace("was", "obj")
    done = dtk("compare", DOG_BIT_MAN, swap, "--space", space, "--json", "--explain", "roles")
    found = json.loads(done.out)
    assert found["roles"] < 0.8 and found["explanation"]["shares"]["agent"] < 0
    assert found["changes"][0]["kind"] == "swapped" and "no vector" not in done.err
    matrix = dtk("gram", "-", "--kernel", "roles", "--space", space, stdin=DOG_BIT_MAN + swap).out
    assert abs(float(matrix.split()[1]) - found["roles"]) < 1e-5


def test_evaluate_gives_attachment_scores_beside_exact_match(dtk):
    def run(*flags):
        done = dtk("evaluate", "-", "--json", "--jobs", 1, *flags, stdin=DOG_BIT_MAN + CROSSING)
        return [(each["exact"], each["uas"], each["las"]) for each in json.loads(done.out)["runs"]]

    (good, noisy) = run("-d", 2048, "-d", 16, "--budget", 0.02)
    assert good == (1, 1, 1) and 0 == noisy[0] <= noisy[2] <= noisy[1] < 1
    assert run("-d", 2048, "--decoder", "cyk", "--add-test-rules") == [(1, 1, 1)]
