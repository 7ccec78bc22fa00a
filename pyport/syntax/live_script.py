"""The code of a live script. A .mlx is a zip that holds a word processor's document."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from ..errors import InputError
from ..files import read_bytes

CODE_SUFFIXES = (".m", ".mlx", ".tst")
MOST_BYTES = 32 * 2**20  # of text and code; the figures and outputs are other members
_DOCUMENT = "matlab/document.xml"
_ADVICE = "Save it again in MATLAB, or save it as a .m"
_DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, ValueError)
_UNKNOWN_FORMAT = (RuntimeError, LookupError)  # a password, a compression or an encoding


def text_of(file: Path) -> bytes:
    """Of any file of code."""
    return code_of_live_script(file) if file.suffix == ".mlx" else read_bytes(file)


def code_of_live_script(file: Path) -> bytes:
    """Its lines are numbered as in the Live Editor, which counts only those of code."""
    document = _document_in(file)
    if document.find("{*}body") is None:
        raise InputError(f"{file} is not a live script: its document has no body. {_ADVICE}")
    paragraphs = filter(_is_code, document.iterfind(".//{*}p"))
    return "".join(f"{''.join(_texts_in(paragraph))}\n" for paragraph in paragraphs).encode()


def _document_in(file: Path) -> ElementTree.Element:
    try:
        with zipfile.ZipFile(file) as archive:
            if _DOCUMENT not in archive.namelist():
                raise InputError(f"{file} is not a live script: it has no {_DOCUMENT}. {_ADVICE}")
            if (size := archive.getinfo(_DOCUMENT).file_size) > MOST_BYTES:
                raise InputError(f"{file} has over {MOST_BYTES >> 20} MiB of text; save it as a .m")
            with archive.open(_DOCUMENT) as member:
                return ElementTree.fromstring(member.read(size))  # and no more, if that is false
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror or error}") from None
    except (*_DAMAGE, *_UNKNOWN_FORMAT) as error:
        raise InputError(f"{file} is damaged, or is no live script: {error}. {_ADVICE}") from None


def _is_code(paragraph: ElementTree.Element) -> bool:
    """A code example within the text has another style, and is not run."""
    style = paragraph.find(".//{*}pStyle")
    return style is not None and "code" in style.attrib.values()


def _texts_in(paragraph: ElementTree.Element) -> Iterator[str]:
    """What newer releases added is given twice: as a choice, and as a fallback for older ones."""
    repeated = set(paragraph.iterfind(".//{*}Fallback//{*}t"))
    return (text.text or "" for text in paragraph.iterfind(".//{*}t") if text not in repeated)
