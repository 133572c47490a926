"""Makes the built-in vocabulary from the GUM corpus and SCOWL, as Debian's package scowl installs it.

python tools/build_vocabulary.py $DTK_DATA/gum/train.ptb /usr/share/dict/scowl /usr/share/doc/scowl/copyright
"""

import argparse
import re
from collections import Counter, defaultdict
from pathlib import Path

from dtk_core.base.saving import write_text
from dtk_core.base.text import read_text
from dtk_core.trees.reading import read_trees

DATA = Path(__file__).resolve().parents[1] / "dtk_core" / "data"
CREDIT = """\
# English word forms, the commonest first, some with their tags' counts. Made by tools/build_vocabulary.py.
# Counted from GUM, the Georgetown University Multilayer corpus (Amir Zeldes and the annotators named in its licence):
# https://github.com/amir-zeldes/gum, annotations under CC BY 4.0, https://creativecommons.org/licenses/by/4.0/
# The other words are from SCOWL, copyright Kevin Atkinson and others: see english-words-licence.txt.
# Changes: possessives and addresses were dropped, and capitalised forms, numbers and signs added.
"""
SIGNS = ["``", "''", "`", "'", "--", "#", "-LCB-", "-RCB-", "-LSB-", "-RSB-", "n't", "ca", "wo", "Mr.", "Mrs.", "Ms."]
_ADDRESS = re.compile(r"\w[@/]\w|^#\w|www\.")


def scowl_words(folder: Path, kinds: str, levels: str) -> list[str]:
    files = [
        path
        for level in levels.split()
        for kind in kinds.split()
        for spelling in ("english", "american", "british")
        if (path := folder / f"{spelling}-{kind}.{level}").exists()
    ]
    return [word for path in files for word in read_text(path).text.split() if "'" not in word]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("treebank", "scowl", "copyright"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for tree in read_trees(read_text(arguments.treebank).text):
        for node in tree.nodes():
            if node.is_preterminal and not _ADDRESS.search(word := node.words[0]):
                tags[word][node.label] += 1
    counted = sorted(tags, key=lambda word: (-tags[word].total(), word))
    common = scowl_words(arguments.scowl, "words upper", "10 20")
    words = [
        *(word for word in counted if tags[word].total() > 1),
        *SIGNS,
        *map(str, range(101)),
        *common,
        *counted,
        *(word[0].upper() + word[1:] for word in common),
        *scowl_words(arguments.scowl, "upper proper-names", "35 40"),
        *scowl_words(arguments.scowl, "words", "35"),
        *scowl_words(arguments.scowl, "upper", "50"),
        *map(str, range(2101)),
    ]
    lines = [
        f"{word}\t{' '.join(f'{tag} {count}' for tag, count in tags[word].most_common())}".rstrip()
        for word in dict.fromkeys(words)
    ]
    write_text(DATA / "english-words.txt", CREDIT + "\n".join(lines) + "\n")
    notice = read_text(arguments.copyright).text
    write_text(DATA / "english-words-licence.txt", notice[notice.index("The collective work is") :])
    print(f"{len(lines):,} words")


if __name__ == "__main__":
    main()
