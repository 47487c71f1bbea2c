// Writes the references that follow from the config schema. With --check, prints the files that are out of date instead.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { ADMIN_AREAS } from "../dist/config/derived.js";
import { configJsonSchema } from "../dist/config/parse.js";

const code = (value) => `\`${value}\``;
const cell = (text) => text.replaceAll("|", "\\|").replace(/\s+/g, " ");
const alternativesOf = (schema) => (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];

function typeOf(schema) {
  const names = alternativesOf(schema).flatMap(({ type, enum: values, const: value, items }) => {
    if (values || value !== undefined) return (values ?? [value]).map((option) => code(JSON.stringify(option)));
    return type === "array" ? `list of ${typeOf(items ?? {})}` : (type ?? "any JSON");
  });
  return [...new Set(names)].join(", ");
}

/** The keys below a schema, as [name, schema, isRequired]. */
function childrenOf(schema, name) {
  return alternativesOf(schema).flatMap(({ properties = {}, required = [], items, additionalProperties }) => [
    ...Object.entries(properties).map(([key, child]) => [`${name}${name && "."}${key}`, child, required.includes(key)]),
    ...(items ? childrenOf(items, `${name}[]`) : []),
    ...(additionalProperties ? childrenOf(additionalProperties, `${name}.<name>`) : []),
  ]);
}

function rowsOf([name, schema, isRequired]) {
  const hasDefault = schema.default !== undefined && !["{}", "[]"].includes(JSON.stringify(schema.default));
  const fallback = isRequired ? "required" : hasDefault ? code(JSON.stringify(schema.default)) : "";
  const row = `| ${[code(name), typeOf(schema), fallback, schema.description ?? ""].map(cell).join(" | ")} |`;
  return [row, ...childrenOf(schema, name).flatMap(rowsOf)];
}

const table = (keys) =>
  ["| Key | Type | Default | Meaning |", "|---|---|---|---|", ...new Set(keys.flatMap(rowsOf))].join("\n");
const section = ([name, schema]) => {
  const keys = childrenOf(schema, name);
  return `## ${name}\n\n${schema.description}${keys.length > 0 ? `\n\n${table(keys)}` : ""}`;
};

function configReference(schema) {
  const keys = childrenOf(schema, "");
  const groups = keys.filter(([name, child]) => childrenOf(child, name).length > 0);
  const sections = groups.flatMap(([name, child]) =>
    name === "packs"
      ? [`## packs\n\n${child.description}`, ...childrenOf(child, name).map((pack) => `#${section(pack)}`)]
      : section([name, child]),
  );
  return `<!-- Generated from the config schema by \`npm run docs\`. -->

# Config

Toolfront needs no config. To change something, put a \`toolfront.config.json\` in the folder where you run it, or name a file with \`--config\`. A command-line flag overrules the file. The file is JSON in UTF-8 (or UTF-16 with a BOM), and may have comments and trailing commas.

This example names the public address, keeps agents out of one folder, switches a group of tools off, and renames a tool:

\`\`\`json
{
  "site": "https://example.com",
  "exclude": ["/members"],
  "packs": { "c2pa": false },
  "tools": { "search_site": { "name": "search_recipes" } }
}
\`\`\`

## Path patterns

Keys that choose pages, such as \`exclude\` and \`paths\`, take a list of patterns.

| Pattern | Matches |
|---|---|
| \`/members\` | That page, also as \`/members.html\`, and everything under it |
| \`/\` | Only the home page |
| \`/blog/*\`, \`*.php\` | Any characters in place of the \`*\`, including slashes |
| \`/blog/$\` | Only that page |
| \`/*?*print=1\` | Addresses with that query. Only a pattern with a \`?\` looks at the query. |
| \`!/members/join\` | Makes an exception. The last pattern that matches decides. |

Letter case does not matter. If your site lives under a path such as \`/docs/\`, start your patterns with that path. In \`exclude\`, \`/staff\` then hides \`/docs/staff\` too.

Toolfront refuses a pattern that is probably a mistake, because such a pattern would hide nothing. Examples are a stray space, two paths in one string, a \`#\`, a route such as \`/users/:id\`, and a regular expression. If a path really has such a character, escape it, as in \`%20\`. Toolfront also refuses a key that appears twice, and a CSS selector that browsers would reject.

These admin areas are excluded unless you make an exception, such as \`!/admin\`: ${ADMIN_AREAS.map(code).join(", ")}.

## Top level

${table(keys.filter((key) => !groups.includes(key)))}

${sections.join("\n\n")}
`;
}

const schema = configJsonSchema();
// Editors cannot know a site's plugins, so they must accept keys for them.
const forEditors = structuredClone(schema);
forEditors.properties.packs.additionalProperties = { type: ["boolean", "object"] };
const files = {
  "config.schema.json": `${JSON.stringify(forEditors, null, 2)}\n`,
  "docs/config.md": configReference(schema),
};
for (const [path, content] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(path, content);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== content)
    console.log(`${path} is out of date: run npm run docs`);
}
