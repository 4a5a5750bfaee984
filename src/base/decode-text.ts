// UTF-8, or what a byte-order mark says: Windows PowerShell writes UTF-16 when output is redirected.
export { legacyHookDecode as decodeText } from "@exodus/bytes/encoding-lite.js";
