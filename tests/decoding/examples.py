"""Model-labelled trees for the decoders' tests."""

from dtk_core import read_tree

TELESCOPE = read_tree(
    "(S (NP (PRP I)) (VP (VBD saw) (NP (DT the) (NN man)) (PP (IN with) (NP (DT the) (NN telescope)))) (. .))"
)
LONG = read_tree(
    "(S (SBAR (IN When) (S (NP (DT the) (JJ old) (NN ferry)) (VP (VBD reached) (NP (NP (DT the) (NN mouth))"
    " (PP (IN of) (NP (DT the) (NN river))))))) (, ,) (NP (NP (DT the) (NN crew)) (CC and) (NP (DT the) (NNS cooks)))"
    " (VP (VBD began) (S (VP (TO to) (VP (VB carry) (NP (NP (NNS crates)) (PP (IN of) (NP (NN fruit))))"
    " (PP (IN onto) (NP (DT the) (JJ wet) (NN deck))))))) (. .))"
)
