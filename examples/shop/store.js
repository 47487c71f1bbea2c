// The shop's data, in memory.
import { randomUUID } from "node:crypto";

export const PRODUCTS = [
  { id: "sencha", name: "Sencha", euros: 9, about: "A grassy green tea. Brew for one minute at 70 °C." },
  { id: "assam", name: "Assam", euros: 7, about: "A malty black tea that takes milk well." },
  { id: "rooibos", name: "Rooibos", euros: 6, about: "Sweet, red and free of caffeine." },
  { id: "gyokuro", name: "Gyokuro", euros: 24, about: "A green tea grown in the shade.", isSoldOut: true },
];

const visitors = new Map();

/** Returns the session's id. A guest has no name, and a real shop would ask the others for a password. */
export function startSession(name, cart = new Map()) {
  const session = randomUUID();
  visitors.set(session, { name, cart });
  return session;
}

export const signOut = (session) => visitors.delete(session);
export const visitorOf = (session) => visitors.get(session);

export const MAX_PACKETS = 20;
export const ON_SALE = PRODUCTS.filter(({ isSoldOut }) => !isSoldOut).map(({ id }) => id);

export function setQuantity({ cart }, id, quantity) {
  if (!ON_SALE.includes(id) || !Number.isInteger(quantity)) return;
  if (quantity > 0) cart.set(id, Math.min(quantity, MAX_PACKETS));
  else cart.delete(id);
}

export const addToCart = (visitor, id, quantity) => setQuantity(visitor, id, (visitor.cart.get(id) ?? 0) + quantity);

export function cartOf({ name, cart }) {
  const items = PRODUCTS.filter(({ id }) => cart.has(id)).map(({ id, name, euros }) => ({
    product: name,
    quantity: cart.get(id),
    euros: euros * cart.get(id),
  }));
  return { customer: name, items, totalEuros: items.reduce((sum, { euros }) => sum + euros, 0) };
}
