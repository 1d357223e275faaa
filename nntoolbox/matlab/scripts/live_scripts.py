"""Reading MATLAB's live scripts: ``.mlx`` files, which are ZIP archives of XML."""

import zipfile
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nntoolbox.files.limits import LimitError
from nntoolbox.translate.problems import MAX_CHARACTERS

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_DOCUMENT, _PROPERTIES = "matlab/document.xml", "metadata/mwcoreProperties.xml"
MAX_XML_BYTES = 4 * MAX_CHARACTERS  # the pictures and the saved outputs are in other parts
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, SyntaxError)


class LiveScript(NamedTuple):
    text: str  # the code, with the other paragraphs as comments
    matlab: str  # the release that saved it, such as "R2021a", or "" if the file does not say


def is_live_script(path: Path) -> bool:
    return path.suffix.lower() == ".mlx"


def read_live_script(path: Path) -> LiveScript:
    """A live script as the text of an ordinary one."""
    try:
        with zipfile.ZipFile(path) as archive:
            document = _xml_part(archive, _DOCUMENT, path)
            matlab = None
            if _PROPERTIES in archive.namelist():
                matlab = _xml_part(archive, _PROPERTIES, path).findtext(".//{*}matlabRelease")
    except LimitError:
        raise
    except (*_DAMAGE, LookupError, ValueError, OSError) as error:
        raise ValueError(
            f"{path} is damaged, or is not a live script ({error}). If it holds plain text, give "
            "it a name that ends in .m."
        ) from None
    paragraphs = map(_as_script_text, document.findall(".//{*}p"))
    return LiveScript("\n".join(paragraphs) + "\n", (matlab or "").strip())


def _xml_part(archive: zipfile.ZipFile, name: str, path: Path) -> "Element":
    from xml.etree import ElementTree

    with archive.open(name) as part:
        data = part.read(MAX_XML_BYTES + 1)  # the size that an archive declares may be false
    if len(data) > MAX_XML_BYTES:
        raise LimitError(f"{path} unpacks to more than {MAX_XML_BYTES:,} bytes of text, the limit.")
    return ElementTree.fromstring(data)


def _as_script_text(paragraph: "Element") -> str:
    style = paragraph.find(".//{*}pStyle")
    style_names = [] if style is None else list(style.attrib.values())
    # A fallback says the same again for older MATLABs.
    for fallback in paragraph.findall(".//{*}Fallback"):
        fallback.clear()
    text = "".join(part.text or "" for part in paragraph.findall(".//{*}t"))
    if "code" in style_names:
        return text
    return "\n".join(f"% {line}".rstrip() for line in text.splitlines())
