import { setTimeout as sleep } from "node:timers/promises";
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

async function giving(path, args = []) {
  site.routes[path] = htmlPage(
    "Gift",
    `<button onclick="fetch('', { method: 'POST' })">Give</button><button>Keep</button>`,
  );
  const relayed = await relayClient("2026", [site.url + path, ...args], {
    capabilities: { elicitation: { form: {} } },
  });
  const [give, keep] = (await relayed.call("list_page_actions")).structuredContent.actions;
  return { ...relayed, give, keep };
}

test("the relay goes on after a client has dropped a question", async () => {
  const { client, call, give, keep } = await giving("/dropped");
  client.setRequestHandler("elicitation/create", ({ params }) => {
    if (params.message.includes("Keep")) throw new Error("Dropped");
    return { action: "accept", content: {} };
  });
  await expect(call("run_page_action", { id: keep.id })).rejects.toThrow("Dropped");
  expect((await call("run_page_action", { id: give.id })).structuredContent.status).toBe("done");
  expect(site.writes("/dropped")).toHaveLength(1);
});

test("the relay's time limit leaves out the time that a person takes", async () => {
  const { client, call, give } = await giving("/late", ["--timeout", "8"]);
  client.setRequestHandler("elicitation/create", async () => {
    await sleep(9000);
    return { action: "accept", content: {} };
  });
  expect((await call("run_page_action", { id: give.id })).structuredContent.status).toBe("done");
  expect(site.writes("/late")).toHaveLength(1);
});
