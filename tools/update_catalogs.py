"""Merge the messages of the source into every catalog, and compile the catalogs.

Language codes given as arguments start new catalogs.
"""

from __future__ import annotations

import sys
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

PACKAGE = Path(__file__).parent.parent / "mastermind"


def template() -> Catalog:
    catalog = Catalog(project="mastermind", fuzzy=False)
    for _path, _line, message, comments, _context in extract_from_dir(
        PACKAGE, comment_tags=["Translators:"], directory_filter=lambda _folder: True
    ):
        catalog.add(message, auto_comments=comments)
    return catalog


def update(language: str, messages: Catalog) -> None:
    path = PACKAGE / "locale" / language / "LC_MESSAGES" / "mastermind.po"
    if path.exists():
        with path.open("rb") as file:
            catalog = pofile.read_po(file)
    else:
        catalog = Catalog(language, project="mastermind", header_comment="", fuzzy=False)
        path.parent.mkdir(parents=True)
    catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=100, ignore_obsolete=True)
    with path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalog)
    missing = [
        message
        for message in catalog
        if message.id and not all(message.string if message.pluralizable else [message.string])  # type: ignore[arg-type]
    ]
    print(f"{language}: {len(missing)} of {len(catalog)} messages untranslated")


def main() -> None:
    messages = template()
    known = [path.parts[-3] for path in PACKAGE.glob("locale/*/LC_MESSAGES/mastermind.po")]
    for language in sorted({*known, *sys.argv[1:]}):
        update(language, messages)


if __name__ == "__main__":
    main()
