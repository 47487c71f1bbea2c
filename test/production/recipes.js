// Takes the recipes out of the manual. Only their addresses, and the comment that stands for the owner's lines, change.
import { readFileSync } from "node:fs";

const MANUAL = readFileSync(new URL("../../docs/production.md", import.meta.url), "utf8");

/** The blocks of one language under the last of these headings, each of which is under the one before. */
export function blocksUnder(headings, language) {
  const section = headings.reduce((text, heading) => {
    const [, marks, rest] = new RegExp(`^(#{2,}) ${heading}\n(.*)`, "ms").exec(text);
    return rest.split(new RegExp(`^#{2,${marks.length}} `, "m"))[0];
  }, MANUAL);
  return [...section.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, block]) => block);
}

export const [BESIDE, IN_FRONT] = ["Beside the site", "In front of the site"];
export const LANGUAGES = { nginx: "nginx", Caddy: "caddyfile", Apache: "apache" };

export const withPorts = (text, ports) =>
  text
    .replaceAll(/\b3000\b/g, ports.site)
    .replaceAll(/(?<=:)8080\b/g, ports.toolfront)
    .replace("*:443", `*:${ports.front}`)
    .replace(/^example\.com \{/m, `http://:${ports.front} {\nbind 127.0.0.1`);

/** `own` takes the place of the comment that stands for the owner's lines. */
export function recipe(setUp, server, ports, own = "") {
  const [printed] = blocksUnder([setUp, server], LANGUAGES[server]);
  const listen = server === "nginx" ? `listen 127.0.0.1:${ports.front};` : "";
  return withPorts(printed, ports).replace(/# Your .*/, () => `${listen}\n${own}`);
}
