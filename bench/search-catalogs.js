// Retrieval tasks in languages that have no question set here, made from LibreOffice's translations (MPL 2.0, by its
// translators). A short message is the query, and the long messages that hold all its words in English are the answers.
// Translators inflect the two independently, so the task tests word forms. It does not test whole questions.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hash32 } from "../dist/core/hash.js";
import { stemmedWords } from "./search-peers.js";

const MIN_DOCUMENT_WORDS = 8;
const QUERY_WORDS = [2, 4];
const MAX_ANSWERS = 3;
const MAX_QUERIES = 600;

function catalogFolder(lang) {
  const cwd = join(tmpdir(), "toolfront-bench", `libreoffice-l10n-${lang}`);
  const folder = join(cwd, "usr/lib/libreoffice/program/resource", lang, "LC_MESSAGES");
  if (!existsSync(folder)) {
    mkdirSync(cwd, { recursive: true });
    execFileSync("apt-get", ["download", `libreoffice-l10n-${lang}`], { cwd, stdio: "pipe" });
    execFileSync("dpkg", ["-x", readdirSync(cwd).find((name) => name.endsWith(".deb")), "."], { cwd });
  }
  return folder;
}

/** The pairs of English and translation in a little-endian GNU .mo file, without contexts and accelerator marks. */
function readCatalog(file) {
  const bytes = readFileSync(file);
  const message = (table, i) => {
    const entry = bytes.readUInt32LE(table) + 8 * i;
    const start = bytes.readUInt32LE(entry + 4);
    const [text] = bytes.toString("utf8", start, start + bytes.readUInt32LE(entry)).split("\0");
    return text.split("\x04").at(-1).replace(/[_~]/g, "");
  };
  return Array.from({ length: bytes.readUInt32LE(8) }, (_, i) => [message(12, i), message(16, i)]);
}

/** `half` 0 is for choosing constants, and `half` 1 for reporting. */
export function catalogTask(lang, half = 1) {
  const folder = catalogFolder(lang);
  const messages = new Map(readdirSync(folder).flatMap((name) => readCatalog(join(folder, name))));
  const english = stemmedWords("en");
  const translated = [...messages]
    .filter(([source, text]) => source && source !== text)
    .map(([source, text]) => ({ source, text, words: english(source) }));

  const long = translated.filter(({ words }) => words.length >= MIN_DOCUMENT_WORDS);
  const distinct = [...new Map(long.map((message) => [message.text, message])).values()];
  const queries = translated
    .filter(({ source, words }) => hash32(source) % 2 === half && words.length >= QUERY_WORDS[0])
    .filter(({ words }) => words.length <= QUERY_WORDS[1])
    .map(({ text, words }) => ({
      query: text,
      relevant: distinct.flatMap((doc, id) => (words.every((word) => doc.words.includes(word)) ? [id] : [])),
    }))
    .filter(({ relevant }) => relevant.length > 0 && relevant.length <= MAX_ANSWERS)
    .sort((a, b) => hash32(a.query) - hash32(b.query))
    .slice(0, MAX_QUERIES);
  return { lang, docs: distinct.map(({ text }, id) => ({ id, title: "", text })), queries };
}
