// What a key does to the token at the cursor.

export const ARROW_OF = {
  "-1,0": "^",
  "0,1": ">",
  "1,0": "v",
  "0,-1": "<",
  "-1,1": "(ne)",
  "1,1": "(se)",
  "1,-1": "(sw)",
  "-1,-1": "(nw)",
};

/**
 * The token after that key, or null if the grid has no use for the key.
 * A digit lengthens the number only if it is `prompt`, just after the key before.
 */
export function typed(grid, token, key, prompt) {
  const symbols = [...grid.symbols, ...grid.cycle].map(([symbol]) => symbol);
  const anyCase = (symbol) => !grid.letters && symbol.toLowerCase() === key.toLowerCase();
  const symbol = symbols.find((each) => each === key) ?? symbols.find(anyCase);
  if (symbol) return token.endsWith("|") ? token + symbol : symbol;

  const arrow = grid.arrows.find((each) => token.endsWith(each)) ?? "";
  const body = symbols.includes(token) && key !== "|" ? "" : token.slice(0, token.length - arrow.length);
  if (grid.arrows.includes(key)) return body + key;

  const isDigit = grid.digits && /^\d$/.test(key);
  const isLetter = grid.letters && /^[a-z]$/i.test(key);
  if (!isDigit && !isLetter && !(key.length === 1 && grid.signs.includes(key))) return key === "." ? "" : null;
  const isOpen = /[,|-]$/.test(body);
  if (key === "," || key === "|") return body && !isOpen ? body + key + arrow : token;
  const goesOn = isOpen || (prompt && isDigit && /[1-9]\d*$/.test(body));
  return (goesOn ? body : "") + key.toUpperCase() + arrow;
}
