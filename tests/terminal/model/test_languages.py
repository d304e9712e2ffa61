from pathlib import Path

import pytest
from babel.messages import pofile
from babel.messages.extract import extract_from_dir

import mastermind
from mastermind.support.i18n import translating
from mastermind.terminal.model import wording
from mastermind.terminal.model.languages import LANGUAGES, load_catalog, placeholders

LOCALE = Path(__file__).parents[3] / "mastermind" / "locale"
TRANSLATED = [language for language in LANGUAGES if language != "en"]


def po_path(language):
    return LOCALE / language / "LC_MESSAGES" / "mastermind.po"


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@pytest.fixture(scope="module")
def source_messages():
    found = extract_from_dir(Path(mastermind.__file__).parent, directory_filter=lambda _: True)
    return {message for _path, _line, message, *_rest in found}


def test_every_catalog_is_on_offer():
    assert sorted(path.name for path in LOCALE.iterdir()) == sorted(TRANSLATED)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalog_is_complete_and_its_placeholders_match(language, source_messages):
    with po_path(language).open("rb") as file:
        catalog = pofile.read_po(file)
    messages = [message for message in catalog if message.id]
    assert {message.id for message in messages} == source_messages
    for message in messages:
        texts = forms(message.string)
        assert len(texts) == (catalog.num_plurals if message.pluralizable else 1), message.id
        assert all(texts), message.id
        assert not message.fuzzy, message.id
        for text in texts:
            assert placeholders(text) == placeholders(forms(message.id)[-1]), message.id


@pytest.mark.parametrize(
    ("language", "counts", "texts"),
    [
        ("en", [1, 2], ["1 possibility remains", "2 possibilities remain"]),
        ("cs", [1, 3, 5], ["zbývá 1 možnost", "zbývají 3 možnosti", "zbývá 5 možností"]),
        ("nl", [1, 2], ["nog 1 mogelijkheid", "nog 2 mogelijkheden"]),
        ("fa", [2], ["2 حالت باقی مانده"]),
    ],
)
def test_the_compiled_catalogs_have_real_plurals(language, counts, texts):
    with translating(load_catalog(language)):
        assert [wording.remaining_text(count) for count in counts] == texts


@pytest.mark.parametrize(
    ("environment", "flags", "expected"),
    [
        ({"LANG": "nl_BE.UTF-8"}, [], "mogelijkheden"),
        ({"LANG": "nl_NL", "LC_ALL": "cs_CZ.UTF-8"}, [], "možností"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:cs"}, [], "možností"),
        ({"LANG": "de_DE.UTF-8"}, [], "possibilities"),
        ({"LC_ALL": "C", "LANGUAGE": "cs"}, [], "possibilities"),
        ({"LANG": "nl_NL.UTF-8"}, ["--language", "en"], "possibilities"),
    ],
)
def test_the_flag_decides_and_else_the_locale(command, monkeypatch, environment, flags, expected):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert expected in command("solve", "aabb=1,0", *flags)[1]


def test_a_translator_tries_a_po_file(command, tmp_path):
    path = tmp_path / "trial.po"
    source = po_path("nl").read_text(encoding="utf-8")
    path.write_text(source.replace("Beste gok: {guess}", "Probeer {guess}"), encoding="utf-8")
    assert "Probeer acdd" in command("solve", "aabb=1,0", "--language", path)[1]
    for damaged in (source.replace("Beste gok: {guess}", "Beste gok: {gok}"), "no catalog"):
        path.write_text(damaged, encoding="utf-8")
        status, _, errors = command("solve", "aabb=1,0", "--language", path)
        assert status == 2
        assert "trial.po" in errors
