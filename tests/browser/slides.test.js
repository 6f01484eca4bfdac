// The slides of `explain` in Chromium, by keys and by links.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { here, kubedrill, run } from "./kubedrill.js";

const folder = mkdtempSync(join(tmpdir(), "kubedrill-"));
const file = join(folder, "slides.html");
let browser;

before(async () => {
  writeFileSync(file, kubedrill("explain", join(here, "exercise.yaml"), "--format", "html", "--lang", "en"));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? run("which", "chromium").trim() });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function open(options) {
  const page = await browser.newPage(options);
  await page.goto(pathToFileURL(file).href);
  return page;
}

test("a clicker's keys show one slide at a time, and the result only when asked", async () => {
  const page = await open();
  const steps = [["PageDown", "What will happen?"], ["Space", "Move 1"], ["ArrowLeft", "What will happen?"], ["r", "Result"]];
  for (const [key, label] of steps) {
    await page.keyboard.press(key);
    assert.deepEqual(await page.locator(".slide:visible .label").allTextContents(), [label]);
  }
  await page.keyboard.press("Home");
  assert.equal(await page.locator(".slide:visible").getAttribute("id"), "s0");
});

test("the links need no script", async () => {
  const page = await open({ javaScriptEnabled: false });
  await page.locator("a[rel=next]:visible").click();
  assert.equal(await page.locator(".slide:visible").getAttribute("id"), "s1");
});

test("a slide that is too full shrinks to fit", async () => {
  const page = await open();
  await page.locator("#s1 .words").evaluate((words) => (words.innerHTML = "<p>line</p>".repeat(16)));
  await page.keyboard.press("PageDown");
  await page.waitForSelector("#s1 .words[style]");
  const [fit, hidden] = await page.locator("#s1 .words").evaluate((words) => [words.style.getPropertyValue("--fit"), words.scrollHeight - words.clientHeight]);
  assert.deepEqual([parseInt(fit) < 100, hidden], [true, 0]);
});
