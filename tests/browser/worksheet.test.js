// The worksheet in Chromium, opened from a file, through to the marks for what it downloads.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { here, kubedrill, run } from "./kubedrill.js";

const exercise = join(here, "exercise.yaml");
const folder = mkdtempSync(join(tmpdir(), "kubedrill-"));
const address = (name) => pathToFileURL(join(folder, name, "worksheet.html")).href;
let browser;

before(async () => {
  for (const lang of ["en", "ko"]) kubedrill("handout", exercise, "--out", join(folder, lang), "--lang", lang);
  kubedrill("handout", exercise, "--out", join(folder, "other"), "--title", "Another week");
  const executablePath = process.env.CHROMIUM ?? run("which", "chromium").trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** A fresh profile at phone size. The test fails on any error or request of the page's. */
async function open(t, name, prepare) {
  const context = await browser.newContext({ viewport: { width: 360, height: 740 }, offline: true });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => /^(file|blob):/.test(request.url()) || faults.push(request.url()));
  page.on("dialog", (dialog) => dialog.accept());
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(address(name));
  return page;
}

/** Tabs to the next control that matches, and types there. */
async function type(page, selector, text) {
  for (let presses = 0; !(await page.evaluate((own) => document.activeElement.matches(own), selector)); presses++) {
    assert.ok(presses < 60, `the keyboard does not reach ${selector}`);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type(text);
}

async function typeCells(page, cells) {
  for (const [key, text] of Object.entries(cells)) await type(page, `[data-key=${key}]`, text);
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), type(page, "#download", "\n")]);
  const path = join(mkdtempSync(join(folder, "in-")), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

async function load(page, text) {
  await page.locator("#said").evaluate((said) => said.replaceChildren());
  await page.setInputFiles("#picker", { name: "a.yaml", mimeType: "text/plain", buffer: Buffer.from(text) });
  return page.locator("#said:not(:empty)").textContent();
}

const grade = (path) =>
  JSON.parse(kubedrill("grade", exercise, "--submissions", dirname(path), "--format", "json")).students[0];
const cells = (page) => page.locator("#student, [data-key]").evaluateAll((all) => all.map((one) => one.value));

for (const lang of ["en", "ko"]) {
  test(`a student earns full marks by keyboard alone, across a reload (${lang})`, async (t) => {
    const page = await open(t, lang);
    const owner = "ReplicaSet/web";
    await type(page, "#student", "00123");
    await type(page, ".rejected", " ");
    for (const row of [{ name: "stray", owner }, { name: "web-*", count: "2", owner }]) {
      await type(page, ".add", "\n");
      await typeCells(page, row);
    }
    await type(page, ".rejected", " ");
    await type(page, ".copy", "\n");
    for (const images of ["httpd", "nginx:1.27"]) {
      await typeCells(page, { labels: "app=web", images, status: "Running", ready: "t", node: "node" });
      await type(page, "[data-key=born]", "");
      await page.keyboard.press("ArrowDown");
    }
    await type(page, "[data-table=workloads] .add", "\n");
    await typeCells(page, { name: owner, owner: "none", desired: "3" });
    await type(page, ".rejected", " ");
    await type(page, ".none", " ");

    await page.reload();
    assert.equal(await page.textContent("#done"), "3");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    const file = await download(page);
    const { id, score, max, problems } = grade(file);
    assert.deepEqual({ id, score, max, problems }, { id: "00123", score: 4, max: 4, problems: [] });

    const elsewhere = await open(t, lang);
    await load(elsewhere, readFileSync(file));
    assert.deepEqual(await cells(elsewhere), await cells(page));
    assert.equal(readFileSync(await download(elsewhere), "utf8"), readFileSync(file, "utf8"));
  });
}

test("an untouched worksheet needs an id, and earns nothing", async (t) => {
  const page = await open(t, "en");
  await page.click("#download");
  assert.match(await page.textContent("#said"), /student id/);
  await page.keyboard.type("1");
  await page.locator(".add").first().click();
  const { score, problems } = grade(await download(page));
  assert.deepEqual({ score, problems }, { score: 0, problems: [] });
});

test("any text survives a download and a load", async (t) => {
  const text = `학생 "a': #b\\ {c}, </script>\u00a0\u0085\u2028😀`;
  const page = await open(t, "en");
  await page.fill("#student", text);
  await page.locator(".add").first().click();
  await page.fill("[data-key=name]", text);
  assert.equal(await page.getAttribute("[data-key=name]", "aria-invalid"), "true");
  const file = await download(page);
  assert.equal(grade(file).id, text);
  const elsewhere = await open(t, "en");
  await load(elsewhere, readFileSync(file));
  assert.deepEqual(await cells(elsewhere), [text, text, "1", ""]);
});

test("a file filled in by hand loads, and a bad one changes nothing", async (t) => {
  const page = await open(t, "en");
  const blank = readFileSync(join(folder, "en", "answers.yaml"), "utf8");
  const rows = "- {name: web-*, count: 2, owner: rs/web-#1} # two\n        - name: stray\n          owner:";
  const filled = blank.replace('""', "007").replace(/# - \{name.*/, rows);
  const expected = ["007", "web-*", "2", "rs/web-#1", "stray", "1", "none"];
  for (const encoding of ["utf8", "utf16le"]) {
    const saved = Buffer.from(`\ufeff${filled.replaceAll("\n", "\r\n")}`, encoding);
    assert.match(await load(page, saved), /loaded: 1\./);
    assert.deepEqual(await cells(page), expected);
  }
  assert.match(await load(page, "answers:\n  a: {b"), /line 2/);
  assert.match(await load(page, "just words"), /not an answer file/);
  assert.match(await load(page, blank), /no answers/);
  assert.deepEqual(await cells(page), expected);
});

test("work is kept per handout, until it is erased", async (t) => {
  const page = await open(t, "en");
  await page.fill("#student", "42");
  for (const [name, id] of [["other", ""], ["ko", "42"], ["en", "42"]]) {
    await page.goto(address(name));
    assert.equal(await page.inputValue("#student"), id);
  }
  assert.ok(await page.isHidden("#unsaved"));
  await page.click("#clear");
  await page.reload();
  assert.equal(await page.inputValue("#student"), "");
});

test("without storage the page warns, and still downloads", async (t) => {
  const page = await open(t, "en", () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  );
  assert.ok(await page.isVisible("#unsaved"));
  await page.fill("#student", "42");
  assert.equal(grade(await download(page)).id, "42");
});

test("endpoints and a path are typed as rows, and loaded from their short forms", async (t) => {
  const rollout = join(here, "rollout.yaml");
  kubedrill("handout", rollout, "--out", join(folder, "rollout"), "--lang", "ko");
  const page = await open(t, "rollout");
  await type(page, "#student", "7");
  await type(page, "[data-table=endpoints] .add", "\n");
  await typeCells(page, { service: "web", name: "web-*", count: "4" });
  await type(page, "[data-table=path] .add", "\n");
  await typeCells(page, { name: "Deployment/web", "most-pods": "5", "fewest-available": "3" });
  assert.equal(await page.textContent("#done"), "1");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  const report = kubedrill("grade", rollout, "--submissions", await download(page), "--format", "json");
  assert.equal(JSON.parse(report).students[0].score, 1);

  const answer = "{endpoints: {web: [{name: web-*, count: 2}], db: []}, path: {most-pods: 6}}";
  await load(page, `answers: {rollout: {roll: ${answer}}}`);
  assert.deepEqual(await cells(page), ["7", "web", "web-*", "2", "", "6", ""]);
});

test("a student's own worksheet keeps their id, stamps the download, and asks about another's file", async (t) => {
  const roster = join(folder, "class.csv");
  writeFileSync(roster, "id,name\n00123,Sample Student 1\n");
  kubedrill("handout", exercise, "--out", join(folder, "class"), "--roster", roster);
  const page = await open(t, "class/00123");
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.message()));
  await page.locator(".none").first().check();
  const file = readFileSync(await download(page), "utf8");
  const [stamp] = readFileSync(join(folder, "class/00123/answers.yaml"), "utf8").match(/"[0-9a-f]{8}"/);
  assert.ok(file.includes(`"exercise": ${stamp}`), file);

  await load(page, file.replace("00123", "00456").replace(stamp, '"00000000"'));
  assert.match(asked[0], /another version/);
  assert.equal(await page.inputValue("#student"), "00123");
});
