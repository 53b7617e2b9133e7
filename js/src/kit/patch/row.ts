export interface Counts {
  added: number;
  removed: number;
}

export interface PatchRow {
  kind: "file" | "hunk" | "note" | "added" | "removed" | "same";
  /** Without its sign. For a file, its name. */
  text: string;
  /** In the diff of a merge, a character for each parent. */
  sign?: string;
  before?: number;
  after?: number;
  counts?: Counts;
  /** How a changed line ends, where the lines around it do not all end alike. */
  ending?: "LF" | "CRLF";
  /** The part of `text` that differs from the line it replaces, or is replaced by. */
  changed?: [from: number, to: number];
}
