import type { Words } from "../../form/words.ts";

export const slow = (t: Words) => t("The poll has not answered yet. Keep this page open.");

/** By the form's own sentence about a notebook's kernel: what to tell a voter instead. */
export const rewordings = (t: Words): Record<string, string> => ({
  "Waiting for the kernel, which may be busy": slow(t),
  "These rows are still being fetched from Python": slow(t),
  "Python has not checked this step yet. The kernel may be busy.": slow(t),
  "No reply from Python yet. The kernel may be busy, or it may have been restarted. What you entered is still here.":
    slow(t),
  "The form changed before Python had your answer, here or in another tab. Check it, and try again":
    t("That vote was not sent. Check it, and vote again"),
});
