// Plays each game with the client's rules, and reads each turn's forecast off a drawn field.
async (games) => {
  const load = (name) => import(`/static/emberfall/${name}.js`);
  const [{ Field }, { blaze }, { play }] = await Promise.all(
    ["field", "rules/blaze", "rules/run"].map(load),
  );
  const frame = document.createElement("div");
  const field = new Field(frame);
  const read = ({ dataset, style, textContent }) =>
    [
      dataset.mark,
      style.getPropertyValue("--row"),
      style.getPropertyValue("--column"),
      dataset.way ?? textContent,
    ].join(" ");

  const playGame = ({ opening, moves }) => {
    let view = opening;
    return moves.map((move) => {
      const forecast = move.startsWith("blaze") ? blaze(view) : null;
      field.draw(view, forecast);
      view = play(view, move);
      const events = forecast?.frames.map(({ event }) => event) ?? [];
      return { view, events, marks: [...frame.querySelectorAll("[data-mark]")].map(read).sort() };
    });
  };
  return JSON.stringify(JSON.parse(games).map(playGame));
};
