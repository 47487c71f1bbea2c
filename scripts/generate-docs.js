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

Toolfront needs no config. To change something, put a \`toolfront.config.json\` in the folder where you run it, or name a file with \`--config\`. Flags beat the file. It is UTF-8 (or UTF-16 with a BOM) JSON, in which comments and trailing commas are allowed.

\`\`\`json
{
  "$schema": "./node_modules/toolfront/config.schema.json",
  "version": 1,
  "site": "https://example.com",
  "exclude": ["/members"],
  "packs": { "c2pa": false },
  "tools": { "search_site": { "name": "search_recipes" } }
}
\`\`\`

## Path patterns

| Pattern | Matches |
|---|---|
| \`/members\` | that path and everything under it |
| \`/\` | the home page alone |
| \`/blog/*\`, \`*.php\` | \`*\` stands for any characters, slashes included |
| \`/blog/$\` | that path alone |
| \`/*?*print=1\` | with a \`?\`, the query counts too |
| \`!/members/join\` | not this; the last pattern that matches decides |

Case and percent-escapes are ignored, and patterns include the site's base path. An \`exclude\` that lies outside the base path also hides the same path under it. A pattern that cannot mean what it says is an error: a stray space, several paths in one string, a \`#\`, a route such as \`/users/:id\`, or a regular expression. So are a key that is given two values, and a selector that browsers refuse. To mean such a character, escape it, as in \`%20\`. These admin areas are excluded unless a \`!\` pattern lifts them: ${ADMIN_AREAS.map(code).join(", ")}.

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
