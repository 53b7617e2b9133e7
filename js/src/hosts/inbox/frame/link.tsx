// A real link, which is followed without loading the page again.
import type { ComponentProps } from "preact";
import type { Place } from "../state/address.ts";
import { usePage } from "./context.ts";

type Props = Pick<ComponentProps<"a">, "id" | "class" | "children" | "aria-current"> & {
  to: Place;
  onFollow?(): void;
};

export function Link({ to, onFollow, ...attributes }: Props) {
  const { navigation } = usePage();
  function onClick(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    // The first half of a double click may have put this link under the pointer.
    if (event.detail > 1) return;
    onFollow?.();
    navigation.go(to);
  }
  return <a {...attributes} href={navigation.addressOf(to)} onClick={onClick} />;
}
