// Diffs that real git makes of random histories must show the names and counts that git gives.
import { deepStrictEqual as equal, ok } from "node:assert";
import { dirname, join } from "node:path";
import { readPatch } from "./patch.ts";

const NAMES = [
  "plain.txt",
  "café.txt",
  "two words.md",
  "a b/c.txt",
  "a/b/x",
  'say "hi"',
  "tab\there",
  "back\\slash",
  "日本/語 b/x.txt",
  "-- dash",
];
const LINES = [
  "-- x",
  "++ y",
  "- ",
  "",
  "@@ -1 +1 @@",
  "diff --git a/q b/q",
  "commit 0123456789abcdef",
  "--",
  "crlf\r",
  "\\ odd",
  " indented",
  "é",
];
const MESSAGE =
  "Change things\n\n- one\n- two\n+ three\n  indented\n@@ -1 +1 @@\n-x\n--- a\n+++ b\n-- \n";

/** A repository with a few random commits. */
class History {
  folder = Deno.makeTempDirSync();
  #serial = 0;

  constructor(private seed: number) {
    this.git("init", "-qb", "main");
  }

  below(bound: number): number {
    this.seed = (this.seed * 48271) % 0x7fffffff;
    return this.seed % bound;
  }

  git(...args: string[]): string {
    const env = {
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      PATH: Deno.env.get("PATH")!,
    };
    args.unshift("-c", "user.name=Test", "-c", "user.email=test@example.com");
    const { code, stdout, stderr } = new Deno.Command("git", {
      args,
      cwd: this.folder,
      env,
      clearEnv: true,
    }).outputSync();
    ok(code < 2, new TextDecoder().decode(stderr)); // 1 is a merge with conflicts
    return new TextDecoder().decode(stdout);
  }

  write(name: string, text: string) {
    Deno.mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    Deno.writeTextFileSync(join(this.folder, name), text);
  }

  lines(count: number): string[] {
    return Array.from(
      { length: count },
      () => this.below(2) ? LINES[this.below(LINES.length)] : `line ${this.#serial++}`,
    );
  }

  changeOne() {
    const files = this.git("ls-files", "-z").split("\0").slice(0, -1);
    const unused = NAMES.filter((name) => !files.includes(name));
    const fresh = unused[this.below(unused.length || 1)];
    const action = files.length < 3 ? 0 : fresh ? this.below(9) : 4;
    const path = join(this.folder, files[this.below(files.length || 1)] ?? "");
    if (action === 0) this.write(fresh, this.lines(this.below(4) * 8).join("\n"));
    else if (action === 1) this.write(fresh, `\0binary ${this.#serial++}`);
    else if (action <= 3) {
      this.write(fresh, Deno.readTextFileSync(path));
      if (action === 2) Deno.removeSync(path);
    } else if (action === 4) Deno.removeSync(path);
    else if (action === 5) Deno.chmodSync(path, Deno.statSync(path).mode! ^ 0o111);
    else {
      const lines = Deno.readTextFileSync(path).split("\n");
      lines.splice(this.below(lines.length), this.below(4), ...this.lines(this.below(4)));
      Deno.writeTextFileSync(path, lines.join("\n"));
    }
    this.git("add", "-A");
  }

  commit(changes: number) {
    while (changes--) this.changeOne();
    this.git("commit", "-q", "--allow-empty", "-m", MESSAGE);
  }

  /** What git itself counts: a name, lines added and lines removed for each file. */
  counted(...args: string[]) {
    const entry = /(\d+|-)\t(\d+|-)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g;
    return [...this.git(...args, "--numstat", "-z").matchAll(entry)].map((
      [, added, removed, from, to],
    ) => [from ? `${from} → ${to}` : to, +added || 0, +removed || 0]);
  }
}

function shown(diff: string) {
  const { rows, added, removed } = readPatch(diff);
  const files = rows.flatMap(({ text, counts }) =>
    counts
      ? [
        [
          text.replace(/ \((new|deleted|copied|merge)\)$/, ""),
          counts.added,
          counts.removed,
        ] as const,
      ]
      : []
  );
  const sum = (column: 1 | 2) => files.reduce((total, file) => total + file[column], 0);
  equal([added, removed], [sum(1), sum(2)], "nothing is counted outside a file");
  return files;
}

function forSeeds(count: number, test: (history: History) => void) {
  for (let seed = 1; seed <= count; seed++) {
    const history = new History(seed * 7919);
    try {
      test(history);
    } finally {
      Deno.removeSync(history.folder, { recursive: true });
    }
  }
}

Deno.test("diffs, logs and mails show git's own names and counts", () =>
  forSeeds(8, (history) => {
    for (const changes of [5, 4, 4, 1]) history.commit(changes);
    const check = (counted: unknown, ...args: string[]) => {
      const diff = history.git(...args);
      equal(shown(diff), counted, `git ${args.join(" ")}\n${diff}`);
    };
    const diff = ["diff", "-C", "--find-copies-harder", "HEAD~3"];
    const whole = history.counted(...diff);
    for (const option of ["-p", "--binary", "--no-prefix", "--color", "--patch-with-stat"]) {
      check(whole, ...diff, option);
    }
    check(whole, "-c", "core.quotePath=false", "-c", "diff.mnemonicPrefix=true", ...diff);
    check(whole, ...diff, "-U0");
    const log = history.counted("log", "--format=");
    for (
      const option of ["--stat", "--oneline", "--format=%s%n%n- a bullet", "--graph", "--color"]
    ) {
      check(log, "log", "-p", option);
    }
    const mails = history.counted("log", "--format=", "--reverse", "-3");
    for (const option of ["--cover-letter", "--no-signature", "--no-stat", "--attach"]) {
      check(mails, "format-patch", "--stdout", "HEAD~3", option);
    }
  }));

Deno.test("a merge is counted against its first parent, as git counts it", () =>
  forSeeds(4, (history) => {
    const name = NAMES[history.below(NAMES.length)];
    const base = history.lines(12);
    const commit = (lines: string[]) => {
      history.write(name, `${lines.join("\n")}\n`);
      history.git("add", "-A");
      history.commit(0);
    };
    const varied = () => base.toSpliced(history.below(10), 2, "side", ...history.lines(3));
    commit(base);
    history.git("branch", "other");
    commit(varied());
    history.git("switch", "-q", "other");
    commit(varied());
    history.git("merge", "--no-commit", "main");
    commit([...varied(), "resolved"]);
    const diff = history.git("show", "-c");
    ok(diff.includes("\n@@@ "));
    equal(shown(diff), history.counted("show", "-c", "--format="), diff);
  }));
