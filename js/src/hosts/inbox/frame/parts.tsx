// Small things that several parts of the frame draw.
import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../../../form/icon.tsx";
import type { Row } from "../state/protocol.ts";

export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <rect width="24" height="24" rx="6" />
      <path d="M5.5 12.5h3.5l1 2h4l1-2h3.5M7.5 7h9l2 5.5V17h-13v-4.5z" />
    </svg>
  );
}

/** What stands where there is nothing to show. */
export function Blank(
  { icon, title, children }: { icon: IconName; title: string; children?: ComponentChildren },
) {
  return (
    <div class="blank">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** The program that asks, and its computer. */
export function Job({ row }: { row: Row }) {
  return (
    <>
      <bdi>{row.program}</bdi>
      {row.program && row.host && " on "}
      <bdi>{row.host}</bdi>
    </>
  );
}

/** Whom an ask is for, with the reader as "you". */
export function addressees(to: string[], me: string | null): string {
  const others = to.filter((name) => name.toLowerCase() !== me?.toLowerCase());
  const names = others.length < to.length ? ["you", ...others] : others;
  return new Intl.ListFormat("en", { type: "disjunction" }).format(names);
}
