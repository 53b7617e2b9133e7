// A table to read.
import { useWords } from "../../form/context.ts";
import { typeset } from "../../form/maths.tsx";
import type { Item } from "../../form/protocol.ts";
import { Grid, Notice, type Tabular, useArrangement } from "../../kit/grid/grid.tsx";
import { useRoving } from "../../kit/list/roving.tsx";

/** A longer table has a search box. */
const FEW_ROWS = 10;

interface TableItem extends Item, Tabular {
  /** The lines of a file that come before its header. */
  caption?: string;
}

export default function Table({ item }: { item: TableItem }) {
  const t = useWords();
  const arrangement = useArrangement(item);
  const roving = useRoving(arrangement.shown.length);
  return (
    <div class="field">
      {item.label && <h3 class="label grid-label">{typeset(item.label, item)}</h3>}
      {item.caption && <p class="hint">{item.caption}</p>}
      <Notice table={item} />
      {item.columns.length > 0
        ? (
          <Grid
            table={item}
            label={item.label ?? t("Table")}
            arrangement={arrangement}
            roving={roving}
            searchable={item.count > FEW_ROWS}
          />
        )
        : !item.notice && <p class="sheet sheet-empty">{t("No rows.")}</p>}
    </div>
  );
}
