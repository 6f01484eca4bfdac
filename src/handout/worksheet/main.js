// The worksheet as a whole: keeps the work in the browser, downloads it and loads it.

import { Unreadable, answerLines, isFilled, readAnswerFile, writeAnswerFile } from "./answer-file.js";
import { all, answerOf, controls, one, press, review, showAnswer } from "./question.js";

/** @typedef {{student: string, entries: import("./answer-file.js").Entry[]}} Work */

const sheet = one(document, "#worksheet", HTMLElement);
const student = one(sheet, "#student", HTMLInputElement);
const picker = one(sheet, "#picker", HTMLInputElement);
const questions = all(sheet, ".question");
const stamps = new Map(all(sheet, ".exercise").map(({ dataset }) => [dataset.id ?? "", dataset.stamp ?? ""]));
const storageKey = `kubedrill:${sheet.dataset.handout}`;
const NO_WORK = { student: "", entries: [] };

/** One of the page's own sentences, in its language, with `{name}` filled in.
 * @param {string} name @param {Record<string, string | number>} [values] */
function words(name, values = {}) {
  const text = one(sheet, `#words [data-name="${name}"]`, HTMLElement).textContent ?? "";
  return text.replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/** @param {string} text */
function say(text) {
  one(sheet, "#said", HTMLElement).textContent = text;
}

/** @param {string} state */
const inState = (state) => questions.filter((question) => question.dataset.state === state);

/** @param {{exercise?: string, step?: string}} ids */
const placeOf = ({ exercise, step }) => JSON.stringify([exercise, step]);

/** @returns {Work} */
function currentWork() {
  const entries = questions.map((question) => {
    const { exercise = "", step = "" } = question.dataset;
    return { exercise, step, answer: answerOf(question) };
  });
  return { student: student.value, entries };
}

/** @param {Work} work */
function showWork(work) {
  const answers = new Map(work.entries.map((entry) => [placeOf(entry), entry.answer]));
  if (!student.readOnly) student.value = work.student;
  for (const question of questions) {
    showAnswer(question, answers.get(placeOf(question.dataset)));
    review(question);
  }
  showProgress();
}

function showProgress() {
  const done = inState("done").length;
  one(sheet, "progress", HTMLProgressElement).value = done;
  one(sheet, "#done", HTMLElement).textContent = String(done);
}

function save() {
  const warning = one(sheet, "#unsaved", HTMLElement);
  try {
    localStorage.setItem(storageKey, JSON.stringify(currentWork()));
    warning.hidden = true;
  } catch {
    warning.hidden = false;
  }
}

function restore() {
  try {
    showWork(JSON.parse(localStorage.getItem(storageKey) ?? "null") ?? NO_WORK);
  } catch {
    showWork(NO_WORK);
  }
}

/** @param {Element | null} question */
function changed(question) {
  if (question instanceof HTMLElement) review(question);
  say("");
  showProgress();
  save();
}

/** Offers what the student has typed in this exercise, so that a name is typed only once.
 * @param {HTMLInputElement} cell */
function suggest(cell) {
  const [list, exercise] = [cell.list, cell.closest(".exercise")];
  if (!list || !exercise) return;
  all(list, ".typed").forEach((option) => option.remove());
  const others = controls(exercise, `[list="${list.id}"]`).filter((other) => other !== cell);
  const offered = new Set(["", ...[...list.options].map((option) => option.value)]);
  for (const text of new Set(others.map((other) => other.value.trim()))) {
    if (!offered.has(text)) list.append(Object.assign(new Option("", text), { className: "typed" }));
  }
}

function download() {
  const work = currentWork();
  // Without an id, the file's name would stand in for one, and every student's would be the same.
  if (!work.student.trim()) {
    student.focus();
    return say(words("no-id"));
  }
  const file = new Blob([writeAnswerFile(work.student, work.entries, stamps)], { type: "application/yaml" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${work.student.trim().replace(/[^\p{L}\p{N}_-]+/gu, "_").slice(0, 60)}.yaml`;
  link.click();
  const [begun, blank] = [inState("begun").length, inState("blank").length];
  say(words(begun + blank > 0 ? "saved-in-part" : "saved", { file: link.download, begun, blank }));
}

/** Unlike `file.text()`, a FileReader heeds the byte order mark of UTF-16.
 * @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsText(file);
  });
}

/** @param {File} file */
async function load(file) {
  let work;
  try {
    if (file.size > Number(picker.dataset.limit)) throw new Unreadable();
    work = readAnswerFile(await textOf(file));
  } catch (error) {
    const line = error instanceof Unreadable && error.line;
    return say(line ? words("bad-line", { line }) : words("bad-file"));
  }
  const places = new Set(questions.map((question) => placeOf(question.dataset)));
  const given = work.entries.filter((entry) => answerLines(entry.answer).length > 0);
  const loaded = given.filter((entry) => places.has(placeOf(entry))).length;
  if (loaded === 0) return say(words("no-answers"));
  const isOther = [...work.stamps].some(([exercise, stamp]) => stamps.has(exercise) && stamps.get(exercise) !== stamp);
  if (isOther && !confirm(words("other-handout"))) return;
  if (inState("blank").length < questions.length && !confirm(words("replace"))) return;
  showWork({ ...work, student: work.student || student.value });
  save();
  const others = given.length - loaded;
  say(words(others > 0 ? "loaded-in-part" : "loaded", { loaded, others }));
}

/** @param {HTMLElement} question @param {HTMLElement} button */
function pressInQuestion(question, button) {
  const tables = Object.values(answerOf(question).tables);
  const hasRows = tables.some((table) => table !== "none" && table.some(isFilled));
  if (button.matches(".copy") && hasRows && !confirm(words("replace-rows"))) return;
  press(question, button, questions[questions.indexOf(question) - 1]);
  changed(question);
}

sheet.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const question = button?.closest(".question");
  if (button && question instanceof HTMLElement) pressInQuestion(question, button);
  else if (button?.id === "download") download();
  else if (button?.id === "load") picker.click();
  else if (button?.id === "clear" && confirm(words("clear"))) {
    showWork(NO_WORK);
    changed(null);
  }
});
sheet.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target !== picker) changed(target.closest(".question"));
});
sheet.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement) suggest(target);
});
picker.addEventListener("change", async () => {
  if (picker.files?.length) await load(picker.files[0]);
  picker.value = "";
});
// A second tab follows the first, or its next save would undo the other's work.
addEventListener("storage", ({ key }) => key === storageKey && restore());
addEventListener("beforeunload", (event) => {
  const isAtRisk = !one(sheet, "#unsaved", HTMLElement).hidden;
  if (isAtRisk && inState("blank").length < questions.length) event.preventDefault();
});

// A narrow screen would otherwise break `--replicas` after its hyphens.
for (const command of all(sheet, ".command code")) {
  const word = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("span"), { textContent });
  const parts = (command.textContent ?? "").split(/(\s+)/);
  command.replaceChildren(...parts.map((part) => (part.trim() ? word(part) : part)));
}

restore();
save();
