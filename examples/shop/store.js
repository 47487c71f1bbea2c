// The shop's data, in memory.
import { randomUUID } from "node:crypto";

export const PRODUCTS = [
  { id: "sencha", name: "Sencha", euros: 9, about: "A grassy green tea. Brew for one minute at 70 °C." },
  { id: "assam", name: "Assam", euros: 7, about: "A malty black tea that takes milk well." },
  { id: "rooibos", name: "Rooibos", euros: 6, about: "Sweet, red and free of caffeine." },
];

const visitors = new Map();

/** Returns the session's id. A real shop would ask for a password first. */
export function signIn(name) {
  const session = randomUUID();
  visitors.set(session, { name, cart: new Map() });
  return session;
}

export const signOut = (session) => visitors.delete(session);
export const visitorOf = (session) => visitors.get(session);

export function addToCart({ cart }, id, quantity) {
  cart.set(id, (cart.get(id) ?? 0) + quantity);
}

export function cartOf({ name, cart }) {
  const items = PRODUCTS.filter(({ id }) => cart.has(id)).map(({ id, name, euros }) => ({
    product: name,
    quantity: cart.get(id),
    euros: euros * cart.get(id),
  }));
  return { customer: name, items, totalEuros: items.reduce((sum, { euros }) => sum + euros, 0) };
}
