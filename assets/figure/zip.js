// An archive without compression, so that many files take one download.

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});
const FIRST_DAY = 0x21;

function checksum(bytes) {
  return ~bytes.reduce((sum, byte) => CRC_TABLE[(sum ^ byte) & 255] ^ (sum >>> 8), ~0);
}

/** `files` holds pairs of a name in ASCII and a text. */
export function zipped(files) {
  const shorts = (...values) => Uint8Array.from(values.flatMap((value) => [value, value >>> 8]));
  const long = (value) => [value & 0xffff, value >>> 16];
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [name, text] of files) {
    const bytes = new TextEncoder().encode(text);
    const facts = [10, 0, 0, 0, FIRST_DAY, ...[checksum(bytes), bytes.length, bytes.length].flatMap(long), name.length, 0];
    entries.push(shorts(0x4b50, 0x0403, ...facts), name, bytes);
    directory.push(shorts(0x4b50, 0x0201, 10, ...facts, 0, 0, 0, 0, 0, ...long(offset)), name);
    offset += 30 + name.length + bytes.length;
  }
  const size = directory.reduce((sum, part) => sum + part.length, 0);
  const end = shorts(0x4b50, 0x0605, 0, 0, files.length, files.length, ...long(size), ...long(offset), 0);
  return new Blob([...entries, ...directory, end]);
}
