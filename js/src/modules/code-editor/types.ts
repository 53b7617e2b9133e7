// What the code editor is handed, and what it hands back.

export type Syntax = "json" | "yaml";

export interface Props {
  text: string;
  syntax: Syntax;
  /** What completion offers: the format's words, and the names in the form as it stands. */
  tables: Tables;
  names(): { fields?: string[]; paths?: string[] };
  onChange(text: string, history: { undo: boolean; redo: boolean }): void;
  onBlur(): void;
}

export interface Editor {
  destroy(): void;
  focus(): void;
  undo(): void;
  redo(): void;
  /** Change the text, as one step that can be undone. */
  replace(text: string): void;
  /** Put the cursor at a position, and scroll there. */
  reveal(position: number, y: "center" | "start"): void;
  /** The position of a key, given the keys above it. */
  find(path: string[]): number | undefined;
  mark(marks: { from: number; to: number; severity: "error" | "warning"; message: string }[]): void;
  beforeCursor(): string;
}

/** A key that an object may have. */
export interface Word {
  name: string;
  kind: string;
  description: string;
  choices: string[];
  types?: string[];
  answerOnly?: boolean;
}

export interface Tables extends
  Record<
    "form" | "item" | "options" | "condition" | "column" | "tab" | "schema",
    Word[]
  > {
  starters: { name: string; label: string; description: string }[];
  widgets: { name: string; role: string; description: string; keys: Word[] }[];
}

/** What finds the characters that cannot be seen, in its first group, and what writes one out. */
export interface Invisible {
  pattern: RegExp;
  spell(character: string): string;
}

/** For `mountField`. Each text has its own line endings. */
export interface FieldProps {
  text: string;
  /** The text against which changes are marked, and what the button says that takes one back. */
  before?: string;
  revert: string;
  /** What CodeMirror itself says with these extensions, by its English. */
  phrases: Record<string, string>;
  syntax: string;
  invisible: Invisible;
  onChange(text: string): void;
}

export interface FieldEditor {
  destroy(): void;
  focus(): void;
  /** Set the attributes of the text box. */
  describe(attributes: Record<string, string>): void;
  /** Start afresh from a text that was entered elsewhere. */
  show(text: string): void;
  /** Change the text, as one step that can be undone. */
  reset(text: string): void;
}
