"""When two spellings are the same name, the same ID or the same file."""

import re
import unicodedata

from labkit.exercises import normalise_id

_COPY_MARK = re.compile(
    r"(?: ?\((?P<download>\d{1,3})\)|[ _-]v(?P<version>\d{1,3})"
    r"|[ _-](?P<mended>corrected|fixed|revised)|(?: - |[ _-])(?:copy ?\d*|final))$|^copy of ",
    re.IGNORECASE,
)


def keep_word_characters(text: str, filler: str, also: str = "") -> str:
    """Python's \\w leaves out combining marks, which are the vowels of Hindi and Thai."""
    return "".join(c if unicodedata.category(c)[0] in "LMN" or c in also else filler for c in text)


def words(text: str) -> list[str]:
    return keep_word_characters(unicodedata.normalize("NFKC", text).casefold(), " ").split()


def letters(text: str) -> str:
    return "".join(words(text))


def without_accents(text: str) -> str:
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in parts if not unicodedata.combining(letter))


def name_keys(name: str) -> set[str]:
    """The name's letters, starting at each of its words, since the surname may come first."""
    parts = words(name)[:12]
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def whole_number(text: str) -> str:
    """The digits of "4821" or "Participant 4821", or of "4,821.00" after a spreadsheet."""
    return re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", text.strip()))


def id_key(text: str) -> str:
    """An ID without its case, spaces, leading zeros, email domain or Brightspace's "#"."""
    key = normalise_id(text).lstrip("#'").partition("@")[0]
    if re.fullmatch(r"\d+([.,'’]\d{3})*([.,]00?)?", key):
        key = whole_number(key)
    return key.lstrip("0") or key[:1]


def id_shape(text: str) -> str:
    """The pattern of letters and digits: "ab1234" and "c56" are both "a9"."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d_]+", "a", id_key(text)))


def within_one_slip(identifier: str) -> set[str]:
    """Two IDs share one of these if a character was changed, added, dropped or swapped."""
    key = id_key(identifier)[:100]
    return {key[:cut] + key[cut + 1 :] for cut in range(len(key) + 1)}


def without_copy_mark(stem: str) -> tuple[str, int]:
    """Give ("hw", 2) for "hw (2)". The number is 0 unless the mark says that the copy is later."""
    mark = _COPY_MARK.search(stem)
    if mark is None:
        return stem, 0
    number = int(mark["download"] or mark["version"] or bool(mark["mended"]))
    return stem[: mark.start()] + stem[mark.end() :] or stem, number
