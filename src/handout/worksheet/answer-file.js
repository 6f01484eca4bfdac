// Writes a student's work as an answer file, and reads one back.

/**
 * @typedef {Record<string, string>} Row The cells as typed, by key.
 * @typedef {Row[] | "none"} Table "none" says that there is nothing to list; no rows say nothing.
 * @typedef {{rejected: string, tables: Record<string, Table>}} Answer
 * @typedef {{exercise: string, step: string, answer: Answer}} Entry
 * @typedef {string | null | Tree[] | Map<string, Tree>} Tree
 */

/** A file that cannot be loaded, with the line at fault if there is one. */
class Unreadable extends Error {
  /** @param {number} [line] */
  constructor(line) {
    super();
    this.line = line;
  }
}

/** JSON's quoting is YAML's too, but for the characters that YAML takes only as escapes.
 * @param {string} text */
function quoted(text) {
  return JSON.stringify(text.replace(/\p{Cs}/gu, "\ufffd")).replace(
    /[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A new row starts with a count, which alone says nothing.
 * @param {Row} row */
function isFilled(row) {
  return Object.entries(row).some(([key, text]) => key !== "count" && text.trim() !== "");
}

/** @param {string} key @param {string} text */
function writtenCell(key, text) {
  if (key === "images") return `[${text.split(/[\s,]+/).filter(Boolean).map(quoted).join(", ")}]`;
  const isBare =
    /^(count|born|desired|ready|most-pods|fewest-available)$/.test(key) && /^(0|[1-9]\d*|true|false)$/.test(text);
  return isBare ? text : quoted(text);
}

/** @param {Answer} answer @returns {string[]} No lines for an answer that says nothing. */
function answerLines({ rejected, tables }) {
  const lines = rejected ? [`rejected: ${rejected}`] : [];
  for (const [name, table] of Object.entries(tables)) {
    if (table === "none") lines.push(`${name}: []`);
    else if (table.some(isFilled)) {
      lines.push(`${name}:`);
      for (const row of table.filter(isFilled)) {
        const cells = Object.entries(row).filter(([, text]) => text.trim());
        const written = cells.map(([key, text]) => `${key}: ${writtenCell(key, text.trim())}`);
        lines.push(`  - {${written.join(", ")}}`);
      }
    }
  }
  return lines;
}

/** @param {string} student @param {Entry[]} entries @param {Map<string, string>} stamps By exercise. */
function writeAnswerFile(student, entries, stamps) {
  const stamped = [...stamps].map(([exercise, stamp]) => `  ${quoted(exercise)}: ${quoted(stamp)}`);
  const lines = [`student: ${quoted(student.trim())}`, "stamps:", ...stamped, "answers:"];
  entries.forEach(({ exercise, step, answer }, at) => {
    if (exercise !== entries[at - 1]?.exercise) lines.push(`  ${quoted(exercise)}:`);
    lines.push(`    ${quoted(step)}:`, ...answerLines(answer).map((line) => `      ${line}`));
  });
  return `${lines.join("\n")}\n`;
}

/** A comment, a quoted text, a mark, or a plain text: the part of YAML that answer files use. */
const TOKEN =
  /\s*(?:#.*|("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[{}[\],:]|-(?=\s|$)|(?![&*!|>"'\s])(?:[^\s{}[\],:]|:(?![\s,{}[\]]|$)|\s+(?=[^\s#{}[\],:]))+)|$)/y;

/** @param {string} line @returns {string[]} */
function tokens(line) {
  const found = [];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < line.length; ) {
    const match = TOKEN.exec(line);
    if (!match) throw new Unreadable();
    if (match[1]) found.push(match[1]);
  }
  return found;
}

/** Takes one value off the front of a line's tokens.
 * @param {string[]} rest @returns {Tree} */
function takeValue(rest) {
  if (rest.length === 0 || /^[,}\]]$/.test(rest[0])) return null;
  const token = rest.splice(0, 1)[0];
  if (token === "[" || token === "{") {
    const [close, items] = [token === "[" ? "]" : "}", /** @type {Tree[]} */ ([])];
    const map = new Map();
    while (rest[0] !== close) {
      if (token === "[") items.push(takeValue(rest));
      else takeEntry(rest, map);
      if (rest[0] !== close && rest.shift() !== ",") throw new Unreadable();
    }
    rest.shift();
    return token === "[" ? items : map;
  }
  if (token.startsWith('"')) return JSON.parse(token);
  if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
  return /^(~|null)$/i.test(token) ? null : token;
}

/** Moves `key: value` from the tokens into `map`, and returns the key.
 * @param {string[]} rest @param {Map<string, Tree>} map */
function takeEntry(rest, map) {
  const key = takeValue(rest);
  if (typeof key !== "string" || map.has(key) || rest.shift() !== ":") throw new Unreadable();
  map.set(key, takeValue(rest));
  return key;
}

/** Nested blocks, with each `{…}` or `[…]` on one line. Anything else is refused, never guessed.
 * @param {string} text @returns {Tree} */
function parseTree(text) {
  const lines = text.split(/\r\n?|\n/).map((line, at) => ({ line, number: at + 1 }));
  const waiting = lines.filter(({ line }) => !/^```|^(---)?\s*(#|$)/.test(line)).reverse();
  const indent = () => waiting.at(-1)?.line.search(/\S/) ?? -1;
  const isItem = () => /^\s*-\s/.test(waiting.at(-1)?.line ?? "");
  let number = 0;

  /** @returns {Tree} */
  function block() {
    const depth = indent();
    const [items, map] = [/** @type {Tree[]} */ ([]), new Map()];
    if (isItem()) {
      while (indent() === depth && isItem()) {
        const item = waiting[waiting.length - 1];
        item.line = item.line.replace("-", " ");
        items.push(block());
      }
      return items;
    }
    while (waiting.length > 0 && indent() === depth) {
      const [next] = waiting.splice(-1);
      number = next.number;
      const rest = tokens(next.line);
      if (rest[1] !== ":" && map.size === 0) {
        const value = takeValue(rest);
        if (rest.length > 0) throw new Unreadable();
        return value;
      }
      const isOpen = rest.length === 2;
      const key = takeEntry(rest, map);
      if (rest.length > 0) throw new Unreadable();
      if (isOpen && (indent() > depth || (indent() === depth && isItem()))) map.set(key, block());
    }
    return map;
  }

  let tree;
  try {
    tree = block();
  } catch {
    throw new Unreadable(number);
  }
  if (waiting.length > 0) throw new Unreadable(waiting.at(-1)?.number);
  return tree;
}

/** @param {Tree | undefined} tree @returns {Map<string, Tree>} */
function asMap(tree) {
  if (tree instanceof Map) return tree;
  if (tree === null || tree === undefined) return new Map();
  throw new Unreadable();
}

/** @param {Tree} tree @returns {string} */
function cellText(tree) {
  if (Array.isArray(tree)) return tree.map(cellText).join(", ");
  if (!(tree instanceof Map)) return tree ?? "none";
  return [...tree].map(([key, value]) => `${key}=${cellText(value ?? "")}`).join(",") || "none";
}

/** The rows of a table that is written as a map from a Service's or a workload's name.
 * @param {string} table @param {Map<string, Tree>} map @returns {Tree[]} */
function keyedRows(table, map) {
  if (table === "path") {
    if (![...map.values()].some((value) => value instanceof Map)) return [map];
    return [...map].map(([name, figures]) => new Map([["name", name], ...asMap(figures)]));
  }
  if (table !== "endpoints") throw new Unreadable();
  return [...map].flatMap(([service, pods]) =>
    (Array.isArray(pods) ? pods : [pods])
      .filter((pod) => pod !== null && pod !== "none")
      .map((pod) => new Map([["service", service], ...cellsOf(pod)])),
  );
}

/** @param {Tree} row @returns {[string, Tree][]} */
function cellsOf(row) {
  return typeof row === "string" ? [["name", row]] : [...asMap(row)];
}

/** @param {string} name @param {Tree} given @returns {Table} */
function readTable(name, given) {
  if (given === null) return [];
  const tree = given instanceof Map ? keyedRows(name, given) : given;
  if (!Array.isArray(tree) && tree !== "none") throw new Unreadable();
  if (tree === "none" || tree.length === 0) return "none";
  return tree.map((row) => {
    const texts = cellsOf(row).map(([key, cell]) => [key === "image" ? "images" : key, cellText(cell)]);
    return { count: "1", ...Object.fromEntries(texts) };
  });
}

/** @param {Tree} tree @returns {Answer} */
function readAnswer(tree) {
  const parts = asMap(tree);
  const rejected = cellText(parts.get("rejected") ?? "").toLowerCase();
  if (!["", "true", "false"].includes(rejected)) throw new Unreadable();
  const tables = [...parts].filter(([name]) => name !== "rejected");
  return { rejected, tables: Object.fromEntries(tables.map(([name, rows]) => [name, readTable(name, rows)])) };
}

/** @param {string} text @returns {{student: string, entries: Entry[], stamps: Map<string, Tree>}} */
function readAnswerFile(text) {
  const root = asMap(parseTree(text));
  const entries = [...asMap(root.get("answers"))].flatMap(([exercise, steps]) =>
    [...asMap(steps)].map(([step, answer]) => ({ exercise, step, answer: readAnswer(answer) })),
  );
  return { student: cellText(root.get("student") ?? ""), entries, stamps: asMap(root.get("stamps")) };
}

export { Unreadable, answerLines, isFilled, readAnswerFile, writeAnswerFile };
