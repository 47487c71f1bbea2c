import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { htmlPage } from "../support/files.js";

const FAQ = {
  "@context": "https://schema.org",
  "@type": "FAQPage",
  mainEntity: [
    {
      "@type": "Question",
      name: "Do you ship kettles abroad?",
      acceptedAnswer: { "@type": "Answer", text: "Yes, to most of Europe within a week." },
    },
  ],
};

/** A small fictional shop, by file. Its links are relative, so that it works under any base. */
export const SITE = {
  "index.html": htmlPage(
    "Kettle Works",
    `<p>We make copper kettles by hand.</p><p><a href="plans/">Plans</a> <a href="faq/">Questions</a>
    <a href="guide/descaling/">Descaling</a> <a href="guide/tea/">Tea</a> <a href="admin/">Staff</a> <a href="draft/">Draft</a></p>`,
  ),
  "plans/index.html": htmlPage(
    "Service plans",
    `<h2 id="basic">Basic</h2><p>One kettle repair a year costs 20 euros.</p>
    <h2 id="full">Full</h2><p>Any repair, and descaling of your kettle twice a year, costs 55 euros.</p>`,
  ),
  "faq/index.html": htmlPage(
    "Questions",
    "<p>What buyers of a kettle ask us most.</p>",
    `<script type="application/ld+json">${JSON.stringify(FAQ)}</script>`,
  ),
  "guide/descaling/index.html": htmlPage(
    "Descaling a kettle",
    `<p>Limescale builds up in hard water.</p><h2 id="vinegar">With vinegar</h2><p>Boil one part vinegar with two of water.</p>`,
  ),
  "guide/tea/index.html": htmlPage(
    "Water for tea",
    "<p>Il tè verde vuole acqua a 80 gradi, perché è delicato. 緑茶の入れ方。</p>",
  ),
  "admin/index.html": htmlPage("Staff", "<p>CANARY-admin kettle margins</p>"),
  "draft/index.html": htmlPage("Draft", "<p>CANARY-draft kettle</p>", '<meta name="robots" content="noindex">'),
};

/** Every file under a folder as Latin-1 text, and every symbolic link as its target. */
export function contentsOf(folder) {
  const contents = {};
  const walk = (directory) => {
    for (const entry of readdirSync(directory, { withFileTypes: true })) {
      const path = join(directory, entry.name);
      if (entry.isDirectory()) walk(path);
      else
        contents[relative(folder, path)] = entry.isSymbolicLink()
          ? `-> ${readlinkSync(path)}`
          : readFileSync(path, "latin1");
    }
  };
  walk(folder);
  return contents;
}

export const ANY_TAG = /<script type="module" src="[^"]*\/bridge\.js"[^>]*><\/script>/g;

export async function callOverHttp(home, name, input = {}) {
  return (await fetch(`${home}/.webmcp/call/${name}?input=${encodeURIComponent(JSON.stringify(input))}`)).json();
}

export const healthOf = async (home) => (await fetch(`${home}/.webmcp/health`)).json();
