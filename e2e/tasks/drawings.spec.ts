import { allowedTools } from '../../src/main/agent/allowed-tools.ts'
import { ShownPage } from '../../src/main/agent/shown.ts'
import { Toolbox } from '../../src/main/agent/tools.ts'
import { expect, test } from '../support/tasks.ts'

const BUTTON = `<p><button id="more" onclick="this.after(' Added')">More</button>`
const DRAWINGS = {
  canvas: '<canvas width=300 height=200></canvas>',
  'SVG drawing': '<svg width=300 height=200 onclick=""><circle cx=50 cy=50 r=30 fill=red /></svg>',
  map: `<div style="position: relative; overflow: hidden; cursor: grab; width: 300px; height: 200px">
    <div style="position: absolute; width: 900px; height: 900px; background: green"></div></div>`,
}

/** What a model may call after each result that it is shown. */
function agentWith(model: { sees?: boolean }) {
  const [toolbox, shown] = [new Toolbox(model), new ShownPage()]
  return ({ items }: { items: ShownPage['last'] }) => {
    shown.add(items)
    toolbox.noticeResult(items)
    toolbox.notice('Go on')
    const tools = allowedTools(toolbox.tools, { task: 'Go on', shown, isFirstTurn: false, hasPage: true, idle: [] })
    const { target } = tools.find(({ name }) => name === 'click')!.parameters.properties
    return { screenshot: tools.some(({ name }) => name === 'screenshot'), points: target!.enum === undefined }
  }
}

for (const [kind, drawing] of Object.entries(DRAWINGS)) {
  test(`a model that sees has screenshot and x,y for as long as the page has a ${kind}`, async ({ startTask }) => {
    const task = await startTask()
    const late: { sees?: boolean } = {}
    const [seeing, blind, learning] = [agentWith({ sees: true }), agentWith({ sees: false }), agentWith(late)]
    expect(seeing(await task.open(BUTTON))).toEqual({ screenshot: false, points: false })

    const page = await task.open(BUTTON + drawing, { path: '/drawn' })
    expect([seeing(page), blind(page).screenshot]).toEqual([{ screenshot: true, points: true }, false])
    learning(page)
    late.sees = true
    const changes = await task.act('click', { target: '#more' })
    for (const agent of [seeing, learning]) expect(agent(changes)).toEqual({ screenshot: true, points: true })

    expect(seeing(await task.open(BUTTON)).points).toBe(false)
    const reveal = `<button id="show" onclick="this.nextElementSibling.hidden = false">Show</button><div hidden>`
    const fresh = agentWith({ sees: true })
    expect(fresh(await task.open(reveal + drawing, { path: '/later' })).screenshot).toBe(false)
    expect(fresh(await task.act('click', { target: '#show' }))).toEqual({ screenshot: true, points: true })
  })
}
