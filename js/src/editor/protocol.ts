// What travels between the playground and authoring/playground/widget.py.

export type Syntax = "json" | "yaml";

export interface Range {
  from: number;
  to: number;
}

export interface Mark extends Range {
  line: number;
  severity: "error" | "warning";
  message: string;
}

/** Python's judgement of `text`. `edit` is the id of the message that brought it, if one did. */
export interface Report {
  edit: number | null;
  text: string;
  marks: Mark[];
  works: boolean;
  /** The ids of a set's forms, and the one in view. */
  members: string[];
  member: string | null;
}

export interface Outcome {
  python?: string;
  problems?: string[];
}

/** The last form that worked. */
export interface Shown {
  /** A reference to its AskWidget. */
  widget: string;
  projection: string;
  automatic: Outcome;
  answer: Outcome | null;
  /** How often a preview has been submitted or declined. */
  answers: number;
  fields: string[];
  paths: string[];
}

export interface FormFile {
  name: string;
  syntax: Syntax;
  saved: string | null;
  /** Unsaved text from an earlier playground that was opened in the same way. */
  earlier: string | null;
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
    "form" | "item" | "options" | "column" | "tab" | "schema",
    Word[]
  > {
  starters: { name: string; label: string; description: string }[];
  widgets: { name: string; role: string; description: string; keys: Word[] }[];
}

/** The part of anywidget's host that draws one widget inside another. */
export interface Host {
  getWidget(
    reference: string,
  ): Promise<{ render(view: { el: HTMLElement; signal: AbortSignal }): Promise<void> }>;
}
