// The agent that uses Toolfront's tools, through Chromium's own WebMCP.
import { PageTools } from "../../dist/node/browser/page-tools.js";
import { holdsAnswer, isFilled } from "./checks.js";
import { Ledger } from "./ledger.js";

const MAX_READS = 2;

/** Sends the question as it was asked, and reads the hits in order. It follows no cursor and no link. */
async function lookUp(task, call) {
  const { results = [] } = await call("search_site", { query: task.question });
  for (const { url } of results.slice(0, MAX_READS)) {
    const { markdown = "" } = await call("read_markdown_page", { path: url });
    if (holdsAnswer(markdown, task)) return true;
  }
  return false;
}

/** Takes the first form tool that has an argument for each value. */
async function useForm(task, call, tools, page) {
  const fits = ({ name, inputSchema }) =>
    /^(?:prepare|submit)_/.test(name) && Object.keys(task.fields).every((field) => field in inputSchema.properties);
  const tool = tools.find(fits);
  if (!tool) return false;
  const { results = "" } = await call(tool.name, task.fields);
  return task.answers ? holdsAnswer(results, task) : isFilled(page, task);
}

export async function toolAgent(page, origin, task) {
  const ledger = new Ledger();
  const tools = await PageTools.attach(page);
  const response = await page.goto(origin + task.start);
  if (!response.ok()) throw new Error(`${task.start} answers ${response.status()}.`);
  await tools.settle();
  const offered = tools.list();
  ledger.define(offered);
  async function call(name, input) {
    const tool = offered.find((candidate) => candidate.name === name);
    const { output, errorText } = await tools.call(tool, input);
    ledger.call(name, input, output ?? errorText);
    return output ?? {};
  }
  const isSolved = await (task.form ? useForm(task, call, offered, page) : lookUp(task, call));
  return { ...ledger, isSolved };
}
