site_name: mastermind
site_description: Play, solve and study the board game Mastermind
use_directory_urls: false  # so that the built site can be read from the disk, without a server

theme:
  name: material
  font: false  # use the system's fonts, and fetch none
  features: [content.code.copy, navigation.footer, navigation.sections]

nav:
  - Overview: index.md  # the README, added by the hook below
  - Guides:
      - playing.md
      - solving.md
      - library.md
      - rules.md
      - strategies.md
      - simulations.md
      - reviews.md
  - Reference:
      - reference.md
      - formats.md
      - results.md
      - performance.md
      - changelog.md
  - Internals:
      - architecture.md
      - development.md

hooks:
  - tools/mkdocs_readme.py

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            allow_inspection: false  # read the sources, so that the core need not be compiled
            docstring_style: google
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

# With --strict, each of these warnings fails the build.
validation:
  absolute_links: warn
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn
