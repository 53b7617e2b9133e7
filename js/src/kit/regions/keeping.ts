// All that every form carries of the widgets that mark regions of a text or of a picture.
import type { Keeping } from "../../form/keeping.ts";

export const keepRegions: Keeping & { wide: true } = {
  wide: true,
  restore: (draft) => Array.isArray(draft) ? draft : undefined,
  // That there is nothing to mark is an answer too.
  filled: () => true,
};
