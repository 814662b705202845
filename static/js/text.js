// So that "zoe" finds Zoë, and "kareth" finds Ka’Reth.
export const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'’#]/gu, "").toLowerCase().trim();
