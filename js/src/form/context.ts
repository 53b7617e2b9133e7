// How a widget reaches the store.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Fields, FieldState } from "./fields.ts";
import type { Input } from "./protocol.ts";
import type { Store } from "./store.ts";
import { ENGLISH } from "./words.ts";

export const StoreContext = createContext<Store>(null as never);

export const useStore = () => useContext(StoreContext);

/** Our words in this form's language. Call it `t`, which is how the tests find each sentence. */
export const useWords = () => useContext(StoreContext)?.t ?? ENGLISH;

/** The fields of the entry that is being drawn, if one is. */
export const ScopeContext = createContext<Fields | null>(null);

/** The fields of the nearest scope. */
export function useFields(): Fields {
  const { fields } = useStore();
  return useContext(ScopeContext) ?? fields;
}

/** One field's value and problems. Reading `.value.value` redraws the reader when it changes. */
export function useField<V>(item: Input): FieldState<V> {
  return useFields().named(item.field) as FieldState<V>;
}
