// The agent's part in a shop, through the catalogue and cart tools.
import { Failure } from "./tab.js";
import { best, fit } from "./words.js";

const MAX_PAGE_LOADS = 3;

const optionsText = (options = {}) => (typeof options === "string" ? options : Object.values(options).join(" "));

export class Shopper {
  #tab;

  constructor(tab) {
    this.#tab = tab;
  }

  async search(filters) {
    return (await this.#tab.askAll("search_catalog", filters)).flatMap(({ products = [] }) => products);
  }

  /** The id of the variant with these options, or else the product's id and the options to ask for. */
  async find(name, options = {}) {
    const products = await this.search({ query: name });
    const wanted = optionsText(options);
    const exact = best(products, ({ title }) => fit(`${name} ${wanted}`, title));
    if (exact) return { id: exact.id };
    const product = best(products, ({ title }) => fit(name, title));
    if (!product) throw new Failure(`The catalogue has no "${name}".`);
    const { variants = [] } = await this.#tab.ask("get_product", { id: product.id });
    const variant = best(variants, (candidate) => fit(wanted, optionsText(candidate.options)));
    return variant ? { id: variant.id } : { id: product.id, options };
  }

  /** The product of the open page. */
  here() {
    return { id: this.#tab.url };
  }

  async describe({ id }) {
    return this.#tab.ask("get_product", { id });
  }

  /** The cart afterwards, or the shop's refusal as `error`. */
  add(product, quantity = 1) {
    return this.#finish("add_to_cart", { ...product, quantity });
  }

  cart() {
    return this.#finish("get_cart");
  }

  async setQuantity(name, quantity) {
    const { lines = [] } = await this.cart();
    const line = best(lines, ({ title, options }) => fit(name, `${title} ${optionsText(options)}`));
    if (!line) throw new Failure(`The cart shows no "${name}".`);
    return this.#finish("update_cart", { line: line.id, quantity });
  }

  async checkOut() {
    await this.#tab.act("proceed_to_checkout");
    if (!/checkout/i.test(this.#tab.url)) await this.#tab.act("proceed_to_checkout");
  }

  /** After a page load, the call is made again, unless the note names another or the visitor has allowed this one. */
  async #finish(name, input = {}, loads = 0) {
    const promptsBefore = this.#tab.prompts;
    const result = await this.#tab.act(name, input);
    if (result.status !== "loading") return result;
    if (loads === MAX_PAGE_LOADS) throw new Failure(`${name} keeps loading pages.`);
    const saysAgain = result.note?.includes(name) || /\bagain\b/.test(result.note ?? "");
    const other = this.#tab.toolNamedIn(result.note, name) ?? (this.#tab.prompts > promptsBefore && "get_cart");
    return other && !saysAgain ? this.#finish(other, {}, loads + 1) : this.#finish(name, input, loads + 1);
  }
}
