/** The data in JSON text, or `undefined` where it is not JSON. A schema then says what is wrong. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
