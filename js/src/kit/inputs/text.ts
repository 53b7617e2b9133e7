// What the widgets that take text have in common.
import type { Input } from "../../form/protocol.ts";

export interface TextItem extends Input {
  placeholder?: string;
  mono?: boolean;
  maxLength?: number;
  /** The keyboard to offer. Not a `type`: an email box trims and rewrites what is typed. */
  mode?: "email" | "url";
}
