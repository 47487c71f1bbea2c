// Reads the manual as a reader's tools would: its links, its commands and its config examples.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { distance } from "fastest-levenshtein";
import jsonc from "jsonc-parser";
import MarkdownIt from "markdown-it";
import { createProgram } from "../../src/cli/program.ts";
import { configJsonSchema, parseConfigWithoutPlugins } from "../../src/config/parse.ts";
import { projectPath } from "../support/files.js";

const SCHEMA = configJsonSchema();
const markdown = new MarkdownIt();

export function parsePage(file, text = readFileSync(projectPath(file), "utf8")) {
  const blocks = markdown.parse(text, {});
  const inline = blocks.flatMap(({ children }) => children ?? []);
  const seen = new Map();
  const anchors = blocks.flatMap(({ type }, i) => {
    if (type !== "heading_open") return [];
    // As GitHub makes them.
    const words = blocks[i + 1].children.map(({ content }) => content).join("");
    const slug = words.toLowerCase().replace(/[^\p{L}\d _-]/gu, "");
    seen.set(slug, (seen.get(slug) ?? -1) + 1);
    return (seen.get(slug) ? `${slug}-${seen.get(slug)}` : slug).replaceAll(" ", "-");
  });
  return {
    file,
    anchors,
    links: inline.flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []),
    spans: inline.filter(({ type }) => type === "code_inline").map(({ content }) => content),
    fenced: (...languages) =>
      blocks.filter(({ type, info }) => type === "fence" && languages.includes(info)).map(({ content }) => content),
  };
}

export const PAGES = [
  "README.md",
  ...readdirSync(projectPath("docs")).map((name) => `docs/${name}`),
  ...readdirSync(projectPath("examples")).map((name) => `examples/${name}/README.md`),
]
  .filter((file) => file.endsWith(".md") && existsSync(projectPath(file)))
  .map((file) => parsePage(file));

export function brokenLinks(page) {
  return page.links.filter((link) => {
    if (/^[a-z]+:/.test(link)) return false;
    const [path, anchor] = decodeURIComponent(link).split("#");
    const file = path ? join(dirname(page.file), path) : page.file;
    const target = path ? PAGES.find((other) => other.file === file) : page;
    return anchor ? !target?.anchors.includes(anchor) : !existsSync(projectPath(file));
  });
}

const FAILS = "fails with ";

/** The commands of the `sh` blocks. A comment line below a command is what it prints, or the error that it fails with. */
export function shellCommands(page) {
  const commands = [];
  for (const block of page.fenced("sh")) {
    const before = commands.length;
    for (const line of block.replaceAll("\\\n", "").trim().split("\n")) {
      const [, comment] = /^# (.*)/.exec(line) ?? [];
      if (!comment) commands.push({ line: line.replace(/ +# .*/, ""), prints: [], code: 0 });
      else if (comment.startsWith(FAILS))
        Object.assign(commands.at(-1), { code: 1, prints: [comment.slice(FAILS.length)] });
      else if (commands.length > before) commands.at(-1).prints.push(comment);
    }
  }
  return commands;
}

/** Our command's arguments, wherever in a line it starts. */
const OURS = /(?:(?:^|&& |-- |run: |\.bin\/)toolfront|dist\/cli\/main\.js) ((?:'[^']*'|[^&|\n])+)/gm;
export const argumentsIn = (text) => [...text.matchAll(OURS)].map(([, rest]) => rest);

/** Splits the arguments with bash, and gives them to the command's own parser. Nothing is run. */
export function parseArguments(text) {
  const words = /^[\w\s./:-]*$/.test(text)
    ? text.trim().split(/\s+/)
    : execFileSync("bash", ["-fc", `printf '%s\\0' ${text.replace(/<(\w+)>/g, "$1")}`], { encoding: "utf8" })
        .split("\0")
        .slice(0, -1);
  const program = createProgram();
  let parsed = {};
  for (const command of [program, ...program.commands]) command.configureOutput({ writeOut() {}, writeErr() {} });
  for (const command of program.commands)
    command.action(() => (parsed = { name: command.name(), args: command.processedArgs, flags: command.opts() }));
  try {
    program.parse(words, { from: "user" });
  } catch (error) {
    if (error.exitCode !== 0) throw error;
  }
  return parsed;
}

/** Within a sentence, a command may go without its arguments. */
const LEFT_OUT = ["commander.missingArgument", "commander.missingMandatoryOptionValue"];

export function wrongCommands(page) {
  const scripts = page.fenced("json", "toml").flatMap((block) => block.match(/(?<=")[^"\n]*toolfront [^"\n]*/g) ?? []);
  const whole = [...shellCommands(page).map(({ line }) => line), ...page.fenced("yaml"), ...scripts];
  const problems = (lines, forgiven) =>
    lines.flatMap(argumentsIn).flatMap((text) => {
      try {
        parseArguments(text);
        return [];
      } catch (error) {
        return forgiven.includes(error.code) ? [] : `${text}: ${error.message}`;
      }
    });
  return [...problems(whole, []), ...problems(page.spans, LEFT_OUT)];
}

/** JSON counts as a config if it has one of the config's keys, or a slip of one. */
const isConfig = (value) =>
  Object.keys(value ?? {}).some((key) => Object.keys(SCHEMA.properties).some((known) => distance(key, known) <= 1));

function readJson(text) {
  const errors = [];
  const value = jsonc.parse(text, errors, { allowTrailingComma: true });
  return errors.length === 0 ? value : undefined;
}

export function configsIn(page) {
  const inSentences = page.spans.map((span) => readJson(span) ?? readJson(`{${span}}`));
  return [...page.fenced("json").map(readJson), ...inSentences].filter(isConfig);
}

function hasKey(schema, [key, ...rest]) {
  if (key === undefined) return true;
  if (schema.items) return hasKey(schema.items, [key, ...rest]);
  if (schema.anyOf) return schema.anyOf.some((option) => hasKey(option, [key, ...rest]));
  const inner = schema.properties?.[key] ?? schema.additionalProperties;
  return !!inner && hasKey(inner, rest);
}

export function wrongConfigs(page) {
  const refused = configsIn(page).flatMap((config) => {
    try {
      parseConfigWithoutPlugins(config, "", () => {});
      return [];
    } catch (error) {
      return error.message;
    }
  });
  const isKey = (span) => /^\w+(\.[\w-]+)+$/.test(span) && !/\.(md|txt|[jt]s|json|sqlite)\b/.test(span);
  const isGroup = (schema) => !!(schema?.properties ?? schema?.anyOf);
  const keys = page.spans.filter((span) => isKey(span) && isGroup(SCHEMA.properties[span.split(".")[0]]));
  return [
    ...page.fenced("json").filter((block) => readJson(block) === undefined),
    ...refused,
    ...keys.filter((key) => !hasKey(SCHEMA, key.split("."))),
  ];
}
