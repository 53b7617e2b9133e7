"""The languages that editors highlight. Each goes by its files' usual extension."""

_NAMES = {
    "sql": "postgres postgresql psql mysql sqlite sqlite3 tsql plsql duckdb bigquery snowflake",
    "py": "python python3 py3 ipython ipython3 pyi",
    "json": "jsonl ndjson geojson ipynb",
    "yaml": "yml",
    "js": "javascript jsx mjs cjs node",
    "ts": "typescript tsx mts",
    "sh": "shell bash zsh ksh console",
    "md": "markdown gfm",
    "toml": "",
    "r": "",
    "xml": "svg",
    "html": "htm",
    "c": "h",
    "cpp": "c++ cc hpp",
    "java": "",
    "go": "golang",
    "rs": "rust",
    "diff": "patch udiff",
    "dockerfile": "docker",
}
_EXTENSIONS = {name: ext for ext, names in _NAMES.items() for name in [ext, *names.split()]}


def extension_of(lang: str, file_name: str) -> str:
    """The extension for `lang`, or without that for a file's name. Any other language is `txt`.

    >>> extension_of("Python", ""), extension_of("", "ci/run.yml"), extension_of("cobol", "a.py")
    ('py', 'yaml', 'txt')
    """
    name = lang or file_name.replace("/", ".").rpartition(".")[2]
    return _EXTENSIONS.get(name.strip().lower(), "txt")
