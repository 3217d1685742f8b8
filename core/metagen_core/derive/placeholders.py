"""The values that editors, templates and PDF producers leave where nobody wrote one."""

import posixpath
import re

from ..model import HEADINGS, Document

_VALUE = re.compile(
    r"""\W* | none | null | nil | undefined | unknown | \(?unspecified\)? | n/a | todo | tbd
      | x{3,} | untitled(?:\ document|\ page)?
      | (?:no\ )?description | keywords | lorem\ ipsum.* | \{\{.*\}\} | \$\{.*\} | %\w+%
      | (?:your|page|site|insert|enter|add|put)\ (?:\w+\ )?(?:description|keywords)(?:\ goes)?\ here\.?""",
    re.IGNORECASE | re.VERBOSE,
)
_TITLE = re.compile(
    r"""\(?(?: untitled | no\ title | new\ page | new\ document | blank\ page | do[ck]ument | anonymous
             | (?:page\ |document\ |insert\ |your\ )?title(?:(?:\ goes)?\ here)?
             | sans\ titre | document\ sans\ (?:nom|titre) | nouvelle\ page | (?:documento\ )?sin\ título
             | unbenannt(?:es\ dokument)? | ohne\ titel | neue\ seite | senza\ titolo | sem\ título | naamloos
             | (?:документ\ )?без\ названия | без\ имени
             | 无标题(?:文档)? | 無標題(?:文件)? | 無題(?:ドキュメント)? | 제목\ 없음
           )(?:[\ _-]?(?:document|page|normal\ page))?[\ _-]?\d*\)?
      | microsoft\ (?:word|powerpoint|excel)\ -\ .* | powerpoint[\ -]presentation
      | (?:slide|presentation|book|sheet)\ ?1 | (?:scan(?:ned)?|img|skm)[\ _-]?(?:document|image|[\d_c-]{3,})""",
    re.IGNORECASE | re.VERBOSE,
)
_SOURCE_FILE = re.compile(r"(?i).+\.(?:docx?|rtf|odt|xlsx?|pptx?|dvi|tex|indd|qxd|tiff?|jpe?g|pdf|ps|html?|txt|md)")


def is_placeholder(value: str) -> bool:
    return len(value) < 200 and bool(_VALUE.fullmatch(value.strip()))


def is_placeholder_title(title: str, document: Document) -> bool:
    name = posixpath.basename(document.path)
    # `Handbook` is a fair title for handbook.pdf, but `handbook` is the name that a producer copied.
    copied = not document.is_page and (title == name.rpartition(".")[0] or _SOURCE_FILE.fullmatch(title))
    if not (copied or title.lower() == name.lower() or is_placeholder(title) or _TITLE.fullmatch(title)):
        return False
    # A page may really be about `None` or `Document`, and then its heading says so.
    return title.lower().startswith("untitled") or all(text != title for _, text in document.body.select(HEADINGS))
