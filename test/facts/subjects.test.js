import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { facts } from "../../src/packs/facts/pack.ts";
import { html, surveySite } from "../content/surveyed-site.js";
import { projectPath } from "../support/files.js";

async function askerOf(page) {
  const { call } = await surveySite(facts, { "/page": page });
  return async (question) => (await call("answer_question", { question })).answers;
}

describe("on the company example", async () => {
  const ask = await askerOf(readFileSync(projectPath("examples/company/site/faq/index.html"), "utf8"));

  test.each([
    "Can I bring my baby?",
    "Can I take my drone?",
    "What should I bring?",
    "How much?",
    "What is the price?",
    "How much does it cost?",
    "How much is parking?",
  ])("%s has no answer", async (question) => expect(await ask(question)).toEqual([]));

  test.each([
    ["Are dogs allowed?", "Can I bring my dog?"],
    ["Can I bring my children?", "Can children come?"],
    ["How do I cancel my reservation?", "How do I cancel a booking?"],
  ])("%s has one", async (question, entry) => expect((await ask(question))[0].question).toBe(entry));
});

test("an answer that names a price tells how much", async () => {
  const ask = await askerOf(html("<h1>FAQ</h1><h2>What do I get?</h2><p>A guide, for the price of €20.</p>"));
  expect(await ask("How much?")).toHaveLength(1);
});

test("asking how long is not enough to share a subject", async () => {
  const ask = await askerOf(
    html(`<h1>FAQ</h1><h2>How long does delivery take?</h2><p>Three working days.</p>
    <h2>Do you wrap gifts?</h2><p>Yes, in paper.</p><h2>Can I delete my account?</h2><p>Yes, under Settings.</p>`),
  );
  for (const question of ["How long is the Nile?", "How long do elephants live?"])
    expect(await ask(question)).toEqual([]);
  for (const question of ["How long?", "How long is shipping?", "How long will my parcel take?"])
    expect(await ask(question), question).toHaveLength(1);
});

describe.each([
  ["headings", (question, answer) => `<h2>${question}</h2><p>${answer}</p>`],
  ["details", (question, answer) => `<details><summary>${question}</summary><p>${answer}</p></details>`],
  ["a list of terms", (question, answer) => `<dl><dt>${question}</dt><dd>${answer}</dd></dl>`],
  ["bold paragraphs", (question, answer) => `<p><b>${question}</b></p><p>${answer}</p>`],
  ["bold lines", (question, answer) => `<p><strong>${question}</strong><br>${answer}</p>`],
  ["labelled paragraphs", (question, answer) => `<p>问：${question}</p><p>${answer}</p>`],
])("three Chinese entries as %s", async (_, entry) => {
  const entries =
    entry("可以退货吗？", "七天内可以。") + entry("多久发货？", "两天。") + entry("可以带狗吗？", "可以。");
  const ask = await askerOf(html(entries, { head: "<title>常见问题</title>" }));

  test.each(["我想退货怎么办", "我想退貨怎麼辦", "买错了想退掉", "不要了能退吗"])("answer %s", async (question) => {
    expect(await ask(question)).toMatchObject([{ question: "可以退货吗？", answer: "七天内可以。" }]);
  });

  test("decline another subject", async () => expect(await ask("可以带孩子吗？")).toEqual([]));
});
