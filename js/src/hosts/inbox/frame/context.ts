// How the frame's parts reach the inbox and the address bar.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Inbox } from "../state/inbox.ts";
import type { Navigation } from "./navigation.ts";

export const PageContext = createContext<{ inbox: Inbox; navigation: Navigation }>(null as never);

export const usePage = () => useContext(PageContext);
