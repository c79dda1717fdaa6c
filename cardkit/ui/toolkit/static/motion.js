// Cards in flight. The page shows the new position at once; copies fly over it.

const STAGGER = 7; // px between cards that fly together
const USUAL_HEIGHT = 73; // px of a card, at a table with no heap to measure

/** Where every spot is, and every card in it. */
function survey(root) {
  const spots = new Map();
  for (const spot of root.querySelectorAll("[data-spot]")) {
    const cards = [...spot.querySelectorAll(".ck-card")].map((element) => ({
      element,
      name: element.dataset.card,
      box: element.getBoundingClientRect(),
    }));
    spots.set(spot.dataset.spot, { box: spot.getBoundingClientRect(), cards });
  }
  return spots;
}

/** The place of a named card in a spot, or else of the spot's top card, or its middle. */
function locate(spot, name, width) {
  const own = name && spot.cards.findLast((card) => card.name === name && !card.taken);
  if (own) own.taken = true;
  const like = own || spot.cards.at(-1);
  const box = like?.box ?? spot.box;
  return {
    x: box.left + box.width / 2,
    y: box.top + box.height / 2,
    width: like ? box.width : width,
    element: own?.element,
  };
}

function fly(layer, before, after, flights, beat) {
  const origin = layer.getBoundingClientRect();
  const width = ((after.get("pile") ?? after.get("stock"))?.box.height ?? USUAL_HEIGHT) / 1.4;
  const place = ({ x, y, width: wanted }, shift = 0) =>
    `translate(${x - origin.left + shift}px, ${y - origin.top}px) scale(${wanted / width})`;
  const flown = new Set();

  for (const flight of flights) {
    const source = before.get(flight.from) ?? after.get(flight.from);
    const target = flight.to === "fire" ? source : (after.get(flight.to) ?? before.get(flight.to));
    if (!source || !target) continue;
    const timing = { delay: flight.start * beat, duration: flight.length * beat, easing: "ease-in-out" };
    const template = document.createElement("template");
    template.innerHTML = flight.cards;

    for (const [index, ghost] of [...template.content.children].entries()) {
      const name = ghost.dataset.card;
      const from = locate(source, name, width);
      const to = flight.to === "fire" ? from : locate(target, name, width);
      const start = place(from, from.element ? 0 : index * STAGGER);
      const end = place(to, to.element ? 0 : index * STAGGER);
      const frames = flight.to === "fire" ? burning(start) : [{ transform: start }, { transform: end }];
      for (const frame of frames) frame.opacity ??= 1;
      // A card that was lying in view stays there until its flight begins.
      const fill = flight.from === "stock" || flown.has(name) ? "none" : "backwards";
      if (name) flown.add(name);
      ghost.style.setProperty("--card", `${width}px`);
      ghost.removeAttribute("data-card");
      ghost.style.zIndex = flight.start ? index : 10 + index;
      layer.append(ghost);
      ghost.animate(frames, { ...timing, fill }).onfinish = () => ghost.remove();
      if (flight.to !== "fire") {
        to.element?.animate({ opacity: [0, 0] }, timing.delay + timing.duration);
      }
    }
    if (flight.to === "fire") flare(layer, place(locate(source, null, width)), timing);
  }
}

function burning(at) {
  return [
    { transform: at, filter: "none" },
    { transform: at, filter: "sepia(1) saturate(7) hue-rotate(-20deg)", offset: 0.35 },
    { transform: `${at} translateY(-30%) scale(0.7)`, filter: "brightness(0.1) blur(3px)", opacity: 0 },
  ];
}

function flare(layer, at, timing) {
  const flame = layer.appendChild(document.createElement("span"));
  flame.className = "ck-flame";
  const frames = [
    { transform: `${at} scale(0.4)`, opacity: 0 },
    { transform: `${at} scale(1.1)`, opacity: 1 },
    { transform: `${at} translateY(-35%) scale(0.8, 1.3)`, opacity: 0 },
  ];
  flame.animate(frames, timing).onfinish = () => flame.remove();
}
