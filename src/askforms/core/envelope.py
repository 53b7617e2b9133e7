"""An ask: one form with its accepted data and files, frozen."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from askforms.core.files.contents import Contents
from askforms.core.files.decoding import Decoded, decode
from askforms.core.files.snapshot import FileEntry, Snapshot, file_name
from askforms.core.messages.locales import ENGLISH, Locale, find_locale
from askforms.core.schema.paths import Schema
from askforms.core.widgets.inputs import conceal, find_inputs
from askforms.core.widgets.kinds.base import Input

if TYPE_CHECKING:
    from askforms.core.files.uploads.receiving import Uploads


@dataclass(frozen=True, slots=True)
class FileRef:
    """Where the data names a file, and the name it gives."""

    path: str
    rel: str


@dataclass(frozen=True, repr=False, kw_only=True)
class Ask:
    """A form with its data: all that is needed to draw it, print it and check its answer.

    `prepare` makes one. Treat `data`, `layout` and `answer_schema` as read-only.

    >>> Ask.from_dict({"form": "ship", "title": "Ship it?"})
    <Ask 'ship': 'Ship it?'>
    """

    ask_id: str
    form: str
    version: int
    title: str
    surface: str
    data: dict[str, Any]
    layout: list[Any]
    answer_schema: Schema
    file_refs: tuple[FileRef, ...] = ()
    files: tuple[FileEntry, ...] = ()
    agent: str | None = None
    #: The name of the button that sends the answer, if not the usual one.
    submit: str | None = None
    locale: Locale = ENGLISH
    _snapshot: Snapshot | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"<Ask {self.form!r}: {self.title!r}>"  # The data may hold a secret's default.

    def __getstate__(self) -> dict[str, Any]:
        return {one.name: getattr(self, one.name) for one in fields(self)}  # without the caches

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An earlier release had fewer fields.
        vars(self).update({one.name: state.get(one.name, one.default) for one in fields(self)})

    @classmethod
    def from_dict(
        cls, envelope: Mapping[str, Any], *, contents: Sequence[bytes] | None = None
    ) -> Self:
        """The ask of an envelope from `to_dict`. `contents` holds the bytes of its files."""
        files = tuple(
            FileEntry(
                index=entry.get("index", position),
                rel=entry["rel"],
                name=entry.get("name", file_name(entry["rel"])),
                mime=entry["mime"],
                bytes=entry["bytes"],
                sha256=entry.get("sha256", ""),
                stored=entry.get("stored", str(position)),
            )
            for position, entry in enumerate(envelope.get("files", ()))
        )
        return cls(
            ask_id=envelope.get("askId", "ask"),
            form=envelope.get("form", "form"),
            version=envelope.get("version", 1),
            title=envelope.get("title", ""),
            surface=envelope.get("surface", "any"),
            data=envelope.get("data", {}),
            layout=envelope.get("layout", []),
            answer_schema=envelope.get("answerSchema", {"type": "object", "properties": {}}),
            file_refs=tuple(FileRef(r["path"], r["rel"]) for r in envelope.get("fileRefs", ())),
            files=files,
            agent=envelope.get("agent"),
            submit=envelope.get("submit"),
            locale=find_locale(envelope.get("locale", "en")),
            _snapshot=Snapshot.of(files, contents) if files and contents is not None else None,
        )

    def to_dict(self) -> dict[str, Any]:
        """The envelope, ready for JSON. It shares the ask's data, layout and schema."""
        return {
            "kind": "form",
            "askId": self.ask_id,
            "form": self.form,
            "version": self.version,
            "title": self.title,
            "surface": self.surface,
            "data": self.data,
            "layout": self.layout,
            "answerSchema": self.answer_schema,
            "fileRefs": [asdict(ref) for ref in self.file_refs],
            "files": [asdict(entry) for entry in self.files],
            **({} if self.agent is None else {"agent": self.agent}),
            **({} if self.submit is None else {"submit": self.submit}),
            **({} if self.locale == ENGLISH else {"locale": self.locale.tag}),
        }

    @cached_property
    def inputs(self) -> Mapping[str, Input]:
        """The input of each field, in layout order."""
        contents = Contents(self._file_paths, self._by_rel, self._snapshot)
        return find_inputs(self.layout, self.answer_schema, self.data, contents, locale=self.locale)

    @cached_property
    def secret_fields(self) -> frozenset[str]:
        """The fields whose values must be written nowhere, until they are `concealed`."""
        return frozenset(name for name, entry in self.inputs.items() if entry.holds_secret)

    @property
    def needs_kernel(self) -> bool:
        """Whether a person can answer it only in a notebook whose kernel is this process."""
        return any(entry.needs_kernel for entry in self.inputs.values())

    def concealed(self, values: Mapping[str, Any], mask: str | None = None) -> dict[str, Any]:
        """An answer or a draft with `mask` for each secret at any depth, or without them."""
        return conceal(self.inputs, values, mask) if self.secret_fields else dict(values)

    def secrets_in(self, values: Mapping[str, Any]) -> list[str]:
        """The secrets of an answer or a draft, at any depth."""
        found = (self.inputs[name].secrets_in(values.get(name)) for name in self.secret_fields)
        return [secret for secrets in found for secret in secrets]

    def within(self, layout: list[Any], inputs: Mapping[str, Input]) -> Self:
        """One entry of a scope as an ask of its own, with the data and the files of this one."""
        schema = {
            "type": "object",
            "properties": {name: entry.schema for name, entry in inputs.items()},
            "required": [name for name, entry in inputs.items() if entry.required],
        }
        inner = replace(self, layout=layout, answer_schema=schema)
        vars(inner).update(inputs=inputs, uploads=self.uploads)
        return inner

    @cached_property
    def uploads(self) -> "Uploads":
        """The files that pages have sent to it."""
        from askforms.core.files.uploads.receiving import Uploads

        return Uploads()

    def spare_uploads(self, values: object) -> None:
        """Let the uploaded files in an answer outlast `discard`."""
        if "uploads" in vars(self):
            self.uploads.spare(values)

    @cached_property
    def _by_rel(self) -> dict[str, FileEntry]:
        return {entry.rel: entry for entry in reversed(self.files)}

    @cached_property
    def _by_index(self) -> dict[int, FileEntry]:
        return {entry.index: entry for entry in self.files}

    @cached_property
    def _file_paths(self) -> frozenset[str]:
        return frozenset(ref.path for ref in self.file_refs)

    def file_for(self, rel: object) -> FileEntry | None:
        """The snapshot entry of the file that the data calls `rel`."""
        return self._by_rel.get(rel) if isinstance(rel, str) else None

    def is_file(self, bind: object) -> bool:
        """Whether the path `bind` reads a file, rather than text."""
        return isinstance(bind, str) and bind in self._file_paths

    def read_file(self, index: int, start: int = 0, size: int = -1) -> bytes:
        """Up to `size` bytes of a file's snapshot, from `start`.

        Raises `IndexError` if there is no such file, and `FileNotFoundError` once it is discarded.
        """
        return self._snapshot_of(index).read(index, start, size)

    def read_rendition(self, index: int, name: str, start: int, size: int) -> tuple[bytes, int]:
        """`read_file` for a thumbnail or another of `RENDITIONS`, with its whole size."""
        return self._snapshot_of(index).read_rendition(self._by_index[index], name, start, size)

    def _snapshot_of(self, index: int) -> Snapshot:
        if index not in self._by_index:
            raise IndexError(f"This ask has no file {index!r}.")
        if self._snapshot is None:
            raise FileNotFoundError("This ask was rebuilt without the contents of its files.")
        return self._snapshot

    def read_decoded(self, index: int) -> Decoded:
        """A file's snapshot as text, with the name of its encoding if that is not Unicode."""
        return decode(self.read_file(index))

    def read_text(self, index: int) -> str:
        """A file's snapshot as text."""
        return self.read_decoded(index).text

    def discard(self) -> None:
        """Remove the snapshot. That also happens when the ask is collected, and at exit."""
        if self._snapshot is not None:
            self._snapshot.discard()
        if "uploads" in vars(self):
            self.uploads.discard()
