import { search } from "/.webmcp/search.js";

const query = document.querySelector("#query");
const count = document.querySelector("#count");
const list = document.querySelector("#results");
let latest = new AbortController();

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function itemOf({ url, title, section, snippet }) {
  const item = element("li");
  const heading = section && section !== title ? `${title} › ${section}` : title;
  item.append(element("a", { href: url, textContent: heading }), element("p", { textContent: snippet }));
  return item;
}

async function showResults() {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const words = query.value.trim();
  try {
    const { results } = words ? await search(words, { signal }) : { results: [] };
    if (signal.aborted) return;
    list.replaceChildren(...results.map(itemOf));
    count.textContent = words && (results.length === 1 ? "1 result" : `${results.length} results`);
  } catch (error) {
    if (!signal.aborted) count.textContent = error.message;
  }
}

query.addEventListener("input", showResults);
showResults();
