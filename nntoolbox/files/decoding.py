"""Turning a text file's bytes into text."""


def decode(data: bytes, encoding: str | None = None, name: str = "the text") -> str:
    r"""The text of a file, without a byte-order mark and with ``\n`` for every line end.

    Examples
    --------
    >>> decode("% 读取数据\r\nx = 1;".encode("gbk"))
    '% 读取数据\nx = 1;'
    """
    if encoding is None:
        import chardet

        # Pages of code or digits would outvote the few words that tell encodings apart.
        lines = [] if data.isascii() and b"\0" not in data else data.splitlines()
        telling = [line for line in lines if not line.isascii()] or lines
        encoding = chardet.detect(
            b"\n".join(telling),
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            prefer_superset=True,
        )["encoding"]
        if encoding is None:
            raise ValueError(f"{name} is not a text file.")
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try utf-8, gbk or cp1252.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{name}, line {line}: this is not {encoding} text. "
            "Name the file's encoding, or save it as UTF-8."
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
