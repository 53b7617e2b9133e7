import { deepStrictEqual as equal } from "node:assert";
import { wordsOf } from "../../form/words.ts";
import { readPatch } from "./patch.ts";

const read = (...lines: string[]) => readPatch(lines.join("\n") + "\n");
const brief = (...lines: string[]) =>
  read(...lines).rows.map((row) =>
    `${row.kind} ${row.before ?? ""},${row.after ?? ""} ${row.text}`
  );

Deno.test("lines are numbered on each side, and headers are not counted", () => {
  const lines = ["--- a/x.py", "+++ b/x.py", "@@ -7,2 +9,3 @@", "-a", "+b", "+c", " d"];
  equal(brief(...lines), [
    "file , x.py",
    "hunk , @@ -7,2 +9,3 @@",
    "removed 7, a",
    "added ,9 b",
    "added ,10 c",
    "same 8,11 d",
  ]);
  equal([read(...lines).added, read(...lines).removed], [2, 1]);
});

Deno.test("changed lines that look like headers are changes", () => {
  const patch = read("--- q.sql", "+++ q.sql", "@@ -1 +1 @@", "--- a", "+++ b", "@@ -5 +5 @@");
  equal(patch.rows.map((row) => row.kind), ["file", "hunk", "removed", "added", "hunk"]);
});

Deno.test("each file has its name and its own counts, even after a miscounted hunk", () => {
  const { rows } = read(
    ...["diff --git a/old b/new", "rename from old", "rename to new"],
    ...["diff --git a/n b/n", "index 0..1", "--- /dev/null", "+++ b/n", "@@ -0,0 +1,9 @@", "+a"],
    ...["--- gone\t2026-01-01", "+++ /dev/null", "@@ -1,2 +0,0 @@", "-a", "-b"],
  );
  equal(rows.filter((row) => row.counts).map((row) => [row.text, row.counts]), [
    ["old → new", { added: 0, removed: 0 }],
    ["n (new)", { added: 1, removed: 0 }],
    ["gone (deleted)", { added: 0, removed: 2 }],
  ]);
});

Deno.test("a diff with no headers is coloured but not numbered", () => {
  equal(brief("-a\r", "+b\r", "why"), ["removed , a", "added , b", "note , why"]);
});

Deno.test("the words that changed within a line are marked", () => {
  const { rows } = read("-rate = 10 # 😀", "+rate = 1000 # 😀");
  equal(rows.map((row) => row.text.slice(...row.changed!)), ["10", "1000"]);
});

Deno.test("line ends are named where they differ, and only there", () => {
  const endings = (...lines: string[]) => read(...lines).rows.flatMap((row) => row.ending ?? []);
  equal(endings("@@ -1 +1 @@", "-a", "+a\r"), ["LF", "CRLF"]);
  equal(endings("@@ -1 +1,2 @@", " a\r", "+b"), ["LF"]);
  equal(endings("@@ -1,2 +1,2 @@", " a\r", "-b\r", "+c", "\\ No newline at end of file"), []);
  equal(endings("@@ -1 +1 @@\r", "-a\r", "+b\r"), []);
});

Deno.test("a hand-written diff may imitate git and promise too few lines", () => {
  const head = ["diff --git a/x b/x", "index 83db48f..bf269f4 100644", "--- a/x", "+++ b/x"];
  const { added, removed } = read(...head, "@@ -1 +1 @@", "-a", "+b", "", "-c", "+d", "+e");
  equal([added, removed], [3, 2]);
});

Deno.test("the note on the last line is in the language of the form", () => {
  const words = { "No newline at end of file": "Kein Zeilenumbruch" };
  const t = wordsOf({ tag: "de", dir: "ltr", decimal: ",", words });
  const { rows } = readPatch("@@ -1 +1 @@\n-a\n+b\n\\ No newline at end of file\n", t);
  equal(rows.at(-1)!.text, "\\ Kein Zeilenumbruch");
});
