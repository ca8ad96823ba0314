// Runs suites that were built as WebAssembly, and prints TAP: node run-suite.mjs PROGRAM.js [OPTION...]
// A test that ends the program is noted as skipped or failed, and the rest are run after it.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const TIMEOUT_MS = 150_000;
const [program, ...options] = process.argv.slice(2);

function run(...more) {
  const settings = { encoding: "utf8", maxBuffer: Infinity, timeout: TIMEOUT_MS };
  return spawnSync(process.execPath, [program, ...more], settings);
}

/** Each paragraph is a reason, and then the tests or files that it is for. */
const exemptions = readFileSync(new URL("skipped.txt", import.meta.url), "utf8")
  .split("\n\n")
  .map((paragraph) => paragraph.trim().split("\n"));

function exemption(test) {
  const covers = (path) => path === test || (path.endsWith("/") && test.startsWith(path));
  return exemptions.find((lines) => lines.some(covers))?.[0];
}

let count = 0;
function report(isOk, test, skipped) {
  console.log(`${isOk ? "ok" : "not ok"} ${++count} ${test}${skipped ? ` # SKIP ${skipped}` : ""}`);
  if (!isOk) process.exitCode = 1;
}

const list = () => run("-l", ...options).stdout.match(/^\/.*/gm);
// Like a test, it is given a second start.
const listed = list() ?? list() ?? [];
if (listed.length === 0) report(false, "the program lists its tests");
for (const test of listed.filter(exemption)) report(true, test, exemption(test));

let left = listed.filter((test) => !exemption(test));
const stalled = new Set();
while (left.length > 0) {
  const { stdout, stderr, status, error } = run(...left.flatMap((test) => ["-p", test]));
  for (const [, verdict, test, skipped] of stdout.matchAll(
    /^(ok|not ok) \d+ (\S+)(?: # SKIP (.*))?/gm,
  )) {
    report(verdict === "ok", test, skipped);
    left = left.filter((other) => other !== test);
  }
  if (status === 0 && left.length === 0) break;
  // A long suite may simply have run out of time. A test that hangs does so again, and fails.
  if (error?.code === "ETIMEDOUT" && !stalled.has(left[0])) {
    console.log(`# Out of time in ${left[0]}, which starts again`);
    stalled.add(left[0]);
    continue;
  }

  const missing = /missing function: (?:lacking_)?(\w+)/.exec(stderr);
  if (!missing) console.error(stdout.match(/^Bail out!.*/m)?.[0] ?? "", stderr.slice(-3000));
  const test = left.shift() ?? "the program ends well";
  report(Boolean(missing), test, missing && `A browser has no ${missing[1]}()`);
}
console.log(`1..${count}`);
