"""Tables 1 to 5 of Ferrone, Zanzotto and Carreras, "What is inside Distributed Representations?", as printed."""

from dataclasses import dataclass

CONDITIONS = (
    "measured on the full Penn Treebank: 2,389 sentences of section 23, with a grammar from sections 00 to 22, "
    "a decay (λ) of 0.6 and 2 trees per cell"
)
DIMENSIONS = (1024, 2048, 4096, 8192, 16384)
FILTERS = (1.5, 2.0, 2.5)

# Table, decoder and measure; then a row for each d, with the lexicalised columns before the unlexicalised ones.
# Table 1 has only p = 2.
_TABLES = {
    (1, "cyk", "exact"): ".235 .242 / .6046 .506 / .8139 .832 / .9186 .924 / .9254 .958",
    (1, "cyk", "precision"): ".78 .78 / .912 .91 / .967 .976 / .994 .991 / .995 .996",
    (1, "cyk", "recall"): ".477 .49 / .78 .78 / .929 .946 / .967 .988 / .976 .991",
    (2, "cyk-debinarized", "exact"): """
        .210 .244 .194   .210 .250 .224 /
        .378 .456 .418   .414 .464 .434 /
        .612 .656 .602   .652 .666 .640 /
        .694 .702 .698   .700 .704 .704 /
        .724 .724 .722   .726 .726 .720""",
    (3, "cyk+", "exact"): """
        .138 .150 .130   .150 .180 .154 /
        .306 .322 .282   .308 .338 .326 /
        .442 .474 .444   .496 .524 .474 /
        .544 .548 .538   .602 .624 .596 /
        .630 .634 .630   .674 .680 .676""",
    (4, "cyk-debinarized", "precision"): """
        .894 .774 .713   .905 .788 .725 /
        .928 .872 .825   .946 .896 .841 /
        .960 .942 .917   .961 .948 .930 /
        .962 .961 .957   .963 .960 .957 /
        .964 .963 .963   .964 .964 .963""",
    (4, "cyk-debinarized", "recall"): """
        .305 .469 .508   .302 .464 .510 /
        .539 .743 .766   .570 .742 .779 /
        .811 .904 .903   .845 .914 .918 /
        .935 .949 .946   .934 .952 .951 /
        .958 .956 .955   .956 .958 .954""",
    (5, "cyk+", "precision"): """
        .958 .818 .714   .940 .800 .710 /
        .965 .893 .807   .960 .900 .820 /
        .981 .960 .918   .980 .960 .930 /
        .987 .980 .970   .990 .990 .980 /
        .989 .988 .988   .991 .990 .989""",
    (5, "cyk+", "recall"): """
        .181 .360 .434   .200 .390 .490 /
        .427 .588 .692   .430 .630 .710 /
        .601 .709 .727   .670 .770 .780 /
        .710 .733 .754   .770 .810 .820 /
        .801 .804 .819   .840 .863 .870""",
}


@dataclass(frozen=True)
class Point:
    """One figure of a sweep, from 0 to 1. The paper's have no interval."""

    decoder: str
    lexicalized: bool
    d: int
    p: float
    value: float
    interval: tuple[float, float] | None = None


def table_number(decoder: str, measure: str) -> int | None:
    return next((number for number, *about in _TABLES if about == [decoder, measure]), None)


def paper_points(measure: str) -> list[Point]:
    """`measure` is exact, precision or recall; the paper gives no F1."""
    points = []
    for (number, decoder, table_measure), text in _TABLES.items():
        columns = [(words, p) for words in (True, False) for p in ((2.0,) if number == 1 else FILTERS)]
        if table_measure == measure:
            for d, row in zip(DIMENSIONS, text.split("/"), strict=True):
                cells = zip(columns, map(float, row.split()), strict=True)
                points += [Point(decoder, words, d, p, value) for (words, p), value in cells]
    return points
