// Text as search and the filters compare it. It agrees with `folded` in src/base/text.rs.

/** Letters that Unicode does not decompose into a plain letter and an accent. */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };

/**
 * Without accents, and in lower case.
 * @param {string} text
 */
export function fold(text) {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "");
  // Letter by letter, so that a final Σ is no special case.
  const lower = bare.replace(/\p{Changes_When_Lowercased}/gu, (letter) => letter.toLowerCase());
  return lower.replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter]);
}
