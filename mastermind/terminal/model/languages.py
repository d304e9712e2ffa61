"""Loading the message catalog of a language, or a translator's own file."""

from __future__ import annotations

import gettext
import io
import locale
import os
import re
import struct
import sys
from pathlib import Path

from ...support.i18n import _
from .stored import reason

LANGUAGES = {"en": "English", "cs": "Čeština", "nl": "Nederlands", "fa": "فارسی"}
LOCALE_FOLDER = Path(__file__).parents[2] / "locale"


def load_catalog(language: str | None) -> gettext.GNUTranslations | None:
    """Return the catalog for a language code or a .po or .mo file. None as a result is English.

    If `language` is None, the locale decides, provided that the output's encoding can write that
    language. Raises a ValueError for an unknown language or an unreadable file.
    """
    if language is None:
        catalog = _bundled(_preferred_locales())
        return catalog if catalog and _can_be_written(catalog) else None
    if language.endswith((".po", ".mo")):
        return _read(Path(language))
    if _code(language) not in LANGUAGES:
        message = _("unknown language {name}; choose {choices}, or give a .po file")
        raise ValueError(message.format(name=repr(language[:40]), choices=", ".join(LANGUAGES)))
    return _bundled([language])


def _bundled(locales: list[str]) -> gettext.GNUTranslations | None:
    """Return the package's catalog for the first of `locales` whose language is supported."""
    # English has no catalog, so gettext would skip it. "C" ends its search instead.
    codes = ["C" if code == "en" else code for code in map(_code, locales) if code in LANGUAGES]
    path = gettext.find("mastermind", LOCALE_FOLDER, codes)
    return _read(Path(path)) if path else None


def _code(name: str) -> str:
    """Return the language code of a locale name: "nl" for "nl_BE.UTF-8"."""
    return re.split(r"[-_.@]", name)[0].lower()


def _preferred_locales() -> list[str]:
    """List the user's locales, the most wanted first.

    `gettext.find` can read the environment itself, but it stops at the first variable that is set.
    It would not fall back from LANGUAGE to the locale, nor let the C locale overrule LANGUAGE, as
    GNU gettext does. It does not know the display language of Windows either.
    """
    variables = ("LC_ALL", "LC_MESSAGES", "LANG")
    chosen = next(filter(None, map(os.environ.get, variables)), "")
    if not chosen and sys.platform == "win32":
        import ctypes

        chosen = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return [] if chosen in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), chosen]


def _can_be_written(catalog: gettext.GNUTranslations) -> bool:
    """Whether the encoding of standard output can write a sample message of the catalog."""
    try:
        catalog.gettext("Play with a friend").encode(sys.stdout.encoding or "utf-8")
    except (UnicodeError, LookupError):
        return False
    return True


def _read(path: Path) -> gettext.GNUTranslations:
    try:
        data = path.read_bytes()
        return gettext.GNUTranslations(io.BytesIO(_compile(data) if path.suffix == ".po" else data))
    except (OSError, ValueError, LookupError, struct.error) as error:
        message = _("cannot read {path}: {reason}")
        raise ValueError(message.format(path=path, reason=reason(error))) from None


def _compile(source: bytes) -> bytes:
    """Compile a .po file. Refuse a translation with a placeholder that the English text lacks."""
    try:
        from babel.messages import mofile, pofile
    except ImportError:
        raise ValueError(_("a .po file needs Babel: pip install babel")) from None
    try:
        catalog = pofile.read_po(io.BytesIO(source), abort_invalid=True)
    except pofile.PoFileError as error:
        raise ValueError(error) from None
    for message in catalog:
        if not message.id or message.fuzzy:
            continue
        known = placeholders(message.id if isinstance(message.id, str) else message.id[-1])
        texts = [message.string] if isinstance(message.string, str) else message.string or ()
        if not all(placeholders(text) <= known for text in texts):
            problem = _("a placeholder differs from those of the English message")
            raise ValueError(_("line {line}: {error}").format(line=message.lineno, error=problem))
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalog)
    return compiled.getvalue()


def placeholders(message: str) -> set[str]:
    """Return each `{name}` in a message, and any stray brace."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", message))
