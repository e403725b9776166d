import type { Inspection } from '../../../shared/browser/inspection.ts'
import type { Box } from '../../../shared/browser/space.ts'
import { renderAmong } from '../../../shared/results/render-lines.ts'
import { render } from '../../../shared/results/render.ts'
import type { Page } from '../page.ts'
import type { World } from '../world.ts'
import { headerOf, look } from './look.ts'
import { outlineOf } from './outline.ts'
import type { PageLine } from './reading.ts'
import { Numbering, Refs } from './refs.ts'
import { screenshot } from './screenshot.ts'
import { shownControl, shownLine } from './show.ts'

async function boxInTab({ box, zone, world }: PageLine): Promise<Box | undefined> {
  if (!box || zone !== 'screen') return undefined
  let aim = { point: { x: 0, y: 0 }, box }
  for (let { owner } = world; owner; owner = owner.world.owner)
    aim = await owner.world.call('aimThroughFrame', owner.id, aim, false)
  const { left, top, right, bottom } = aim.box
  return { x: left, y: top, width: right - left, height: bottom - top }
}

/** The default snapshot, line by line. It has refs of its own, so that an agent's stay as they are. */
export async function inspect(page: Page): Promise<Inspection> {
  const { reading, shown, isWhole } = await look(page, { boxes: true })
  const { base64, mimeType } = await screenshot(page, { secrets: [] })
  const { width, height } = await (await page.frames.main()).call('screenSize')
  const refs = new Refs<World>(new Numbering())
  const boxes = await Promise.all(shown.map(boxInTab))
  const numbered = shown.map((line) =>
    shownLine(line, (control) => shownControl(control, refs.show(line.world, control.id))),
  )
  const lines = numbered.flatMap((line, index) => {
    const texts = renderAmong({}, line, numbered[index - 1], undefined)
    // A section's marker comes first, and has no box.
    return texts.map((text, at) => ({ text, box: at === texts.length - 1 ? boxes[index] : undefined }))
  })
  const outline = isWhole ? [] : [{ text: render(outlineOf(reading, true)) }]
  return {
    picture: `data:${mimeType};base64,${base64}`,
    width,
    height,
    lines: [{ text: render([headerOf(refs.version, reading)]) }, ...lines, ...outline],
  }
}
