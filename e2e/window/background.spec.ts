import { test, xdotool } from '../support/desktop.ts'
import { createInstance } from '../support/errand.ts'
import { expect, openWindow, storedBytes } from '../support/window.ts'

const focusedWindow = () => xdotool('getactivewindow').catch(() => '')
const FORM = `<input aria-label="Name" onchange="record(this.value)"><button>Done</button>`
const SLIDING_MODAL = `<button onclick="let frames = 0; const step = () => ++frames < 10 ? requestAnimationFrame(step) : modal.showModal(); step()">Open</button>
  <dialog id=modal>Here at last</dialog>`

// Playwright emulates focus, which would hide these faults, so the app runs on its own.
test('agents work in the background while the user types, and never take the focus', async ({ errand, site }) => {
  test.slow()
  const setup = await openWindow(errand)
  await setup.withModel([])
  await setup.app.close()

  const other = createInstance()
  try {
    await errand.serve([])
    await expect.poll(focusedWindow).not.toBe('')
    const window = await focusedWindow()
    const { call } = await errand.connect()
    const act = async (space: string, action: string, args: object = {}) => {
      const outcome = await call({ method: 'action', space, action, args, cwd: '' })
      expect(outcome.status, outcome.text).toBe('done')
      return outcome
    }
    const fillForms = async (space: string) => {
      for (let round = 0; round < 3; round++) {
        await act(space, 'navigate', { url: site.page(FORM) })
        await act(space, 'fill', { target: 'input', text: `${space} ${round}` })
        await act(space, 'click', { target: 'button' })
      }
    }

    // The window shows before its interface can take keys. A new Space proves that it does.
    const pressForSpace = () => xdotool('key', 'ctrl+n').then(() => storedBytes(errand).includes('"name":"Space 2"'))
    await expect.poll(pressForSpace, { intervals: [1000], timeout: 30_000 }).toBe(true)

    const typed = 'the quick brown fox jumps over the lazy dog'
    await xdotool('mousemove', '--window', window, '1250', '800', 'click', '1', 'key', 'ctrl+e')
    await Promise.all([xdotool('type', '--delay', '60', typed), fillForms('left'), fillForms('right')])
    await xdotool('key', 'Return')
    await expect.poll(async () => (await call({ method: 'tasks' })).data).toMatchObject([{ text: typed }])
    await expect
      .poll(() => site.records().map(String).toSorted())
      .toEqual(['left 0', 'left 1', 'left 2', 'right 0', 'right 1', 'right 2'])
    expect(await focusedWindow()).toBe(window)

    // An app that a command starts opens its window, and leaves the focus where it is.
    expect((await other.cli(['navigate', site.page(FORM)])).code).toBe(0)
    await expect
      .poll(async () => (await xdotool('search', '--onlyvisible', '--name', 'Errand$')).split('\n'))
      .toHaveLength(2)
    expect(await focusedWindow()).toBe(window)

    await xdotool('windowminimize', '--sync', window)
    await act('left', 'navigate', { url: site.page(SLIDING_MODAL) })
    await act('left', 'click', { target: 'button' })
    await act('left', 'wait', { text: 'Here at last', seconds: 3 })
    const png = Buffer.from((await act('left', 'screenshot')).image!.base64, 'base64')
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1280, 800])
  } finally {
    await other.dispose()
  }
})
