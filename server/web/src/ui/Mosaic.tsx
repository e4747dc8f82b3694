// The page's emblem: a cup and two dice, laid in tesserae.

const picture = [
  ".........................",
  ".ggggggggggg.............",
  ".ggggggggggg.............",
  "..rrrrrrrrr.......bbbbbbb",
  "..rrrrrrrrr.......bwbbbwb",
  "..rgrgrgrgr.......bbbbbbb",
  "..rrgrgrgrr.......bbbwbbb",
  "..rrrrrrrrr.......bbbbbbb",
  "...rrrrrrr........bwbbbwb",
  "...rrrrrrr..kkkkk.bbbbbbb",
  "....rrrrr...kkkwk........",
  ".....ggg....kkwkk........",
  ".....ggg....kwkkk........",
  "...ggggggg..kkkkk........",
  ".........................",
].map((row) => `.${row}..`);

const stones: Record<string, string> = { r: "red", g: "gold", b: "blue", k: "dark", w: "white" };

// The same unevenness every time, from 0 to 1, so that the floor looks laid by hand.
function wobble(x: number, y: number, salt: number): number {
  const wave = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5;
  return wave - Math.floor(wave);
}

export function Mosaic() {
  const tiles = picture.flatMap((row, y) =>
    [...row].map((stone, x) => (
      <rect
        key={`${x},${y}`}
        class={stones[stone] ?? "ground"}
        x="-4.3"
        y="-4.3"
        width="8.6"
        height="8.6"
        rx="1.2"
        opacity={stone in stones ? 0.8 + wobble(x, y, 1) * 0.2 : 0.25 + wobble(x, y, 1) * 0.75}
        transform={`translate(${x * 10 + 5} ${y * 10 + 5}) rotate(${wobble(x, y, 2) * 10 - 5})`}
      />
    )),
  );
  return (
    <svg class="mosaic" viewBox="0 0 280 150" aria-hidden="true">
      {tiles}
    </svg>
  );
}

export function Brand() {
  return (
    <a class="brand" href="./" aria-label="Tessera: all my games">
      <img src="icon.svg" alt="" width="28" height="28" />
      <span>Tessera</span>
    </a>
  );
}
