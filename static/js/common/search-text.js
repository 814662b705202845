/**
 * Drops case, accents and some punctuation, for comparing. The server sends each name both as written and in
 * ASCII, one spelling to a line, but what is typed may have marks that neither spelling has.
 */
export const searchText = (text = "") =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}'’#]/gu, "")
    .toLowerCase()
    .trim();
