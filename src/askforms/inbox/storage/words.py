"""Text as the words that the history is searched by. A change needs a new format of database."""

import re
import unicodedata

# Thai, Lao, Burmese, Khmer, kana, ideographs and Hangul. Each character counts as a word, and a
# search looks for them in a row, which finds a word of any length with no dictionary.
_UNSPACED = (
    r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"
    r"\uac00-\ud7af\U00020000-\U0003ffff"
)
_PUNCTUATION = r"\0-\xbf\u2000-\u206f\u3000-\u303f\ud800-\udfff\ufe00-\ufe0f"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+|[^\s{_PUNCTUATION}]")
_ACCENTS = re.compile(r"[\u0300-\u036f]")


def words_of(text: str) -> str:
    """With spaces between them, and without case, width, accents or punctuation."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", bare)))


def query_for(text: str) -> str:
    """An FTS5 query for all that was typed, each term as the start of a word. It may be empty."""
    terms = dict.fromkeys(filter(None, map(words_of, text.split())))
    return " ".join(f'"{term}"*' for term in terms)
