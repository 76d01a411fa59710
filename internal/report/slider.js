(() => {
  const slider = document.getElementById("move");
  const { Width: width, Height: height } = example;
  const lastMove = example.Moves.length;

  function add(parent, name, attributes) {
    const node = document.createElementNS(parent.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    return parent.appendChild(node);
  }

  const isStone = (symbol) => symbol === "X" || symbol === "O";
  const column = (p) => p % width;
  const row = (p) => Math.floor(p / width);

  // side is 1 for Black's stone or influence, -1 for White's, and 0 for a dot.
  function side(symbol) {
    if (symbol === ".") return 0;
    return symbol === "X" || symbol >= "a" ? 1 : -1;
  }

  function tint(symbol, stoneLevel) {
    const level = isStone(symbol) ? stoneLevel : "abcdefg".indexOf(symbol.toLowerCase());
    return (side(symbol) > 0 ? example.Black : example.White)[level];
  }

  function drawGrid(svg) {
    const label = (x, y, text) => (add(svg, "text", { x, y }).textContent = text);
    let lines = "", stars = "";
    for (let x = 0; x < width; x++) {
      lines += `M${x} 0V${height - 1}`;
      label(x, -0.9, example.Letters[x]);
    }
    for (let y = 0; y < height; y++) {
      lines += `M0 ${y}H${width - 1}`;
      label(-1, y, height - y);
    }
    for (const x of example.StarColumns ?? []) for (const y of example.StarRows ?? []) stars += `M${x} ${y}h0`;
    add(svg, "path", { d: lines, stroke: "#464646", "stroke-width": 0.03 });
    add(svg, "path", { class: "stars", d: stars, stroke: "#464646", "stroke-width": 0.22, "stroke-linecap": "round" });
  }

  // ground tints each point. A stone on the other side's ground is dead, and gets a cross.
  function drawBoard(id, stones, ground, stoneLevel, lastPoint) {
    const svg = document.getElementById(id);
    svg.replaceChildren();
    svg.setAttribute("viewBox", `-1.5 -1.4 ${width + 1} ${height + 0.9}`);
    [...ground].forEach((symbol, p) => {
      const cell = { x: column(p) - 0.5, y: row(p) - 0.5, width: 1, height: 1, "shape-rendering": "crispEdges" };
      if (side(symbol)) add(svg, "rect", { ...cell, fill: tint(symbol, stoneLevel) });
    });
    drawGrid(svg);
    [...stones].forEach((symbol, p) => {
      if (!isStone(symbol)) return;
      const cx = column(p), cy = row(p);
      const [fill, mark] = symbol === "X" ? ["#1a1a1a", "#fff"] : ["#fff", "#1a1a1a"];
      add(svg, "circle", { cx, cy, r: 0.43, fill, stroke: "#1a1a1a", "stroke-width": 0.04 });
      if (p === lastPoint) add(svg, "circle", { cx, cy, r: 0.15, fill: mark });
      if (ground && side(ground[p]) === -side(symbol)) {
        add(svg, "path", { d: `M${cx - 0.22} ${cy - 0.22}l.44 .44m0 -.44l-.44 .44`, stroke: mark, "stroke-width": 0.08 });
      }
    });
  }

  // accuracy words the share of empty points, of those with a final owner, whose influence has the owner's sign.
  function accuracy(frame) {
    let scored = 0, credit = 0;
    [...example.Owners].forEach((owner, p) => {
      if (owner === "." || isStone(frame[p])) return;
      scored++;
      credit += (1 + side(owner) * side(frame[p])) / 2;
    });
    return scored ? ` The map predicts the owner of ${((100 * credit) / scored).toFixed(1)}% of ${scored} empty points.` : "";
  }

  function show(wanted) {
    slider.value = wanted; // The slider keeps it in range.
    const move = Number(slider.value), frame = example.Frames[move];
    drawBoard("influence", frame, frame, example.Black.length - 1, example.Points[move - 1]);
    const played = move === 0 ? "the start." : `${example.Moves[move - 1]}.${accuracy(frame)}`;
    document.getElementById("reading").textContent = `Move ${move} of ${lastMove}: ${played}`;
  }

  const step = (moves) => show(Number(slider.value) + moves);
  for (const [id, moves] of Object.entries({ first: -lastMove, previous: -1, next: 1, last: lastMove })) {
    document.getElementById(id).addEventListener("click", () => step(moves));
  }
  slider.addEventListener("input", () => step(0));
  document.addEventListener("keydown", (event) => {
    const moves = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!moves || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault(); // A slider with the focus would otherwise move twice.
    step(moves);
  });

  drawBoard("territory", example.Final, example.Owners, example.Owned, -1);
  show(50);
  window.addEventListener("pageshow", () => step(0)); // After Back, a browser may have moved the slider.
})();
