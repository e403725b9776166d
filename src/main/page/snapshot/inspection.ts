import type { Inspection } from '../../../shared/browser/inspection.ts'
import type { Box } from '../../../shared/browser/space.ts'
import { formatControl, formatHeader, formatLine, sectionMarker } from './format.ts'
import { outlineOf } from './outline.ts'
import type { Page } from '../page.ts'
import type { PageLine } from './reading.ts'
import { Numbering, Refs } from './refs.ts'
import { screenshot } from './screenshot.ts'
import { look } from './snapshot.ts'
import type { World } from '../world.ts'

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
  const { base64, mimeType } = await screenshot(page, {})
  const { width, height } = await (await page.frames.main()).call('screenSize')
  const refs = new Refs<World>(new Numbering())
  const boxes = await Promise.all(shown.map(boxInTab))
  const lines = shown.flatMap((line, index) => {
    const text = formatLine(line, (control) => formatControl(control, refs.show(line.world, control.id)))
    const startsSection = line.section !== (shown[index - 1]?.section ?? 'main')
    return [...(startsSection ? [{ text: sectionMarker(line.section) }] : []), { text, box: boxes[index] }]
  })
  const outline = isWhole ? [] : [{ text: outlineOf(reading, true) }]
  return {
    picture: `data:${mimeType};base64,${base64}`,
    width,
    height,
    lines: [{ text: formatHeader(refs.version, reading) }, ...lines, ...outline],
  }
}
