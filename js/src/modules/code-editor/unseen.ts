// Spells out the characters that cannot be seen, as the rest of the form does.
import {
  Decoration,
  type EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import type { Invisible } from "./types.ts";

class Spelling extends WidgetType {
  constructor(readonly text: string) {
    super();
  }
  override eq = (other: Spelling) => other.text === this.text;
  override ignoreEvent = () => false;
  toDOM() {
    const span = document.createElement("span");
    return Object.assign(span, { className: "cm-unseen", textContent: this.text });
  }
}

export function spellOut({ pattern, spell }: Invisible) {
  const matcher = new MatchDecorator({
    regexp: new RegExp(pattern),
    decoration: ([, unseen]) =>
      unseen ? Decoration.replace({ widget: new Spelling(spell(unseen)) }) : null,
  });
  return ViewPlugin.define((view: EditorView) => ({
    marks: matcher.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = matcher.updateDeco(update, this.marks);
    },
  }), { decorations: ({ marks }) => marks });
}
