// Names come from the server both as written and folded, one spelling to a line.
// What is typed may still have marks, or punctuation, that neither spelling has.
export const bare = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}'’#]/gu, "")
    .toLowerCase()
    .trim();
