import { describe, expect, it } from "vitest";
import { ToolError } from "../../src/core/errors.ts";
import { listFoundFacts } from "../../src/packs/facts/facts.ts";
import { facts } from "../../src/packs/facts/pack.ts";
import { MAX_QUESTIONS } from "../../src/packs/facts/survey/questions.ts";
import { html, ORIGIN, surveySite } from "../content/surveyed-site.js";
import { jsonLd } from "./json-ld.js";
import { SMALL_FAQS } from "./small-faqs.js";

const faqPage = (entries) => ({
  "@type": "FAQPage",
  mainEntity: entries.map(([name, text]) => ({
    "@type": "Question",
    name,
    acceptedAnswer: { "@type": "Answer", text },
  })),
});
const found = async (pages) =>
  (await listFoundFacts((await surveySite(facts, pages)).snapshot))
    .filter(({ kind }) => kind === "question")
    .map(({ fact }) => fact);

describe("finding questions", () => {
  const [Q, A] = ["Do you ship abroad?", 'Yes, see <a href="/rates">our rates</a>.'];

  it.each([
    ["JSON-LD", jsonLd(faqPage([[Q, A]]))],
    [
      "JSON-LD by reference",
      jsonLd({
        "@graph": [
          { "@type": ["Question"], name: Q, acceptedAnswer: [{ "@id": "#a" }] },
          { "@id": "#a", text: A },
        ],
      }),
    ],
    [
      "microdata",
      `<div itemscope itemtype="https://schema.org/FAQPage"><div itemprop="mainEntity" itemscope itemtype="https://schema.org/Question">
      <b itemprop="name">${Q}</b><div itemprop="acceptedAnswer" itemscope><p itemprop="text">${A}</p></div></div></div>`,
    ],
    ["details", `<details><summary>${Q}<span aria-hidden="true">v</span></summary><p>${A}</p></details>`],
    ["a list that opens by links", `<dl><dt><a href="#a1">${Q}</a></dt><dd id="a1">${A}</dd></dl>`],
    ["upper-case details", `<DETAILS><SUMMARY>Q: ${Q}</SUMMARY>${A}</DETAILS>`],
    ["a definition list", `<dl><dt>${Q}</dt><dd hidden>${A}</dd><dt>Weight</dt><dd>2 kg</dd></dl>`],
    [
      "an accordion",
      `<h3><button aria-expanded="false" aria-controls="p">${Q}</button></h3><div id="p" hidden><p>${A}</p></div>`,
    ],
    ["a heading on a FAQ page", `<h2>FAQ</h2><h3>${Q}</h3><p>${A}</p>`],
    ["markup repeated as JSON-LD", `${jsonLd(faqPage([[Q, A]]))}<details><summary>${Q}</summary>${A}</details>`],
  ])("reads %s", async (_, markup) => {
    expect(await found({ "/help": html(`<h1>Help</h1><p>Read on.</p>${markup}`) })).toEqual([
      { question: Q, answer: "Yes, see [our rates](/rates).", source: expect.stringMatching(/^\/help(#|$)/) },
    ]);
  });

  it("cites the section that shows the answer", async () => {
    const page = html(`<h1>Shop</h1><h2 id="post">Postage</h2><details><summary>${Q}</summary>${A}</details>
      <h2 id="why">Why tea?</h2><p>It is good.</p><h2>Other</h2><p>Not an answer.</p>`);
    expect((await found({ "/": page })).map(({ source, answer }) => [source, answer])).toEqual([
      ["/#post", expect.stringContaining("Yes")],
      ["/#why", "It is good."],
    ]);
  });

  it("takes no question that a page puts to its reader, outside the FAQ", async () => {
    const home = html(`<h1>Walks</h1><h2>No agent at hand?</h2><p>Ask "Can I bring my dog?" in a terminal.</p>
      <h2>Ready to go?</h2><p>Book now.</p><h2>Prices</h2><p>Low.</p><h2>Maps</h2><p>Free.</p><h2>Team</h2><p>Us.</p>`);
    const faq = html("<h1>FAQ</h1><h2>Lost your ticket?</h2><p>Call us.</p>");
    expect((await found({ "/": home, "/faq": faq })).map(({ question }) => question)).toEqual(["Lost your ticket?"]);
  });

  it("takes questions without a mark where the language or the place shows them to be", async () => {
    const questions = await found({
      "/zh": html(
        "<h1>帮助</h1><h2>如何收费</h2><p>按月。</p><h2>可以退款吗</h2><p>可以。</p><h2>支持哪些浏览器</h2><p>全部。</p>",
      ),
      "/domande-frequenti": html("<h1>Aiuto</h1><details><summary>Spedizioni</summary>Gratuite.</details>"),
    });
    expect(questions.map(({ question }) => question)).toEqual([
      "Spedizioni",
      "如何收费",
      "可以退款吗",
      "支持哪些浏览器",
    ]);
  });

  it("keeps text that speaks of tags, and decodes entities", async () => {
    const [fact] = await found({ "/": html(jsonLd(faqPage([["Is R&amp;D in a <div>?", "Use <div> &amp; go."]]))) });
    expect([fact.question, fact.answer]).toEqual(["Is R&D in a <div>?", "Use <div> & go."]);
  });

  it.each([
    [
      "a long chapter that asks now and then",
      [1, 2, 3].map((i) => `<h2>Why ${i} ways?</h2><p>So.</p>${"<h2>Topic</h2><p>Text.</p>".repeat(5)}`).join(""),
    ],
    [
      "a table of contents",
      '<dl><dt><a href="/a">What is tea?</a></dt><dd><dl><dt><a href="/a#b">Leaves</a></dt></dl></dd></dl>',
    ],
    ["a slogan", "<h2>Ready to start?</h2><p>Call us.</p>"],
    ["a disclosure that asks nothing", "<details><summary>Show the code</summary>x = 1</details>"],
    ["method names", ["empty?", "any?", "nil?"].map((name) => `<h2>${name}</h2><p>A test.</p>`).join("")],
    ["teasers", [1, 2, 3].map((i) => `<h2><a href="/p${i}">Why post ${i}?</a></h2><p>Because…</p>`).join("")],
    ["hidden markup", `<div hidden><details><summary>${Q}</summary>CANARY</details></div>`],
    ["a visitor's comment", `<div id="comments"><dl><dt>${Q}</dt><dd>Spam</dd></dl></div>`],
    ["a question with no answer", jsonLd({ "@type": "Question", name: Q, suggestedAnswer: { text: "Maybe" } })],
    [
      "broken data",
      `<script type="application/ld+json">{"@type":</script>${jsonLd([null, 7, { "@type": {}, mainEntity: [[]] }])}`,
    ],
  ])("offers no tool for %s", async (_, markup) => {
    expect((await surveySite(facts, { "/": html(`<h1>Home</h1><p>Hello.</p>${markup}`) })).tools).toEqual([]);
  });

  it("stops at its limit", async () => {
    const entries = Array.from({ length: MAX_QUESTIONS + 1 }, (_, i) => [`What is item ${i}?`, "A thing."]);
    expect(await found({ "/": html(jsonLd(faqPage(entries))) })).toHaveLength(MAX_QUESTIONS);
  });
});

describe.each(Object.entries(SMALL_FAQS))("a small FAQ in %s", async (_, { entries, unrelated }) => {
  const { call } = await surveySite(facts, { "/faq": html(jsonLd(faqPage(entries))) });

  it.each(
    entries.flatMap(([question, answer, ...others]) => [question, ...others].map((asked) => [asked, question, answer])),
  )("answers %s", async (asked, question, answer) => {
    const { answers } = await call("answer_question", { question: asked });
    expect(answers[0]).toEqual({ question, answer, url: `${ORIGIN}/faq` });
  });

  it.each([...unrelated, "???", " "])("declines %s", async (question) => {
    expect(await call("answer_question", { question })).toEqual({ count: 0, answers: [] });
  });
});

describe("answer_question", () => {
  it.each([6000, 1000])("gives at most three answers, cut to fit %i characters", async (maxChars) => {
    const entries = [1, 2, 3, 4, 5].map((i) => [`How do I brew tea ${i}?`, 'Say "hot".\n'.repeat(500)]);
    const { call } = await surveySite(facts, { "/": html(jsonLd(faqPage(entries))) });
    const { count, answers } = await call("answer_question", { question: "brewing tea" }, { maxChars });
    expect(count).toBe(3);
    expect(answers.every(({ answer, truncated }) => truncated && answer.endsWith('". …'))).toBe(true);
  });

  const pages = { "/faq": html(jsonLd(faqPage(SMALL_FAQS.English.entries))) };
  const ask = async ({ call }, question, context) => (await call("answer_question", { question }, context)).answers;

  it("lets the config correct, add and hide answers", async () => {
    const options = {
      questions: [
        { question: "what is your refund policy", answer: "Sixty days." },
        { question: "Is there parking?", answer: "Behind the shop.", source: "/visit" },
      ],
      hide: ["question:Which payment methods do you accept?"],
    };
    const site = await surveySite(facts, pages, { options });
    expect(await ask(site, "refund")).toEqual([{ ...options.questions[0], url: `${ORIGIN}/faq` }]);
    expect(await ask(site, "parking")).toMatchObject([{ answer: "Behind the shop.", url: `${ORIGIN}/visit` }]);
    expect(await ask(site, "PayPal")).toEqual([]);
    expect(
      (await listFoundFacts(site.snapshot, options.hide)).filter(({ hidden }) => hidden).map(({ id }) => id),
    ).toEqual(options.hide);

    const snapshot = () => Promise.reject(new ToolError("not_ready", "Not indexed yet."));
    expect(await ask(site, "parking", { snapshot })).toHaveLength(1);
    expect((await site.call("answer_question", { question: "PayPal" }, { snapshot })).count).toBe(0);
  });

  it("stops answering from a page as soon as it is excluded", async () => {
    const site = await surveySite(facts, pages);
    expect(await ask(site, "PayPal")).toHaveLength(1);
    expect(await ask(site, "PayPal", { exclude: ["/faq"] })).toEqual([]);
  });

  it.each([[["question"]], [SMALL_FAQS.English.entries.map(([question]) => `question:${question}`)]])(
    "is not offered once all is hidden",
    async (hide) => expect((await surveySite(facts, pages, { options: { hide } })).tools).toEqual([]),
  );
});
