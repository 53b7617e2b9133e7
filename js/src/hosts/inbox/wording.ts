// What the inbox says in or beside a form, in that form's language.
import type { ComponentChildren } from "preact";
import type { Words } from "../../form/words.ts";
import type { Row } from "./state/protocol.ts";

/** By the form's own sentence about a notebook's kernel: what to say of a job instead. */
export const rewordings = (t: Words): Record<string, string> => ({
  "Waiting for the kernel, which may be busy": t("Waiting for the job, which may be busy"),
  "These rows are still being fetched from Python": t("Waiting for the job, which may be busy"),
  "Python has not checked this step yet. The kernel may be busy.": t(
    "The job has not checked this step yet.",
  ),
  "No reply from Python yet. The kernel may be busy, or it may have been restarted. What you entered is still here.":
    t("No reply from the job yet. It may be busy. What you entered is still here."),
  "The form changed before Python had your answer, here or in another tab. Check it, and try again":
    t("The form changed before the job had your answer. Check it, and try again"),
});

/** Three causes why a form cannot be answered just now, and advice to follow them. */
export const noticesIn = (t: Words) => ({
  offline: t("The inbox cannot be reached."),
  away: t("The job is not connected. It may have stopped."),
  dead: t("The job dropped its connection and has not come back."),
  restarting: t("If it is started again, it will ask anew."),
  typing: t("You can go on: what you enter is kept."),
  sending: t(
    "Your answer is not confirmed yet. It is sent as soon as possible, " +
      "if you keep this page open and change nothing.",
  ),
});

export const isBy = (row: Row, me: string | null) => row.where === "inbox" && row.by === me;

/** How an ask ended, and who ended it. */
export function outcomeOf(t: Words, row: Row, me: string | null): ComponentChildren {
  const { status, by: name, where } = row;
  if (status === "answered") {
    if (isBy(row, me)) return t("The job has your answer.");
    if (name) return t.rich("{name} answered this.", { name });
    if (where === "job") return t("This was answered where the job runs.");
    if (where === "inbox") return t("This was answered in the inbox.");
    return t("Nobody answered, so the job took its own defaults.");
  }
  if (status === "declined") {
    if (isBy(row, me)) return t("The job knows that you declined.");
    if (name) return t.rich("{name} declined this.", { name });
    return t(
      where === "job" ? "This was declined where the job runs." : "This was declined in the inbox.",
    );
  }
  if (status === "timed-out") return t("Time ran out before anybody answered.");
  if (status === "cleared") return t("This was removed, since its job was not connected.");
  return t("The job has stopped waiting.");
}
