site_name: askforms
site_description: Ask a person something richer than input() from a notebook cell, and wait.
strict: true
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
exclude_docs: hooks/
hooks: [docs/hooks/widgets.py]
extra_css: [styles/tables.css]

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: white
      accent: blue
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      accent: blue

markdown_extensions:
  - attr_list
  - pymdownx.details
  - pymdownx.superfences
  - toc: { permalink: true }

nav:
  - Getting started: index.md
  - Write a form:
      - guides/python-forms.md
      - guides/nesting.md
      - guides/steps.md
      - guides/reacting.md
      - guides/models.md
      - guides/form-files.md
      - guides/playground.md
      - guides/previews.md
      - guides/handing-over.md
      - guides/files.md
      - guides/chats.md
      - guides/maths.md
      - guides/embedding.md
      - guides/reviewing.md
      - guides/correcting.md
      - guides/marking.md
      - guides/code.md
  - Get it answered:
      - guides/remembering.md
      - guides/unattended.md
      - guides/inbox.md
      - guides/jobs.md
      - guides/terminal.md
      - guides/languages.md
      - guides/widget.md
      - guides/testing.md
  - Label a data set:
      - guides/labelling.md
      - guides/agreement.md
      - guides/judging.md
  - Teach:
      - guides/teaching.md
      - guides/quizzes.md
      - guides/polls.md
  - Agents:
      - agents/index.md
      - agents/langgraph.md
      - agents/pydantic-ai.md
      - agents/openai-agents.md
      - agents/smolagents.md
      - agents/mcp.md
      - agents/dask.md
  - Reference:
      - widgets.md
      - format.md
      - api.md
      - hosts.md
      - limits.md
      - performance.md
  - Contributing:
      - architecture.md
      - protocol.md
      - inbox-protocol.md
      - waiting.md
