"""A MkDocs hook that makes the README the site's home page, so that its links are checked too."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

README = Path(__file__).parents[1] / "README.md"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add the README as index.md, with its relative links rewritten to start from docs/."""
    text = re.sub(r"\]\((?!#|\w+:)", "](../", README.read_text("utf-8"))
    files.append(File.generated(config, "index.md", content=text.replace("](../docs/", "](")))
    return files
