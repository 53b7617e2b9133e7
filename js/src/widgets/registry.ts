// Every widget, by its name in the format.
import { Columns } from "./columns/columns.tsx";
import { UNCHOSEN } from "./select/combobox.tsx";
import { DateField, UNFINISHED } from "./date/date.tsx";
import { DISPLAYS } from "./displays.ts";
import { Group } from "./group/group.tsx";
import { Multiselect, restoreChoices } from "./multiselect/multiselect.tsx";
import { NumberField } from "./number/number.tsx";
import { ROWS } from "./rows.ts";
import { restoreChoice, Select } from "./select/select.tsx";
import { Slider } from "./slider/slider.tsx";
import { Tabs } from "./tabs/tabs.tsx";
import { Text } from "./text/text.tsx";
import { Textarea } from "./textarea/textarea.tsx";
import { Toggle } from "./toggle/toggle.tsx";
import type { WidgetTable } from "../form/widget.ts";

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
