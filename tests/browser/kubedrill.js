// Runs the program under test.

import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

export const here = dirname(fileURLToPath(import.meta.url));
export const run = (program, ...words) => execFileSync(program, words, { cwd: here, encoding: "utf8" });
export const kubedrill = (...words) =>
  process.env.KUBEDRILL
    ? run(process.env.KUBEDRILL, ...words)
    : run("cargo", "run", "--quiet", "--locked", "--", ...words);
