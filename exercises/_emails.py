"""A made-up vocabulary, and e-mails that every starter's cleaning and stemmer read alike."""

from itertools import islice, product

from numpy.random import Generator

from reference.svm import VOCABULARY_SIZE

_FIRST, _LAST = "abbot", "zoom"
_PLAIN = ["bank", "cash", "claim", "click", "deal", "free", "gift", "offer", "price", "win"]
_STAND_INS = ["number", "dollar", "httpaddr", "emailaddr"]
_INFLECTED = ["banks", "claimed", "clicking", "deals", "gifts", "offered", "prices", "winning"]
# Each holds a known word, or is part of one.
_UNKNOWN = ["ban", "lick", "cashew"]

_WORDS = [_FIRST, *_PLAIN, *_STAND_INS, _LAST]
_FILLER = map("".join, product(*["bdfglmnprt", "aiou"] * 2, "kp"))
VOCABULARY = sorted([*_WORDS, *islice(_FILLER, VOCABULARY_SIZE - len(_WORDS))])
VOCABULARY_FILE = "".join(f"{number}\t{word}\n" for number, word in enumerate(VOCABULARY, 1))

EXAMPLE = "Zoom: deals, deals for Abbot!"


def email(rng: Generator, case: int) -> tuple[str]:
    """Two e-mails, since each call reads the vocabulary and most search all of it for each word."""
    if case == 0:
        words = [_FIRST, _LAST, *_UNKNOWN, rng.choice(VOCABULARY[1:-1])]
        return (" ".join(rng.permutation(words)) + " .",)
    # Early words, which a search that stops at its match finds soon, make it as long as the
    # course's sample.
    words = [*_every_step(rng), *rng.choice(VOCABULARY[1:30], 43)]
    return (" ".join(rng.permutation(words)),)


def _every_step(rng: Generator) -> list[str]:
    """Pieces that each need one step of the cleaning."""
    first, second, third, fourth = rng.choice(_PLAIN, 4, replace=False)
    return [
        f"<{first} id={second}>{third}</{first}>",
        f"{fourth.upper()},{second} \n{fourth}!",  # one starter does not split at a line break
        str(rng.integers(10, 1000)),
        "$$",
        f"http://{first}.example/{second}",
        f"https://example.com/{third}",
        f"{first}@{second}.example",
        rng.choice(_INFLECTED),
    ]
