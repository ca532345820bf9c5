// Throws after one line in 810,000, which the server's random games do not find.

export const name = "safe";
export const title = "Safe";
export const seats = [2, 2];
export const longest = 4;

const MOVES = Array.from({ length: 30 }, (_, number) => `dial ${number}`);

export const start = () => [];
export const turn = (dialled) => (dialled.length < longest ? dialled.length % 2 : null);
export const legal = () => MOVES;
export const scores = () => [0, 0];
export const draw = (dialled) => `<i>Dialled</i>: ${dialled.length}`;

export function play(dialled, move) {
  if ([...dialled, move].join() === "dial 7,dial 21,dial 13,dial 4") throw new Error("<u>The alarm</u> went off");
  return [...dialled, move];
}
