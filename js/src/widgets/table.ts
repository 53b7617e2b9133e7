// Every widget, by its name in the format.
import { Columns } from "./columns.tsx";
import { UNCHOSEN } from "./combobox.tsx";
import { DateField, UNFINISHED } from "./date.tsx";
import { DISPLAYS } from "./displays.ts";
import { Group } from "./group.tsx";
import { Multiselect, restoreChoices } from "./multiselect.tsx";
import { NumberField } from "./number.tsx";
import { ROWS } from "./rows.ts";
import { restoreChoice, Select } from "./select.tsx";
import { Slider } from "./slider.tsx";
import { Tabs } from "./tabs.tsx";
import { Text } from "./text.tsx";
import { Textarea } from "./textarea.tsx";
import { Toggle } from "./toggle.tsx";
import type { WidgetTable } from "./widget.ts";

export const WIDGETS: WidgetTable = {
  text: { Draw: Text },
  textarea: { Draw: Textarea },
  number: { Draw: NumberField },
  slider: { Draw: Slider },
  toggle: { Draw: Toggle },
  date: { Draw: DateField, filled: (value) => value !== UNFINISHED },
  select: { Draw: Select, restore: restoreChoice, filled: (value) => value !== UNCHOSEN },
  multiselect: { Draw: Multiselect, restore: restoreChoices },
  group: { Draw: Group },
  columns: { Draw: Columns, wide: true },
  tabs: { Draw: Tabs },
  ...ROWS,
  ...DISPLAYS,
};
