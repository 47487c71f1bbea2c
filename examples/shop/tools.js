// The shop's own MCP server. It knows nothing of Toolfront or WebMCP.
import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { addToCart, cartOf, MAX_PACKETS, ON_SALE, PRODUCTS } from "./store.js";

const result = (data) => ({ content: [{ type: "text", text: JSON.stringify(data) }], structuredContent: data });

/** Made anew for each request, so it holds one visitor's cart and no other. */
export function toolsFor(visitor) {
  const server = new McpServer({ name: "tea-shop", version: "1.0.0" });
  const annotations = { readOnlyHint: true };
  server.registerTool("list_products", { description: "List the teas with their prices.", annotations }, () =>
    result({ products: PRODUCTS }),
  );
  if (!visitor?.name) return server;

  server.registerTool("view_cart", { description: "Show what is in the visitor's cart.", annotations }, () =>
    result(cartOf(visitor)),
  );
  server.registerTool(
    "add_to_cart",
    {
      title: "Add to cart",
      description: "Put packets of one tea in the visitor's cart.",
      inputSchema: z.object({
        product: z.enum(ON_SALE).meta({ title: "Tea" }),
        quantity: z.int().min(1).max(MAX_PACKETS).default(1).meta({ title: "Packets" }),
      }),
      annotations: { destructiveHint: false },
    },
    ({ product, quantity }) => {
      addToCart(visitor, product, quantity);
      return result(cartOf(visitor));
    },
  );
  server.registerTool(
    "empty_cart",
    { title: "Empty the cart", description: "Remove everything from the cart." },
    () => {
      visitor.cart.clear();
      return result(cartOf(visitor));
    },
  );
  return server;
}
