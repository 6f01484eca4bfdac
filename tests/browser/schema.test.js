// The JSON Schemas in an independent validator, as an editor would use them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "yaml";
import { here, kubedrill } from "./kubedrill.js";

const compile = (name) => new Ajv({ strict: false }).compile(JSON.parse(kubedrill("schema", name)));
const [isScenario, isAnswers] = ["scenario", "answers"].map(compile);

function acceptsAll(validate, folder) {
  const root = join(here, "../..", folder);
  const files = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".yaml"));
  assert.ok(files.length > 0);
  for (const name of files) {
    const document = parse(readFileSync(join(root, name), "utf8"), { merge: true, uniqueKeys: false });
    assert.ok(validate(document), `${name}: ${JSON.stringify(validate.errors)}`);
  }
}

test("every bundled exercise and right answer is valid", () => {
  acceptsAll(isScenario, "scenarios");
  acceptsAll(isScenario, "tests/recordings/lessons");
  assert.ok(isAnswers(parse(readFileSync(join(here, "../../samples/answers/sample-a.yaml"), "utf8"))));
});

test("slips are invalid", () => {
  for (const slip of [
    "title: no steps",
    "step: []",
    "steps: [{run: kubectl get pods, expects: {}}]",
    "steps: [{exit: {pod: a}}]",
    "steps: [{wait: 1s, expect: {pods: [{name: a, count: many}]}}]",
    "steps: [{wait: 1s, ask: {points: -1}}]",
    "{images: {app: broken}, steps: []}",
  ]) {
    assert.ok(!isScenario(parse(slip)), slip);
  }
  assert.ok(!isAnswers(parse("answers: {a: {b: {pods: [{nmae: c}]}}}")));
  assert.ok(!isAnswers(parse("answers: {a: {b: {any-of: []}}}")));
});
