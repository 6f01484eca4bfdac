// The controls of one question: reads an answer from them, and shows one in them.

import { answerLines, isFilled } from "./answer-file.js";

/**
 * @typedef {import("./answer-file.js").Answer} Answer
 * @typedef {import("./answer-file.js").Row} Row
 * @typedef {import("./answer-file.js").Table} Table
 */

/**
 * @template {Element} T
 * @param {ParentNode} parent @param {string} selector @param {new () => T} type @returns {T}
 */
function one(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement[]} */
function all(parent, selector) {
  return [...parent.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/** @param {ParentNode} parent @param {string} selector */
function controls(parent, selector) {
  return all(parent, selector).filter(
    (found) => found instanceof HTMLInputElement || found instanceof HTMLSelectElement,
  );
}

/** @param {HTMLElement} table */
const noneBox = (table) => one(table, ".none", HTMLInputElement);

/** @param {HTMLElement} table @param {Row} row */
function addRow(table, row) {
  const template = one(table, "template", HTMLTemplateElement);
  const item = one(document.importNode(template.content, true), "li", HTMLLIElement);
  for (const cell of controls(item, "[data-key]")) {
    const text = row[cell.dataset.key ?? ""] ?? "";
    cell.value = text;
    // A loaded file may spell a choice in its own way, which must not be lost.
    if (cell instanceof HTMLSelectElement && cell.value !== text) {
      cell.add(new Option(text, text, true, true));
    }
  }
  one(table, ".rows", HTMLOListElement).append(item);
  return item;
}

/** @param {HTMLElement} table @returns {Row[]} */
function rowsOf(table) {
  return all(table, ".rows > li").map((item) =>
    Object.fromEntries(controls(item, "[data-key]").map((cell) => [cell.dataset.key, cell.value])),
  );
}

/** @param {HTMLElement} question @returns {Answer} */
function answerOf(question) {
  const tables = all(question, "[data-table]").map((table) => [
    table.dataset.table,
    noneBox(table).checked ? "none" : rowsOf(table),
  ]);
  const rejected = controls(question, ".rejected:checked")[0]?.value ?? "";
  return { rejected, tables: Object.fromEntries(tables) };
}

/** @param {HTMLElement} question @param {Answer["tables"]} tables */
function showTables(question, tables) {
  for (const table of all(question, "[data-table]")) {
    const rows = tables[table.dataset.table ?? ""] ?? [];
    noneBox(table).checked = rows === "none";
    one(table, ".rows", HTMLOListElement).replaceChildren();
    if (rows !== "none") rows.forEach((row) => addRow(table, row));
  }
}

/** @param {HTMLElement} question @param {Answer} [answer] */
function showAnswer(question, answer) {
  for (const choice of controls(question, ".rejected")) {
    if (choice instanceof HTMLInputElement) choice.checked = choice.value === answer?.rejected;
  }
  showTables(question, answer?.tables ?? {});
}

/** Marks the cells that are empty or malformed, and tells whether the table is complete.
 * @param {HTMLElement} table */
function checkTable(table) {
  const [isNone, filled] = [noneBox(table).checked, rowsOf(table).map(isFilled)];
  all(table, ".rows, .add").forEach((part) => (part.hidden = isNone));
  let isSound = true;
  all(table, ".rows > li").forEach((item, at) => {
    for (const cell of controls(item, "[data-key]")) {
      const isWrong = filled[at] && !cell.validity.valid;
      cell.ariaInvalid = String(isWrong);
      isSound &&= !isWrong;
    }
  });
  return isNone || (isSound && filled.includes(true));
}

/** Shows how far the answer has come. This looks at its form only.
 * @param {HTMLElement} question */
function review(question) {
  const answer = answerOf(question);
  const tablesDone = all(question, "[data-table]").map(checkTable).every(Boolean);
  const isDone = tablesDone && (answer.rejected !== "" || !question.querySelector(".rejected"));
  question.dataset.state = isDone ? "done" : answerLines(answer).length > 0 ? "begun" : "blank";
}

/** Does what a button of a question stands for, and keeps the keyboard's focus near it.
 * @param {HTMLElement} question @param {HTMLElement} button @param {HTMLElement} [previous] */
function press(question, button, previous) {
  const table = button.closest("[data-table]");
  if (button.matches(".add") && table instanceof HTMLElement) {
    controls(addRow(table, { count: "1" }), "[data-key]")[0].focus();
  } else if (button.matches(".remove") && table) {
    button.closest("li")?.remove();
    one(table, ".add", HTMLButtonElement).focus();
  } else if (button.matches(".copy") && previous) {
    showTables(question, { ...answerOf(question).tables, ...answerOf(previous).tables });
    // A pod that was new in the last step is not new in this one.
    // Nor does a step share its extremes with the last.
    const ofTheStep = '[data-key="born"], [data-key="most-pods"], [data-key="fewest-available"]';
    controls(question, ofTheStep).forEach((cell) => (cell.value = ""));
  }
}

export { all, answerOf, controls, one, press, review, showAnswer };
