import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

const tokensOf = (value) => countTokens(typeof value === "string" ? value : JSON.stringify(value));

/** What one agent spends on one task. Each text counts once, as it enters the conversation. */
export class Ledger {
  calls = 0;
  tokens = 0;
  definitions = 0;

  define(tools) {
    this.definitions = tokensOf(
      tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    );
    this.tokens += this.definitions;
  }

  call(name, input, result) {
    this.calls++;
    this.tokens += tokensOf(name) + tokensOf(input) + tokensOf(result);
  }
}
