"""Reduce an English word to its stem, by M. F. Porter's algorithm of 1980."""

import re

_DERIVED = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "bli": "ble", "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize",
    "ation": "ate", "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful",
    "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble", "logi": "log",
}  # fmt: skip
_SHORTENED = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}  # fmt: skip
_DROPPED = "al|ance|ence|er|ic|able|ible|ant|ement|ment|ent|(?<=[st])ion|ou|ism|ate|iti|ous|ive|ize"


def porterStemmer(word: str) -> str:
    """The stem of a word in lower case: "connect" for "connected" and for "connections"."""
    if len(word) < 3:
        return word
    word = _without_tense(re.sub(r"(ss|i)es$|([^s])s$", r"\1\2", word))
    if word.endswith("y") and "v" in _form(word[:-1]):
        word = word[:-1] + "i"
    for endings in (_DERIVED, _SHORTENED):
        stem, ending = _split(word, "|".join(endings))
        if ending and _measure(stem) > 0:
            word = stem + endings[ending]
    stem, _ = _split(word, _DROPPED)
    if _measure(stem) > 1:
        word = stem
    stem, _ = _split(word, "e")
    if _measure(stem) > 0 and not _is_short(stem):
        word = stem
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


class PorterStemmer:
    """The same as an object, which is how the course's Python ports call it."""

    def stem(self, word: str) -> str:
        return porterStemmer(word)


def _without_tense(word: str) -> str:
    stem, ending = _split(word, "eed|ed|ing")
    if ending == "eed":
        return word[:-1] if _measure(stem) > 0 else word
    if not ending or "v" not in _form(stem):
        return word
    if stem.endswith(("at", "bl", "iz")) or _is_short(stem):
        return stem + "e"
    return re.sub(r"([^aeiouylsz])\1$", r"\1", stem)


def _split(word: str, endings: str) -> tuple[str, str]:
    """What precedes the longest of these endings, and that ending."""
    match = re.search(f"({endings})$", word)
    return (word[: match.start()], match[0]) if match else (word, "")


def _form(stem: str) -> str:
    """A v for each vowel and a c for each consonant. A y is a vowel after a consonant."""
    form = ""
    for letter in stem:
        form += "v" if letter in "aeiou" or (letter == "y" and form.endswith("c")) else "c"
    return form


def _measure(stem: str) -> int:
    return _form(stem).count("vc")


def _is_short(stem: str) -> bool:
    return _measure(stem) == 1 and _form(stem).endswith("cvc") and stem[-1] not in "wxy"
