// Menus that open in their own time, and keep what they will not give up.
import { beforeAll, expect, test } from "vitest";
import { startFormSite } from "./site.js";

let site;
beforeAll(async () => {
  site = await startFormSite();
});

/** Runs in the page. Each menu takes several choices, and one menu is open at a time. */
function addMenus({ isInterrupted = false, fixed, forgets = false }) {
  window.chosen = { shirts: [], coats: ["S"] };
  const menus = Object.entries(window.chosen).map(([name, chosen]) => {
    const box = document.getElementById(name);
    const [chips, input, list] = box.children;
    const draw = () => {
      chips.innerHTML = chosen.map((size) => `<b>${size}</b>`).join(" ");
    };
    const show = (isOpen) => {
      list.hidden = !isOpen;
      input.ariaExpanded = isOpen;
    };
    const open = () => {
      for (const menu of menus) menu.show(false);
      show(true);
      input.focus();
    };
    input.onclick = open;
    input.onkeydown = ({ key }) => {
      if (key === "ArrowDown") open();
      if (key === "Escape") show(false);
      if (key === "Escape" && forgets) chosen.length = 0;
      if (key === "Backspace" && !list.hidden && chosen.at(-1) !== fixed) chosen.pop();
      draw();
    };
    list.onclick = ({ target }) => {
      chosen.push(target.textContent);
      draw();
    };
    draw();
    return { input, show, open };
  });
  // As a search that was put off does, when its time comes.
  if (isInterrupted) menus[1].input.addEventListener("click", menus[0].open, { once: true });
}

const menu = (name) => `<label for="${name}-box">${name}</label>
  <div id="${name}" style="border: 1px solid"><span></span>
  <input id="${name}-box" style="border: 0" role="combobox" aria-expanded="false" aria-controls="${name}-list">
  <ul id="${name}-list" role="listbox" aria-multiselectable="true" hidden>
  <li role="option">S</li><li role="option">M</li><li role="option">L</li></ul></div>`;

async function order(behaviour, values) {
  const tab = await site.open(`<form id="order" method="post">${menu("shirts")}${menu("coats")}
    <button>Order</button></form><script>(${addMenus})(${JSON.stringify(behaviour)})</script>`);
  return { result: await tab.call("prepare_order", values), chosen: await tab.page.evaluate(() => window.chosen) };
}

test("a menu that opens again while the next is worked is not taken for that one", async () => {
  const { result, chosen } = await order({ isInterrupted: true }, { shirts: ["S"], coats: ["M", "L"] });
  expect(chosen).toEqual({ shirts: ["S"], coats: ["M", "L"] });
  expect(result).toMatchObject({ filled: ["shirts", "coats"], invalid: [] });
});

test("a menu that keeps a choice which was not asked for is not reported as filled", async () => {
  const { result, chosen } = await order({ fixed: "S" }, { coats: ["M"] });
  expect(chosen.coats).toEqual(["S", "M"]);
  expect(result).toMatchObject({
    filled: [],
    invalid: [{ field: "coats", message: 'The menu still holds "S", which could not be taken away.' }],
  });
});

test("a menu that drops its choices as it closes is left to the visitor", async () => {
  const { result } = await order({ forgets: true }, { shirts: ["M"] });
  expect(result).toMatchObject({ filled: [], leftToVisitor: ["shirts"] });
});
