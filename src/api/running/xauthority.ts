const localFamily = 256;
const anyFamily = 0xffff;

/**
 * The entries of an Xauthority file that are for one display. This host's are made to match any host name, since a
 * container's may differ. An entry is a family, then an address, a display number, a method and its secret, each with
 * its length before it.
 */
export function cookiesFor(authority: Buffer, display: string, hostName: string): Buffer {
  const kept: Buffer[] = [];
  for (let start = 0, end = 2; end < authority.length; start = end, end += 2) {
    const fields: string[] = [];
    while (fields.length < 4 && end + 2 <= authority.length) {
      const next = end + 2 + authority.readUInt16BE(end);
      fields.push(authority.toString("latin1", end + 2, next));
      end = next;
    }
    const [address, number] = fields;
    if (fields.length < 4 || end > authority.length) break;
    if (number !== display && number !== "") continue;
    const entry = Buffer.from(authority.subarray(start, end));
    if (entry.readUInt16BE(0) === localFamily && address === hostName) entry.writeUInt16BE(anyFamily, 0);
    kept.push(entry);
  }
  return Buffer.concat(kept);
}
