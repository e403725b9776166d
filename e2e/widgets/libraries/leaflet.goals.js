import { does, sees } from '../support/goals.js'

async function openShape(you) {
  const shape = /(@\d+) [^@\n]*\bred\b/.exec(await you.look())?.[1]
  return you.click(shape ?? 'red circle')
}

async function pan(you) {
  await you.drag(await you.point('Van', [0, -120]), await you.point('Van', [100, -70]))
}

async function moveRound(you) {
  const through = [await you.point('Van', [0, 60]), await you.point('Van', [200, 60])].join(' ')
  await you.drag('Van', await you.point('Van', [200, 20]), through)
}

export const goals = {
  plan: [
    sees('learn that it is drawn', (you) => you.look(), /\bdrawn\b/),
    sees("read a marker's popup", (you) => you.click('Depot'), /Open until 18:00/, { popup: 'Open until 18:00' }),
    sees("read a shape's popup", openShape, /Zone 7/, { popup: 'Zone 7' }),
    does('move a marker', async (you) => you.drag('Van', await you.point('Van', [80, -40])), { van: [-70, -20] }),
    does('move a marker through points', moveRound, { van: [50, -80] }),
    does('pan', pan, { centre: [-100, 50] }),
    does('zoom in', (you) => you.click('Zoom in'), { zoom: 1 }),
    does('show a layer', (you) => you.check('Shops'), { hasShops: true }),
  ],
}
