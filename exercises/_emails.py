"""A made-up vocabulary, and e-mails that every starter's cleaning and stemmer read alike."""

from itertools import islice, product

from numpy.random import Generator

from reference.svm import VOCABULARY_SIZE

_FIRST, _LAST = "abbot", "zoom"
_PLAIN = ["bank", "cash", "claim", "click", "deal", "free", "gift", "offer", "price", "win"]
_STAND_INS = {
    "number": "250",
    "dollar": "$",
    "httpaddr": "https://example.com/sale",
    "emailaddr": "ann@example.com",
}
_INFLECTED = ["banks", "claimed", "clicking", "deals", "gifts", "offered", "prices", "winning"]
# Each holds a known word, or is part of one.
_UNKNOWN = ["ban", "lick", "off", "zoo", "cashew", "window"]

_WORDS = [_FIRST, *_PLAIN, *_STAND_INS, _LAST]
_FILLER = map("".join, product(*["bdfglmnprt", "aiou"] * 2, "kp"))
VOCABULARY = sorted([*_WORDS, *islice(_FILLER, VOCABULARY_SIZE - len(_WORDS))])
VOCABULARY_FILE = "".join(f"{number}\t{word}\n" for number, word in enumerate(VOCABULARY, 1))

EXAMPLE = "Zoom: deals, deals for Abbot!"


def email(rng: Generator, case: int) -> tuple[str]:
    """Few words, since most students search the whole vocabulary in a loop for each."""
    plain = str(rng.choice(_PLAIN))
    special = [
        *_STAND_INS.values(),
        _FIRST,
        _LAST,
        f"<b> {plain} </b>",
        f"{plain.upper()}, {plain}",
    ]
    words = [special[case % len(special)], rng.choice(_INFLECTED), rng.choice(VOCABULARY[1:-1])]
    words += [_UNKNOWN[case % len(_UNKNOWN)]]
    return (" ".join(rng.permutation(words)) + " .",)
