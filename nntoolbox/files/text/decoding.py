"""Turning a text file's bytes into text."""

# The older encodings in which MATLAB and Excel save text. A few words often fit several of them
# equally well, so those that our users have most often get a head start in the score.
_HEAD_STARTS = {"gb2312": 0.055, "cp1252": 0.002, "cp1251": 0.001, "gb18030": 0.0005}
_ENCODINGS = [*_HEAD_STARTS, "utf_16", "utf_16_le", "utf_32", "cp932", "cp949", "cp950"]
_ENCODINGS += ["cp874", "cp1250", "cp1253", "cp1254", "cp1255", "cp1256"]


def decode(data: bytes, encoding: str | None = None, name: str = "the text") -> str:
    r"""The text of a file, without a byte-order mark and with ``\n`` for every line end.

    Examples
    --------
    >>> decode("% 读取数据\r\nx = 1;".encode("gbk"))
    '% 读取数据\nx = 1;'
    """
    chosen = encoding or _encoding_of(data)
    if not encoding and chosen == "utf-8" and b"\0" in data:
        raise ValueError(f"{name} is not a text file.")
    try:
        text = data.decode(chosen).removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try utf-8, gbk or cp1252.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{name}, line {line}: this is not {chosen} text. "
            "Name the file's encoding, or save it as UTF-8."
        ) from None
    if "\r" in text:
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return text


def _encoding_of(data: bytes) -> str:
    """UTF-8 for bytes that are UTF-8, and else the best of charset-normalizer's readings."""
    if b"\0" not in data and data.decode(errors="ignore").encode() == data:
        return "utf-8"
    from charset_normalizer import CharsetMatch, from_bytes

    def score(match: CharsetMatch) -> float:
        head_start = max(_HEAD_STARTS.get(name, 0) for name in match.could_be_from_charset)
        return head_start + match.coherence / 100 - match.chaos

    matches = from_bytes(data, steps=20, cp_isolation=_ENCODINGS)
    return max(matches, key=score).encoding if matches else "utf-8"
