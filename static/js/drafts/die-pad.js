// Labels the faces of a draft's pad. The numbers and the table are from screens/draft_pad.py.

function sheet(html) {
  return new DOMParser().parseFromString(html, "text/html").querySelector("[data-rolls]")?.dataset;
}

// `sheets` are as last seen, by character. A further attempt has the `roll` of its first.
export function labelFaces(form, { action, values, roll }, sheets) {
  if (!form?.dataset.meanings) return;
  const asked = new URLSearchParams(`${roll ?? values}&${new URLSearchParams(new FormData(form))}`);
  const roller = sheet(sheets.get(asked.get("by")));
  if (!roller) return;
  const rolls = JSON.parse(roller.rolls);
  const name = asked.has("skill")
    ? `skill-${asked.get("skill")}`
    : asked.has("weapon")
      ? `weapon-${asked.get("weapon")}`
      : action;
  const [adds, leastTarget] = rolls[name] ?? rolls.skill;
  const against = asked.has("weapon")
    ? sheet(sheets.get(asked.get("target")))?.defence
    : asked.get("against");
  const lead = adds + Number(asked.get("dm")) - Math.max(Number(against ?? 0), leastTarget);

  const { first, rows, verdicts } = JSON.parse(form.dataset.meanings);
  const row = rows[Math.max(0, Math.min(lead - first, rows.length - 1))];
  form.querySelectorAll(".face").forEach((face, place) => {
    const [verdict, word] = verdicts[row[place]];
    face.className = `face ${verdict}`;
    face.querySelector("small").textContent = word;
  });
}
