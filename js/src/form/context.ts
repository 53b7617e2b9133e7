// How a widget reaches the store.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { FieldState } from "./fields.ts";
import type { Input } from "./protocol.ts";
import type { Store } from "./store.ts";

export const StoreContext = createContext<Store>(null as never);

export const useStore = () => useContext(StoreContext);

/** One field's value and problems. Reading `.value.value` redraws the reader when it changes. */
export function useField<V>(item: Input): FieldState<V> {
  return useStore().fields.named(item.field) as FieldState<V>;
}
