import { expect, it } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { jsonLd } from "./json-ld.js";

it("offers the facts that a site has, under the owner's names and with the owner's additions", async () => {
  const service = jsonLd({ "@type": "Service", name: "网站审计", offers: { price: 2000, priceCurrency: "CNY" } });
  const faq =
    '<h2 id="faq">常见问题</h2><details><summary>网站审计如何收费？</summary><p>每个网站 2000 元。</p></details>';
  const config = {
    packs: { facts: { questions: [{ question: "可以退款吗？", answer: "七天内可以。" }] } },
    tools: { answer_question: { name: "answer_webmcp_question" }, get_services: { name: "get_webmcp_services" } },
  };
  const site = await serve({ "index.html": htmlPage("首页", faq, service) }, { config });
  const { call, names, errors } = await openTab(site.url);

  const { answers } = await call("answer_webmcp_question", { question: "审计多少钱" });
  expect(answers).toEqual([
    { question: "网站审计如何收费？", answer: "每个网站 2000 元。", url: expect.stringContaining(`${site.url}/#`) },
  ]);
  expect((await call("read_markdown_page", { path: answers[0].url })).markdown).toContain("每个网站 2000 元。");
  expect((await call("answer_webmcp_question", { question: "怎么退款" })).answers[0].answer).toBe("七天内可以。");
  expect((await call("get_webmcp_services")).services).toEqual([
    { name: "网站审计", type: "Service", price: "2000", currency: "CNY", source: `${site.url}/` },
  ]);
  expect(await names()).not.toContain("get_site_profile");
  expect(errors).toEqual([]);
});
