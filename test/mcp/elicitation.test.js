import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { beforeAll, expect, test } from "vitest";
import { startFormSite } from "../forms/site.js";
import { htmlPage } from "../support/files.js";
import { GENERATIONS, relayClient } from "./clients.js";

let site;
beforeAll(async () => {
  site = await startFormSite();
});

test.each(GENERATIONS)("the relay puts the prompt to the person at a client of %s", async (generation) => {
  const path = `/give-${generation}`;
  site.routes[path] = htmlPage(
    "Gift",
    `<div><label>Amount <input value="5"></label><button onclick="fetch('', { method: 'POST' })">Give</button></div>`,
  );
  const { client, call } = await relayClient(generation, [site.url + path], {
    capabilities: { elicitation: { form: {} } },
  });
  const [questions, answers] = [[], ["decline", "accept"]];
  client.setRequestHandler(generation === "2025" ? ElicitRequestSchema : "elicitation/create", ({ params }) => {
    questions.push([params.message, site.writes(path).length]);
    return { action: answers.shift(), content: {} };
  });
  const [{ id }] = (await call("list_page_actions")).structuredContent.actions;
  expect(JSON.stringify(await call("run_page_action", { id }))).toContain("denied");
  await call("run_page_action", { id });
  expect(questions).toEqual(Array(2).fill([expect.stringMatching(/Give.*Amount\n5/s), 0]));
  expect(site.writes(path)).toHaveLength(1);
});
