// The view: what Python tells the page to draw. askforms/page/view writes it.
import type { Locale } from "./words.ts";

export type Status = "open" | "answered" | "declined" | "closed";
export type Tone = "info" | "ok" | "warn" | "bad";
export type Scalar = string | number | boolean;

/** With no operator, the field must equal one of `wanted`. Numbers are written as text. */
export type When = [field: string, wanted: Scalar[], operator?: string][];

/** The formulas in the labels and options of an item, or in the title of a view. */
export interface HasMaths {
  maths?: { source: string; html: string }[];
}

/** An entry of the layout. Each widget adds its own keys. */
export interface Item extends HasMaths {
  widget: string;
  /** Unique in the form, and fit for an element's `id`. */
  id: string;
  label?: string;
  when?: When;
  /** The lists of items that a layout widget holds. */
  parts?: Item[][];
  /** Whether those are pages, shown in turn. */
  paged?: boolean;
  /** The items of each entry, for a list of entries. They are a scope of their own. */
  layout?: Item[];
  /** Whether it is a slot for the items of a live function. */
  live?: true;
  /** In a live part: what changes when its component must be made afresh, and with any change. */
  key?: string;
  stamp?: string;
}

/** An item that collects a field. */
export interface Input extends Item {
  field: string;
  label: string;
  help?: string;
  required: boolean;
  type: "string" | "number" | "integer" | "boolean" | "array" | "object";
  /** The value to start from. A number is held as text, which only Python parses. */
  start?: unknown;
  secret?: boolean;
  /** Whether a number's text only names an option, and so is in no locale's writing. */
  canonical?: boolean;
  /** In a live part: the revision since which its values have meant what they do. */
  since?: number;
}

/** How a question of a quiz stands. */
export interface Remark {
  /** Which question this is, and the tries that are left. */
  note: string;
  /** The verdict on the last try. Empty before the first. */
  heading: string;
  tone: Tone;
  html: string;
  tries: number;
}

export interface View extends HasMaths {
  title: string;
  agent: string | null;
  /** What the author calls the button that sends the answer. */
  submit?: string | null;
  preview: boolean;
  dismissable: boolean;
  /** Whether there is a Decline button, as there is unless this says otherwise. */
  declinable?: boolean;
  /** Only a question of a quiz has one. Later ones come with the state. */
  remark?: Remark;
  /** Left out for English. */
  locale?: Locale;
  /** Whether its one item draws the whole form, as a labelling run does. */
  unframed?: boolean;
  /** The most bytes of JSON that an answer may take, and the words for that size. */
  limit: { bytes: number; text: string };
  items: Item[];
}

/** The items travel as JSON text, which every layer on the way passes on without looking inside. */
export type PackedView = Omit<View, "items"> & { items: string };

export interface Problem {
  /** Empty for a problem with the whole form. */
  field: string;
  /** Such as `calls[3].note`. An index counts in the list that was submitted. */
  path: string;
  /** The same as steps, the first of which is its field: `["calls", 3, "note"]`. */
  location: (string | number)[];
  /** Such as `required`, or `check` for a refusal by the asker's own check. */
  code: string;
  message: string;
  /** How many further problems of its field were too many to send. */
  more?: number;
}

export const isInput = (item: Item): item is Input => "field" in item;
export const isNumeric = (item: Input) => item.type === "number" || item.type === "integer";

/** Every item of this scope, parents before their children. */
export function walk(items: Item[]): Item[] {
  return items.flatMap((item) => [item, ...walk(item.parts?.flat() ?? [])]);
}

/** The same with those of the scopes within, for the items of the view itself. */
export function walkAll(items: Item[]): Item[] {
  return walk(items).flatMap((item) => [item, ...walkAll(item.layout ?? [])]);
}
