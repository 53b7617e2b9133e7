// What travels between the playground and askforms/editor/widget.py.
import type { Syntax } from "../modules/code-editor/types.ts";

export interface Range {
  from: number;
  to: number;
}

export interface Mark extends Range {
  line: number;
  severity: "error" | "warning";
  message: string;
}

/** Python's judgement of `text`. `edit` names the message that brought it, if one did. */
export interface Report {
  edit: number | null;
  text: string;
  marks: Mark[];
  /** How many more there are than `marks`. */
  unlisted: number;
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
  /** The Python that asks it, once it is saved. */
  call: string;
  automatic: Outcome;
  answer: Outcome | null;
  /** How often a preview has been submitted or declined. */
  answers: number;
  fields: string[];
  paths: string[];
}

/** The form as source code, and the same with colours unless it is too long. */
export interface Exported {
  code?: string;
  html?: string | null;
}

/** What came of a request to write a file. A `question` is answered by sending its `digest`. */
export interface Written {
  question?: string;
  digest?: string;
  /** Of a page: where it is, and how many of the example's files it lacks. */
  path?: string;
  lacking?: number;
}

export interface FormFile {
  name: string;
  syntax: Syntax;
  saved: string | null;
}

/** Unsaved text from another playground that was opened in the same way. */
export interface Earlier {
  number: number;
  text: string;
  /** How many of its lines differ from the text that was opened. */
  lines: number;
}

/** The part of anywidget's host that draws one widget inside another. */
export interface Host {
  getWidget(
    reference: string,
  ): Promise<{ render(view: { el: HTMLElement; signal: AbortSignal }): Promise<void> }>;
}
